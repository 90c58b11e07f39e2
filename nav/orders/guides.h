// The phase that finds each agent's way on from its node. It is the only one that solves fields.
//
// Most agents are still on the node of the last round, or on ground that is solved already, and are
// dealt with in parallel. The rest choose their routes in turn, and each field is then solved on a
// thread of its own. An agent's guide is the same whichever way it was found.
#pragma once

#include <cstdint>

#include "absl/types/span.h"
#include "nav/orders/tick.h"

namespace flownav::internal {

// Lets go of the routes that nobody follows, and brings the rest up to date.
void SyncRoutes(Tick& tick, bool world_changed);

// For the bodies of this round.
void GuideBodies(Tick& tick);

// For agents at rest under an order, to see whether they should go on. Their guides last until the
// next call of any of these functions.
void Survey(Tick& tick, absl::Span<const uint32_t> slots);

}  // namespace flownav::internal
