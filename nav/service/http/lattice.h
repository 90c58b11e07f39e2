// The cells that a page asks about. With a stride, a map of any size costs what a screenful does.
#pragma once

#include "absl/status/statusor.h"
#include "flownav/geometry.h"
#include "nav/service/commands/argument.h"

namespace flownav::service {

// Sample (x, y) stands for the square of `stride` cells a side that starts at first + stride (x,
// y).
struct Lattice {
  Cell first = {};
  int columns = 0;
  int rows = 0;
  int stride = 1;

  Cell StartOf(int x, int y) const { return {first.x + x * stride, first.y + y * stride}; }
  // The cell in the middle of that square, or the nearest to it that is on the grid.
  Cell CellOf(int x, int y, const GridGeometry& grid) const;
};

// From the keys x, y, columns, rows and stride. Neither side may have more than `most` samples.
absl::StatusOr<Lattice> ReadLattice(const Argument& object, int most);

}  // namespace flownav::service
