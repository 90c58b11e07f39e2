// What a shape would cost to turn into cells, measured from its points alone, so that a call can
// be refused before the work starts.
#pragma once

#include <cstdint>

#include "absl/status/status.h"
#include "flownav/geometry.h"
#include "flownav/shape.h"
#include "profiles/footprints/plane.h"

namespace flownav::internal {

// How often an outline enters a row of the grid, and how often a column, over all its edges.
struct Crossings {
  int64_t rows = 0;
  int64_t columns = 0;
};

// These two take a checked shape.
Crossings CountCrossings(const GridGeometry& grid, const Shape& shape, const Frame& frame);
// Returns InvalidArgument past kMaxShapeRows.
absl::Status CheckShapeRows(const GridGeometry& grid, const Shape& shape, const Frame& frame);

}  // namespace flownav::internal
