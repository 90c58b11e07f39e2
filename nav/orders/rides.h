// Agents on links.
//
// An agent gets on when it stands on a node whose way on is a link, so a squad queues for that node
// as it does for a door. It then leaves the crowd as cargo does: in the roster it is inactive, and
// stays at the entry, so nothing else ever meets it inside a wall. Only the game is shown it on its
// way. It comes back at the free spot that is nearest to the exit, so no crowd there can block it.
#pragma once

#include <cstdint>

#include "flownav/agents.h"
#include "nav/orders/tick.h"

namespace flownav::internal {

// Ends a substep: lets off the riders whose time is up, and takes on those who stand on an entry.
void RunRides(Tick& tick, float seconds, bool starts_tick);

// What the game sees of a rider. `blend` is as for Agents::ReadAll.
Vec2 PositionOfRider(const Agent& agent, const Ride& ride, float blend = 1);
Vec2 VelocityOfRider(const Agent& agent, const Ride& ride);
LinkCrossing CrossingOf(const Ride& ride);
// For any agent.
AgentOptions ShownOptions(const Tick& tick, uint32_t slot);

// Turns options that the game gives an agent into those for the roster. A rider that is moved or
// made inactive is taken off its link.
AgentOptions StoredOptions(Tick& tick, uint32_t slot, AgentOptions options);

}  // namespace flownav::internal
