#include "nav/levels/world3d/solid.h"

#include <tuple>

namespace flownav::world3d {
namespace {

// The squares from `first` along `step` that `area` reaches, of `count`.
std::pair<int, int> SquaresAlong(const Bounds& area, const Point& first, const Point& step,
                                 int count) {
  Interval along;
  for (const double x : {area.low.x, area.high.x}) {
    for (const double z : {area.low.z, area.high.z}) {
      along.Add(((x - first.x) * step.x + (z - first.z) * step.z) / Dot(step, step));
    }
  }
  constexpr double kNoise = 1e-6;
  const auto clip = [&](double at) { return static_cast<int>(std::clamp<double>(at, 0, count)); };
  return {clip(along.low - kNoise), clip(along.high + 1 + kNoise)};
}

// 1 or -1. A point on the line is taken to be just off it, the same way for each triangle there.
int SideOf(const Point& a, const Point& b, const Point& point) {
  if (std::tie(b.x, b.z) < std::tie(a.x, a.z)) return -SideOf(b, a, point);
  return Turn(a, b, point) >= 0 ? 1 : -1;
}

}  // namespace

Point Relief::At(int column, int row) const {
  Point point = first + across * column + down * row;
  point.y += rise * heights[static_cast<size_t>(row) * columns + column];
  return point;
}

void Solid::ForEachTriangle(const Bounds& area,
                            absl::FunctionRef<void(const Triangle&)> visit) const {
  if (kind == Kind::kRelief) {
    const Relief& r = relief;
    const auto [left, right] = SquaresAlong(area, r.first, r.across, r.columns - 1);
    const auto [top, bottom] = SquaresAlong(area, r.first, r.down, r.rows - 1);
    for (int row = top; row < bottom; ++row) {
      for (int column = left; column < right; ++column) {
        const Point least = r.At(column, row);
        const Point most = r.At(column + 1, row + 1);
        visit({least, r.At(column + 1, row), most});
        visit({least, most, r.At(column, row + 1)});
      }
    }
  } else if (index) {
    index->ForEachTouching(area, [&](const void* t) { visit(*static_cast<const Triangle*>(t)); });
  } else {
    for (const Triangle& triangle : triangles) visit(triangle);
  }
}

bool Solid::Encloses(const Point& point) const {
  int winding = 0;
  ForEachTriangle({point, point}, [&](const Triangle& t) {
    if (Turn(t[0], t[1], t[2]) == 0) return;
    const int side = SideOf(t[0], t[1], point);
    if (side != SideOf(t[1], t[2], point) || side != SideOf(t[2], t[0], point)) return;
    if (PlaneOf(t).At(point) > point.y) winding += side;
  });
  return kind == Kind::kUnwound ? winding % 2 != 0 : winding != 0;
}

}  // namespace flownav::world3d
