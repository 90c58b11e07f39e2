// Which cells a shape covers.
#pragma once

#include "flownav/geometry.h"
#include "flownav/shape.h"
#include "profiles/footprints/plane.h"
#include "profiles/grid/cell_set.h"

namespace flownav::internal {

// The cells that a checked shape overlaps, clipped to the grid, after moving it by `shift` cells
// along both axes.
CellSet Rasterise(const GridGeometry& grid, const Shape& shape, const Frame& frame,
                  double shift = 0);

// The cells that the line between the centres of two cells touches.
CellSet RasteriseLine(const GridGeometry& grid, Cell from, Cell to);

}  // namespace flownav::internal
