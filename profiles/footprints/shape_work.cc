#include "profiles/footprints/shape_work.h"

#include <algorithm>
#include <cmath>
#include <variant>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "profiles/footprints/middle.h"
#include "profiles/footprints/pieces.h"

namespace flownav::internal {

Crossings CountCrossings(const GridGeometry& grid, const Shape& shape, const Frame& frame) {
  const auto entered = [&](double from, double to, double origin, int cells) {
    const auto cell = [&](double at) {
      return static_cast<int>(std::clamp<double>((at - origin) / grid.cell_size, 0, cells));
    };
    return std::abs(cell(to) - cell(from));
  };
  Crossings crossings;
  const auto add = [&](Vec2d from, Vec2d to) {
    crossings.rows += entered(from.y, to.y, grid.origin.y, grid.rows);
    crossings.columns += entered(from.x, to.x, grid.origin.x, grid.columns);
  };
  ForEachPiece(shape, frame, [&](const Piece& piece) {
    if (const auto* outline = std::get_if<Outline>(&piece.form)) {
      return ForEachEdge(*outline, piece.frame, add);
    }
    // A convex outline goes across its bounds and back.
    Extent extent;
    AddToExtent(piece, extent);
    add(extent.low, extent.high);
    add(extent.high, extent.low);
  });
  return crossings;
}

absl::Status CheckShapeRows(const GridGeometry& grid, const Shape& shape, const Frame& frame) {
  static_assert(2 * kMaxGridSide <= kMaxShapeRows);
  if (IsCentred(shape)) return absl::OkStatus();
  const int64_t rows = CountCrossings(grid, shape, frame).rows;
  if (rows <= kMaxShapeRows) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat(
      "the shape's edges cross %d rows of cells in all, but the limit is %d", rows, kMaxShapeRows));
}

}  // namespace flownav::internal
