#include "nav/service/picture/layout.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"

namespace flownav::service {
namespace {

// A whole number of pixels to a cell, or of cells to a pixel, keeps walls even and sharp.
float FittingScale(int longest_side) {
  if (longest_side > 2048) return 1 / std::ceil(static_cast<float>(longest_side) / 2048);
  if (longest_side > 1024) return 1;
  return std::clamp(std::floor(1600 / static_cast<float>(longest_side)), 2.0f, 64.0f);
}

}  // namespace

absl::StatusOr<Layout> Layout::Create(const GridGeometry& grid, std::optional<float> scale) {
  constexpr int kMargin = 16;
  constexpr int kLegendHeight = 40;
  constexpr int kLeastWidth = 400;  // For the legend.

  const int longest_side = std::max(grid.columns, grid.rows);
  Layout layout = {.grid = grid, .pixels_per_cell = scale.value_or(FittingScale(longest_side))};
  const float longest_pixels = layout.pixels_per_cell * static_cast<float>(longest_side);
  if (!(longest_pixels >= 1 && longest_pixels <= kMaxPictureSide)) {
    return absl::InvalidArgumentError(
        absl::StrFormat("a scale of %g makes the map %g pixels long, but that must be from 1 to %d",
                        layout.pixels_per_cell, longest_pixels, kMaxPictureSide));
  }
  const auto pixels = [&](int cells) {
    return std::max(
        1, static_cast<int>(std::lround(layout.pixels_per_cell * static_cast<float>(cells))));
  };
  layout.width = std::max(pixels(grid.columns) + 2 * kMargin, kLeastWidth);
  layout.height = pixels(grid.rows) + 2 * kMargin + kLegendHeight;
  layout.map = {(layout.width - pixels(grid.columns)) / 2, kMargin, pixels(grid.columns),
                pixels(grid.rows)};
  return layout;
}

absl::StatusOr<Layout> Layout::Create(const GridGeometry& grid, CellRect view,
                                      std::optional<float> scale) {
  if (view.columns < 1 || view.rows < 1 || view.x < 0 || view.y < 0 ||
      view.x > grid.columns - view.columns || view.y > grid.rows - view.rows) {
    return absl::OutOfRangeError(
        absl::StrFormat("a view of %dx%d cells from cell (%d, %d) is empty, or off the %dx%d grid",
                        view.columns, view.rows, view.x, view.y, grid.columns, grid.rows));
  }
  const Vec2 offset = Vec2{static_cast<float>(view.x), static_cast<float>(view.y)} * grid.cell_size;
  absl::StatusOr<Layout> layout =
      Create({view.columns, view.rows, grid.cell_size, grid.origin + offset}, scale);
  if (layout.ok()) layout->first_cell = {view.x, view.y};
  return layout;
}

}  // namespace flownav::service
