// Cuts any outline into convex pieces, along lines of constant y.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "nav/levels/streaming/ring.h"

namespace flownav::internal {

// The pieces fill what `ring` winds round. They may have points that are no corners, or no area.
// Returns ResourceExhausted for an outline so tangled that it would take seconds.
absl::StatusOr<std::vector<Ring>> CutIntoSlabs(const Ring& ring);

}  // namespace flownav::internal
