// Shapes are measured in cells, in doubles, so that no float is too large and none is rounded
// further. What remains is the rounding in the caller's own numbers, for which edges snap.
#include "profiles/footprints/rasterise.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <variant>
#include <vector>

#include "profiles/grid/checks.h"

namespace flownav::internal {
namespace {

struct Range {
  int begin;
  int end;
};

// A shape's place along one axis of the grid.
class Axis {
 public:
  Axis(float position, float origin, float cell_size, int cells, double shift)
      : center_((double{position} - origin) / cell_size + shift),
        magnitude_((std::abs(double{position}) + std::abs(origin)) / cell_size),
        cells_(cells) {}

  // The cells within `reach` of the centre.
  Range Cover(double reach) const {
    constexpr double kFewRoundings = 0x1p-22;
    constexpr double kMostSlack = 1.0 / 16;
    const double slack = std::min(kMostSlack, kFewRoundings * (magnitude_ + reach));
    double begin = std::floor(center_ - reach + slack);
    double end = std::ceil(center_ + reach - slack);
    if (begin >= end) {
      // A sliver on a border would snap away to nothing, so it keeps the sides that it is on.
      const double border = std::round(center_);
      begin = center_ - border < reach ? border - 1 : border;
      end = border - center_ < reach ? border + 1 : border;
    }
    return {Clip(begin), Clip(end)};
  }

  double DistanceTo(int cell) const { return std::max({0.0, cell - center_, center_ - cell - 1}); }

 private:
  int Clip(double cell) const { return static_cast<int>(std::clamp<double>(cell, 0, cells_)); }

  double center_;
  double magnitude_;
  int cells_;
};

CellSet Cover(const Rectangle& rectangle, const Axis& x, const Axis& y, double cell_size) {
  if (rectangle.width <= 0 || rectangle.height <= 0) return {};
  const Range columns = x.Cover(rectangle.width / cell_size / 2);
  const Range rows = y.Cover(rectangle.height / cell_size / 2);
  return CellSet(Between(columns.begin, rows.begin, columns.end, rows.end));
}

CellSet Cover(const Circle& circle, const Axis& x, const Axis& y, double cell_size) {
  if (circle.radius <= 0) return {};
  const double radius = circle.radius / cell_size;
  const Range rows = y.Cover(radius);
  std::vector<RowSpan> spans;
  for (int row = rows.begin; row < rows.end; ++row) {
    const double off = y.DistanceTo(row);
    if (off >= radius) continue;
    const Range columns = x.Cover(std::sqrt((radius - off) * (radius + off)));
    if (columns.begin < columns.end) spans.push_back({row, columns.begin, columns.end});
  }
  return CellSet(std::move(spans));
}

absl::Status Check(const Rectangle& rectangle) {
  FLOWNAV_RETURN_IF_ERROR(CheckFinite("the rectangle's width", rectangle.width));
  return CheckFinite("the rectangle's height", rectangle.height);
}

absl::Status Check(const Circle& circle) {
  return CheckFinite("the circle's radius", circle.radius);
}

}  // namespace

absl::Status CheckShape(const Shape& shape) {
  return std::visit([](const auto& kind) { return Check(kind); }, shape);
}

CellSet Rasterise(const GridGeometry& grid, Vec2 position, const Shape& shape, double shift) {
  const Axis x(position.x, grid.origin.x, grid.cell_size, grid.columns, shift);
  const Axis y(position.y, grid.origin.y, grid.cell_size, grid.rows, shift);
  return std::visit([&](const auto& kind) { return Cover(kind, x, y, grid.cell_size); }, shape);
}

}  // namespace flownav::internal
