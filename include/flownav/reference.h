// A plain solver that shares no code with the fast one, for checking it.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "flownav/flow_field.h"
#include "flownav/grid_profile.h"

namespace flownav {

// What FlowField::ReadDistances must give, bit for bit, for routes that end at `goals`: Dijkstra
// from Boost.Graph for the octile metric, and on a binary heap for any-angle. Goals and links
// on blocked nodes are ignored. Time and memory grow with the whole grid.
//
// Returns OutOfRange for a goal or a link off the grid, and InvalidArgument for a bad radius or
// distance.
absl::StatusOr<std::vector<float>> ReferenceDistances(const GridProfile& profile,
                                                      absl::Span<const GoalCell> goals,
                                                      Metric metric, float radius = 0,
                                                      absl::Span<const LinkStep> links = {});

}  // namespace flownav
