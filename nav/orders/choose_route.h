// Which of its squad's routes an agent follows: the one to the goal, or else one to the nearest
// place that it can reach. Nothing here is safe on two threads.
#pragma once

#include <cstdint>

#include "nav/orders/tick.h"

namespace flownav::internal {

// Sets the route and the nearest node of the guide of an agent that has room.
void ChooseRoute(Tick& tick, uint32_t slot);

// Whether the agent would have a route to its goal from the open `node`.
bool ReachesGoal(Tick& tick, uint32_t slot, Cell node);

}  // namespace flownav::internal
