// Cuts a polygon into convex parts.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "nav/levels/streaming/ring.h"

namespace flownav::internal {

// The parts fill what `outline` winds round, and do not overlap. Each has a positive area, and from
// 3 to `max_vertices` corners. Unless the outline meets itself, they have no points but its own.
absl::StatusOr<std::vector<Ring>> ConvexParts(const Ring& outline, int max_vertices);

}  // namespace flownav::internal
