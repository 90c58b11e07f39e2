// Brings a field's distances back in line after its ground or its goal has changed.
#pragma once

#include <cstddef>
#include <optional>

#include "absl/types/span.h"
#include "nav/fields/goal_cells.h"
#include "nav/fields/solver.h"

namespace flownav::internal {

// `edited` covers the nodes whose terrain changed, and `goal_changes` those whose start distance
// may have. Leaves seeds for the solver to spread, and returns the number of tiles that it changed.
// Returns nothing if starting over would be cheaper; the solver must then be cleared.
std::optional<size_t> Repair(Solver& solver, const GoalCells& goal,
                             absl::Span<const CellRect> edited,
                             absl::Span<const Cell> goal_changes);

}  // namespace flownav::internal
