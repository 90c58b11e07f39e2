#include "nav/service/http/lattice.h"

#include <algorithm>

#include "flownav/limits.h"

namespace flownav::service {

Cell Lattice::CellOf(int x, int y, const GridGeometry& grid) const {
  const Cell middle = StartOf(x, y) + Cell{stride / 2, stride / 2};
  return {std::min(middle.x, grid.columns - 1), std::min(middle.y, grid.rows - 1)};
}

absl::StatusOr<Lattice> ReadLattice(const Argument& object, int most) {
  Lattice lattice;
  FLOWNAV_ASSIGN_OR_RETURN(lattice.first.x, object["x"].Integer(0, kMaxGridSide));
  FLOWNAV_ASSIGN_OR_RETURN(lattice.first.y, object["y"].Integer(0, kMaxGridSide));
  FLOWNAV_ASSIGN_OR_RETURN(lattice.columns, object["columns"].Integer(1, most));
  FLOWNAV_ASSIGN_OR_RETURN(lattice.rows, object["rows"].Integer(1, most));
  FLOWNAV_ASSIGN_OR_RETURN(lattice.stride, object["stride"].Integer(1, kMaxGridSide));
  return lattice;
}

}  // namespace flownav::service
