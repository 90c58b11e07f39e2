// The simulation state of the agents that are on links. See rides.h.
#pragma once

#include <cstdint>
#include <map>

#include "nav/orders/order_state.h"

namespace flownav::internal {

// It has all that it needs of its link, which may be removed meanwhile.
struct Ride {
  LinkId link = {};
  Vec2 exit = {};  // These four are in world units.
  float cost = 0;
  double paid = 0;         // Of the cost, by now
  double paid_before = 0;  // and before the last tick.
  uint64_t tick = 0;       // In which it got on.
  bool held = false;
  uint32_t march = kNoMarch;  // That it was in.
  float rest = 0;             // The cost of its route from the exit, in cells.
};
FLOWNAV_MEMBERS(Ride, link, exit, cost, paid, paid_before, tick, held, march, rest)

using Rides = std::map<uint32_t, Ride>;  // By slot.

}  // namespace flownav::internal
