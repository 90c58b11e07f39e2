// Clears the distances that came from a part of a goal that has moved or gone. They rise so far
// that rebuilding their tiles would solve each many times, so they are cleared node by node
// instead.
#pragma once

#include <cstddef>
#include <optional>

#include "absl/types/span.h"
#include "nav/fields/goal_cells.h"
#include "nav/fields/solver.h"

namespace flownav::internal {

// `changes` are the nodes whose start distance, or whose arcs, may have changed. Leaves seeds for
// the solver to spread, and returns the number of tiles changed. Returns nothing if starting over
// would be cheaper, and the caller must then clear the solver.
std::optional<size_t> ClearAfterGoal(Solver& solver, const GoalCells& goal,
                                     absl::Span<const Cell> changes);

}  // namespace flownav::internal
