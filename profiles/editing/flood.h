// The cells that a flood fill reaches.
#pragma once

#include "absl/functional/function_ref.h"
#include "profiles/grid/grid.h"

namespace flownav::internal {

// Calls `visit(chunk, cells)` once for each chunk that it reaches, in no fixed order, after it has
// read all that it needs. `start` is on the grid. Edits that are not yet committed count.
void Flood(const Grid& grid, Cell start, absl::FunctionRef<void(Cell, const Chunk::Bits&)> visit);

}  // namespace flownav::internal
