// The map of a match: eight walled bases with three ramps each, and cliffs and lanes between them.
#pragma once

#include <array>

#include "bench/maps/dice.h"
#include "flownav/flownav.h"

namespace flownav::bench {

inline constexpr int kPlayers = 8;

struct MatchSize {
  int side = 1024;
  // Of the agents, the orders and the buildings. The area of a base grows with it, and the lanes
  // widen to suit.
  int multiple = 1;
};

struct Battlefield {
  // The middle line of open ground that bends twice on its way from a base.
  using Lane = std::array<Cell, 4>;

  Battlefield(MatchSize match_size, Dice& dice, Executor* executor);

  MatchSize size;
  int base_radius;
  std::array<Cell, kPlayers> bases;  // In order round the map.
  std::array<Lane, kPlayers> to_next_base;
  std::array<Lane, kPlayers> to_middle;
  NavigationManager world;  // Of 1-unit cells. It starts with no buildings or agents.
};

}  // namespace flownav::bench
