// The grid, as this layer's outlines meet it.
#pragma once

#include "absl/functional/function_ref.h"
#include "flownav/geometry.h"
#include "nav/levels/world3d/space.h"
#include "profiles/grid/cells.h"

namespace flownav::world3d {

class Lattice {
 public:
  explicit Lattice(const GridGeometry& grid);

  const GridGeometry& grid() const { return grid_; }
  // An edge within this of a cell border lies on it.
  double slack() const { return slack_; }

  // At all heights.
  Bounds AreaOf(CellRect cells) const;
  // The cells of the grid that `area` touches.
  CellRect CellsOf(const Bounds& area) const;

  // The cells of `window` that `outline` meets in plan, when each is shrunk by `inset` all round.
  void ForEachCell(const Outline& outline, double inset, CellRect window,
                   absl::FunctionRef<void(Cell)> visit) const;

 private:
  GridGeometry grid_;
  double slack_;
};

using internal::IndexIn;

}  // namespace flownav::world3d
