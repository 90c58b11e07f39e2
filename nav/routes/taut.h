// Shortens a path that runs in straight lines between the centres of nodes.
#pragma once

#include <vector>

#include "absl/types/span.h"
#include "nav/routes/beeline.h"

namespace flownav::internal {

// Costs within this factor of each other differ only by rounding.
inline constexpr float kSameCost = 1.00001f;

// Appends some of the nodes of `trail` after its first, which leave it no dearer. Each node of the
// trail is an allowed step from the one before.
void AppendCorners(Beelines& lines, absl::Span<const Cell> trail, std::vector<Cell>& corners);

// Drops and moves corners for as long as that makes the path cheaper. None is left that could be
// dropped at no cost.
void PullTaut(Beelines& lines, std::vector<Cell>& corners);

}  // namespace flownav::internal
