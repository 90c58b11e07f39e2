// Which cells a shape covers.
#pragma once

#include "absl/status/status.h"
#include "flownav/geometry.h"
#include "flownav/shape.h"
#include "profiles/grid/cell_set.h"

namespace flownav::internal {

absl::Status CheckShape(const Shape& shape);

// The cells that a checked shape overlaps, clipped to the grid, after moving it by `shift` cells
// along both axes.
CellSet Rasterise(const GridGeometry& grid, Vec2 position, const Shape& shape, double shift = 0);

}  // namespace flownav::internal
