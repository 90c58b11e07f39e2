// Points and frames in doubles, which hold any float position, and the products of a few, without
// overflow.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "flownav/geometry.h"

namespace flownav::internal {

inline constexpr double kEndless = std::numeric_limits<double>::infinity();

struct Vec2d {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(Vec2d, Vec2d) = default;
  friend constexpr Vec2d operator+(Vec2d a, Vec2d b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2d operator-(Vec2d a, Vec2d b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2d operator*(Vec2d a, double scale) { return {a.x * scale, a.y * scale}; }

  double Dot(Vec2d other) const { return x * other.x + y * other.y; }
  double Cross(Vec2d other) const { return x * other.y - y * other.x; }
  double Length() const { return std::sqrt(Dot(*this)); }
  // A quarter turn from +x toward +y.
  Vec2d Right() const { return {-y, x}; }
  // Zero for zero.
  Vec2d Unit() const {
    const double length = Length();
    return length > 0 && length < kEndless ? Vec2d{x / length, y / length} : Vec2d{};
  }
};

constexpr Vec2d Widen(Vec2 point) { return {point.x, point.y}; }
// These stop at the greatest float, and never give -0.
inline float Narrow(double value) {
  constexpr double kMost = std::numeric_limits<float>::max();
  return static_cast<float>(std::clamp(value, -kMost, kMost)) + 0.f;
}
inline Vec2 Narrow(Vec2d point) { return {Narrow(point.x), Narrow(point.y)}; }

// A box that starts empty.
struct Extent {
  Vec2d low = {kEndless, kEndless};
  Vec2d high = {-kEndless, -kEndless};

  void Add(Vec2d center, Vec2d reach = {}) {
    low = {std::min(low.x, center.x - reach.x), std::min(low.y, center.y - reach.y)};
    high = {std::max(high.x, center.x + reach.x), std::max(high.y, center.y + reach.y)};
  }
  bool empty() const { return low.x > high.x; }
  Vec2d middle() const { return (low + high) * 0.5; }
  // The least box of floats that holds it.
  Box Outward() const;
};

// The least box round some cells.
inline Box BoundsOfCells(const GridGeometry& grid, CellRect cells) {
  const auto corner = [&](double x, double y) {
    return Widen(grid.origin) + Vec2d{x, y} * grid.cell_size;
  };
  return Extent{corner(cells.x, cells.y), corner(cells.x + cells.columns, cells.y + cells.rows)}
      .Outward();
}

constexpr bool Touch(Box a, Box b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

// The cosine and sine of a finite angle. See flownav::Rotated.
Vec2d AxisAt(float angle);

// Where a shape's own coordinates lie in the world.
struct Frame {
  Vec2d origin = {};
  Vec2d axis = {1, 0};  // The way that its +x points.
  // The size of the floats that were added to make `origin`, which bounds their rounding.
  Vec2d magnitude = {};

  // For an owner at `position` that is turned by `rotation`, with its shape at `offset`.
  static Frame At(Vec2 position, float rotation = 0, Vec2 offset = {});
  // For a part of a compound.
  Frame Inner(Vec2 offset, float rotation) const;

  Vec2d Turn(Vec2d way) const { return axis * way.x + axis.Right() * way.y; }
  Vec2d Unturn(Vec2d way) const { return {axis.Dot(way), axis.Cross(way)}; }
  Vec2d ToWorld(Vec2d point) const { return origin + Turn(point); }
  Vec2d ToLocal(Vec2d point) const { return Unturn(point - origin); }
};

// The points `from + way * t`, for t from 0 to 1.
struct Segment {
  Vec2d from;
  Vec2d way;

  static Segment Joining(Vec2d from, Vec2d to) { return {from, to - from}; }
  Vec2d At(double t) const { return from + way * t; }
  Vec2d NearestTo(Vec2d point) const {
    const double square = way.Dot(way);
    return square > 0 ? At(std::clamp((point - from).Dot(way) / square, 0.0, 1.0)) : from;
  }
};

// A range of a segment's t, with both ends.
struct Stretch {
  double begin = kEndless;
  double end = -kEndless;

  bool empty() const { return !(begin <= end); }
  Stretch Within(Stretch other) const {
    return {std::max(begin, other.begin), std::min(end, other.end)};
  }
};

// Where `start + rate * t` is from `low` to `high`.
inline Stretch StretchBetween(double start, double rate, double low, double high) {
  if (rate == 0) return start >= low && start <= high ? Stretch{-kEndless, kEndless} : Stretch{};
  const double first = (low - start) / rate;
  const double second = (high - start) / rate;
  return rate > 0 ? Stretch{first, second} : Stretch{second, first};
}

// Where the whole line of a segment is in a box.
inline Stretch StretchInBox(const Segment& line, Vec2d low, Vec2d high) {
  return StretchBetween(line.from.x, line.way.x, low.x, high.x)
      .Within(StretchBetween(line.from.y, line.way.y, low.y, high.y));
}

}  // namespace flownav::internal
