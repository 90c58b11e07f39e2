// The fields that the members of a squad follow, and where they go when its goal is out of reach.
// Nothing here is safe on two threads.
#pragma once

#include <cstdint>
#include <memory>

#include "nav/orders/tick.h"
#include "nav/routes/breach.h"

namespace flownav::internal {

// The synced route of an agent's squad to `end`, for units of its profile and size.
std::shared_ptr<Route> RouteTo(Tick& tick, uint32_t slot, LegEnd end);

// For a briefed agent that has room: where it should go instead of its goal, if anywhere. That is
// the obstacle in its way, or else the nearest node. It keeps to a `former` one that is still
// right.
Stop StopFor(Tick& tick, Breaches& breaches, uint32_t slot, Stop former);

// Changes with the nodes at which the agent's routes to its goal end.
uint32_t DigestOfGoal(Tick& tick, uint32_t slot);

// Whether the agent would have a route to its goal from the open `node`.
bool ReachesGoal(Tick& tick, uint32_t slot, Cell node);

// Lets go of the routes that nobody follows, and brings the rest up to date.
void SyncRoutes(Tick& tick, bool world_changed);

// Floods each route to a goal as far as those who arrive will ask about.
void FloodRoutes(Tick& tick);

}  // namespace flownav::internal
