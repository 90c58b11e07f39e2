// Where a map lies in its picture.
#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "flownav/geometry.h"

namespace flownav::service {

inline constexpr int kMaxPictureSide = 8192;  // Pixels of the map itself.

struct Layout {
  // `scale` is pixels for each cell. Without one, any map comes out about the size of a screen.
  // Returns InvalidArgument for a scale that is not positive, or passes kMaxPictureSide.
  static absl::StatusOr<Layout> Create(const GridGeometry& grid, std::optional<float> scale);
  // The same for only some cells. Returns OutOfRange unless there are some, all on the grid.
  static absl::StatusOr<Layout> Create(const GridGeometry& grid, CellRect view,
                                       std::optional<float> scale);

  // For a picture with no field.
  void DropLegend() { height = map.rows + 2 * map.y; }

  Vec2 corner() const { return {static_cast<float>(map.x), static_cast<float>(map.y)}; }
  float pixels_per_unit() const { return pixels_per_cell / grid.cell_size; }
  Vec2 ToPixel(Vec2 world) const { return corner() + (world - grid.origin) * pixels_per_unit(); }
  Vec2 ToWorld(Vec2 pixel) const {
    return grid.origin + (pixel - corner()) * (1 / pixels_per_unit());
  }

  GridGeometry grid = {};  // The cells in view, as a grid of their own.
  Cell first_cell = {};    // Where they start on the world's grid.
  float pixels_per_cell = 1;
  CellRect map = {};  // In pixels. A margin lies round it, and the legend below.
  int width = 0;
  int height = 0;
};

}  // namespace flownav::service
