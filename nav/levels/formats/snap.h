// Edges that were drawn by hand stray a little over the borders of tiles, and each would then block
// a whole further row of cells.
#pragma once

#include <optional>
#include <vector>

#include "flownav/shape.h"
#include "nav/levels/formats/affine.h"

namespace flownav::formats {

struct Borders {
  Point origin = {};
  double pitch = 1;
  double tolerance = 0;  // How far from a border an edge may be moved onto it.
  // Of the map, from `origin`. Freeing a cell outside it gains nothing.
  std::optional<Point> size = {};
};

// Moves the edges of `parts` onto the borders where that frees cells. Other parts follow on those
// same borders, so that no slit opens between two that met. No thin part is flattened.
void SnapToBorders(const std::vector<ShapePart*>& parts, const Borders& borders);

// Whether it is made of upright boxes that fill their cells.
bool FillsWholeCells(const ShapePart& part, const Borders& borders);

}  // namespace flownav::formats
