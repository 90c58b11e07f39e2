// Making a grid, and measuring in its cells.
#pragma once

#include <algorithm>

#include "absl/status/statusor.h"
#include "flownav/geometry.h"

namespace flownav::internal {

// A position in cells from the grid's origin. Doubles hold any float position without overflow.
struct GridPoint {
  double x = 0;
  double y = 0;
};

inline GridPoint ToGrid(const GridGeometry& grid, Vec2 point) {
  return {(double{point.x} - grid.origin.x) / grid.cell_size,
          (double{point.y} - grid.origin.y) / grid.cell_size};
}

// The cell that holds a finite point, or else the nearest.
inline Cell NearestCell(const GridGeometry& grid, Vec2 point) {
  const GridPoint at = ToGrid(grid, point);
  return {static_cast<int>(std::clamp<double>(at.x, 0, grid.columns - 1)),
          static_cast<int>(std::clamp<double>(at.y, 0, grid.rows - 1))};
}

inline Vec2 ToWorld(const GridGeometry& grid, GridPoint point) {
  return {static_cast<float>(grid.origin.x + point.x * grid.cell_size),
          static_cast<float>(grid.origin.y + point.y * grid.cell_size)};
}

// The grid that covers `width` by `height` world units.
absl::StatusOr<GridGeometry> MakeGrid(float width, float height, float cell_size, Vec2 origin);
absl::Status CheckGrid(const GridGeometry& grid);

}  // namespace flownav::internal
