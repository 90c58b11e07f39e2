// The phase that finds each agent's way on from its node. It is the only one that solves fields.
//
// Most agents are still on the node of the last round, or on ground that is solved already, and are
// dealt with in parallel. The rest take up their fields in turn, and each field is then solved on a
// thread of its own. An agent's guide is the same whichever way it was found, and so is what that
// does to its march: it may move the waypoint on, or have lost the march and need another.
#pragma once

#include <cstdint>

#include "absl/types/span.h"
#include "nav/orders/tick.h"

namespace flownav::internal {

// Forgets what no longer holds of the guides.
void ForgetGuides(Tick& tick, bool world_changed);

// Fills in the ground of an agent's guide, and what follows from its duty.
void Brief(Tick& tick, uint32_t slot);

// For the bodies of this round. It also serves the schedule.
void GuideBodies(Tick& tick);
// Gives marches to those whose turn it is, and guides them.
void ServeSchedule(Tick& tick);

// For agents at rest under an order, to see whether they should go on. Their guides last until the
// next call of any of these functions.
void Survey(Tick& tick, absl::Span<const uint32_t> slots);

}  // namespace flownav::internal
