// Points, boxes and convex outlines, in doubles, so that the caller's floats are rounded no
// further. "In plan" means as seen from above, with y left out.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <compare>
#include <cstddef>
#include <limits>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "flownav/world3d/collider.h"

namespace flownav::world3d {

inline constexpr double kEndless = std::numeric_limits<double>::infinity();
// Times a magnitude, what a few roundings of the caller's floats may have moved it.
inline constexpr double kFewRoundings = 0x1p-22;

inline constexpr int kX = 0;
inline constexpr int kY = 1;
inline constexpr int kZ = 2;

struct Point {
  double x = 0;
  double y = 0;
  double z = 0;

  double& operator[](int axis) { return axis == kX ? x : axis == kY ? y : z; }
  double operator[](int axis) const { return axis == kX ? x : axis == kY ? y : z; }

  friend auto operator<=>(const Point&, const Point&) = default;
  friend Point operator+(const Point& a, const Point& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend Point operator-(const Point& a, const Point& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  friend Point operator*(const Point& a, double by) { return {a.x * by, a.y * by, a.z * by}; }
};

inline Point ToPoint(Vec3 v) { return {v.x, v.y, v.z}; }
inline double Dot(const Point& a, const Point& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Point Cross(const Point& a, const Point& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline Point Between(const Point& a, const Point& b, double share) { return a + (b - a) * share; }
inline double PlanLength(const Point& v) { return std::sqrt(v.x * v.x + v.z * v.z); }
// Twice the area of the triangle in plan: positive if it turns from +x toward +z.
inline double Turn(const Point& a, const Point& b, const Point& c) {
  return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

using Triangle = std::array<Point, 3>;

struct Segment {
  Point from;
  Point to;

  friend auto operator<=>(const Segment&, const Segment&) = default;
};

struct Interval {
  double low = kEndless;
  double high = -kEndless;

  bool empty() const { return low > high; }
  void Add(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
};

// It starts empty.
struct Bounds {
  Point low = {kEndless, kEndless, kEndless};
  Point high = {-kEndless, -kEndless, -kEndless};

  void Add(const Point& p) {
    low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
  }
  Bounds Grown(double by) const { return {low - Point{by, by, by}, high + Point{by, by, by}}; }
  Bounds Within(const Bounds& b) const {
    return {{std::max(low.x, b.low.x), std::max(low.y, b.low.y), std::max(low.z, b.low.z)},
            {std::min(high.x, b.high.x), std::min(high.y, b.high.y), std::min(high.z, b.high.z)}};
  }
  bool TouchesInPlan(const Bounds& b) const {
    return low.x <= b.high.x && b.low.x <= high.x && low.z <= b.high.z && b.low.z <= high.z;
  }
  bool Touches(const Bounds& b) const {
    return TouchesInPlan(b) && low.y <= b.high.y && b.low.y <= high.y;
  }
  double Magnitude(int axis) const { return std::max(std::abs(low[axis]), std::abs(high[axis])); }
  double Magnitude() const { return std::max({Magnitude(kX), Magnitude(kY), Magnitude(kZ)}); }
};

template <class Points>
Bounds BoundsRound(const Points& points) {
  Bounds bounds;
  for (const Point& point : points) bounds.Add(point);
  return bounds;
}

// The corners of a flat convex figure, in order. It may have shrunk to a segment or a point.
using Outline = absl::InlinedVector<Point, 8>;

inline Outline OutlineOf(const Triangle& t) { return {t[0], t[1], t[2]}; }
inline const Point& After(const Outline& outline, size_t i) {
  return outline[i + 1 == outline.size() ? 0 : i + 1];
}

// Keeps the part where `excess`, a linear function of a point, is at most 0.
template <class Excess>
void Clip(Outline& outline, Excess excess) {
  const auto inside = [&](const Point& p) { return excess(p) <= 0; };
  if (std::all_of(outline.begin(), outline.end(), inside)) return;
  Outline kept;
  for (size_t i = 0; i < outline.size(); ++i) {
    const Point& p = outline[i];
    const Point& q = After(outline, i);
    const double at_p = excess(p);
    const double at_q = excess(q);
    if (at_p <= 0) kept.push_back(p);
    // Always from the inside out, so that two outlines with this edge get the same point.
    if (at_p < 0 && at_q > 0) kept.push_back(Between(p, q, at_p / (at_p - at_q)));
    if (at_p > 0 && at_q < 0) kept.push_back(Between(q, p, at_q / (at_q - at_p)));
  }
  outline = std::move(kept);
}

inline void ClipAlong(Outline& outline, int axis, double low, double high) {
  Clip(outline, [&](const Point& p) { return low - p[axis]; });
  Clip(outline, [&](const Point& p) { return p[axis] - high; });
}

inline void ClipInPlan(Outline& outline, const Bounds& area) {
  ClipAlong(outline, kX, area.low.x, area.high.x);
  ClipAlong(outline, kZ, area.low.z, area.high.z);
}

// Keeps what is over or under `window`, which has a positive Turn.
inline void ClipInPlan(Outline& outline, const Outline& window) {
  for (size_t i = 0; i < window.size() && !outline.empty(); ++i) {
    Clip(outline, [&](const Point& p) { return -Turn(window[i], After(window, i), p); });
  }
}

inline Point Middle(const Outline& outline) {
  Point sum;
  for (const Point& point : outline) sum = sum + point;
  return sum * (1.0 / static_cast<double>(outline.size()));
}

// Its area in plan over its diagonal, which tells a sliver from a figure.
inline double Breadth(const Outline& outline) {
  double twice_area = 0;
  for (size_t i = 2; i < outline.size(); ++i) {
    twice_area += Turn(outline[0], outline[i - 1], outline[i]);
  }
  if (twice_area == 0) return 0;
  const Bounds bounds = BoundsRound(outline);
  return std::abs(twice_area) / 2 / PlanLength(bounds.high - bounds.low);
}

// A plane that is not upright, as a height over each point.
struct Plane {
  Point anchor = {};
  double rise_x = 0;
  double rise_z = 0;

  double At(const Point& p) const {
    return anchor.y + rise_x * (p.x - anchor.x) + rise_z * (p.z - anchor.z);
  }
  double Gradient() const { return std::sqrt(rise_x * rise_x + rise_z * rise_z); }
};

inline Point NormalOf(const Triangle& t) { return Cross(t[1] - t[0], t[2] - t[0]); }

// Rise over run. It is endless for a wall, and for what only rounding keeps from being one.
inline double GradientOf(const Triangle& triangle) {
  constexpr double kSheer = 1e4;
  const Point normal = NormalOf(triangle);
  const double rise = PlanLength(normal);
  return rise < kSheer * std::abs(normal.y) ? rise / std::abs(normal.y) : kEndless;
}

inline Plane PlaneOf(const Triangle& triangle) {
  const Point normal = NormalOf(triangle);
  return {triangle[0], -normal.x / normal.y, -normal.z / normal.y};
}

}  // namespace flownav::world3d
