// Spreads a flood of searches over ticks, by a rule that follows from the state alone.
//
// Each substep has a fixed budget for members who have no route, the newest order first. So a
// single order starts at once, even amid a flood. The rest are served oldest first, and just fast
// enough that none waits longer than kLongestWait.
#pragma once

#include <cstdint>
#include <vector>

#include "nav/orders/tick.h"

namespace flownav::internal {

// One squad's turn.
struct Turn {
  uint32_t squad = kNoSquad;
  std::vector<uint32_t> unplanned = {};  // Its members who have no march, in rising order.
  bool looks_again = false;              // Its doubts are served too.
};

// The squads to serve now, in rising order. It empties `tick.unplanned`. The first call in a
// substep must find there all who are waiting.
std::vector<Turn> ChooseTurns(Tick& tick);

}  // namespace flownav::internal
