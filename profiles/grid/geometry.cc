#include "profiles/grid/geometry.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "profiles/grid/checks.h"

namespace flownav {

std::optional<Cell> GridGeometry::CellAt(Vec2 point) const {
  const internal::GridPoint at = internal::ToGrid(*this, point);
  const bool inside = at.x >= 0 && at.y >= 0 && at.x < columns && at.y < rows;
  if (!inside) return std::nullopt;
  return Cell{static_cast<int>(at.x), static_cast<int>(at.y)};
}

Vec2 GridGeometry::CenterOf(Cell cell) const {
  return internal::ToWorld(*this, {cell.x + 0.5, cell.y + 0.5});
}

namespace internal {
namespace {

absl::Status CheckCellSize(float cell_size) {
  if (cell_size >= kMinCellSize && cell_size <= kMaxCellSize) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat(
      "cell_size is %g, but must be finite, from %g to %g", cell_size, kMinCellSize, kMaxCellSize));
}

absl::Status CheckSides(double columns, double rows) {
  if (std::min(columns, rows) >= 1 && std::max(columns, rows) <= kMaxGridSide) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrFormat("the grid would be %.9g by %.9g cells, but the limit is 1 to %d cells a side",
                      columns, rows, kMaxGridSide));
}

}  // namespace

absl::StatusOr<GridGeometry> MakeGrid(float width, float height, float cell_size, Vec2 origin) {
  FLOWNAV_RETURN_IF_ERROR(CheckPositive("width", width));
  FLOWNAV_RETURN_IF_ERROR(CheckPositive("height", height));
  FLOWNAV_RETURN_IF_ERROR(CheckCellSize(cell_size));
  // 0.3f / 0.1f is a little over 3, and should not make a fourth column.
  const auto count = [&](float size) { return std::ceil(size * (1 - 0x1p-23) / cell_size); };
  FLOWNAV_RETURN_IF_ERROR(CheckSides(count(width), count(height)));
  const GridGeometry grid{static_cast<int>(count(width)), static_cast<int>(count(height)),
                          cell_size, origin};
  FLOWNAV_RETURN_IF_ERROR(CheckGrid(grid));
  return grid;
}

absl::Status CheckGrid(const GridGeometry& grid) {
  FLOWNAV_RETURN_IF_ERROR(CheckCellSize(grid.cell_size));
  FLOWNAV_RETURN_IF_ERROR(CheckSides(grid.columns, grid.rows));
  FLOWNAV_RETURN_IF_ERROR(CheckFinite("origin", grid.origin));
  constexpr int kFarthest = 1 << 22;
  if (std::max(std::abs(grid.origin.x), std::abs(grid.origin.y)) > grid.cell_size * kFarthest) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "origin (%g, %g) is over %d cells from zero, where float positions cannot tell cells apart",
        grid.origin.x, grid.origin.y, kFarthest));
  }
  return absl::OkStatus();
}

}  // namespace internal
}  // namespace flownav
