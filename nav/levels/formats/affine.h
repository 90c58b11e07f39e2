// Moving, turning, flipping, stretching and shearing shapes, exactly and alike on every machine.
#pragma once

#include "flownav/geometry.h"
#include "flownav/shape.h"

namespace flownav::formats {

// In doubles, so that a chain of transforms is rounded to floats only once.
struct Point {
  double x = 0;
  double y = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point a, double scale) { return {a.x * scale, a.y * scale}; }

  Vec2 ToVec2() const { return {static_cast<float>(x), static_cast<float>(y)}; }
};

struct Affine {
  Point across = {1, 0};  // Where the unit vectors go.
  Point down = {0, 1};
  Point shift = {};

  static Affine Move(Point by) { return {.shift = by}; }
  static Affine Scale(double x, double y) { return {{x, 0}, {0, y}}; }
  static Affine Turn(double degrees);  // From +x toward +y.

  Point Direction(Point p) const { return across * p.x + down * p.y; }
  Point operator()(Point p) const { return Direction(p) + shift; }
  // `b` is applied first.
  friend Affine operator*(const Affine& a, const Affine& b) {
    return {a.Direction(b.across), a.Direction(b.down), a(b.shift)};
  }
};

// `shape`, which is no circle or compound, under `transform`. It keeps its kind where it can: a
// sheared rectangle is a polygon, and a sheared capsule is a polygon between two ellipses.
ShapePart Transformed(const Shape& shape, const Affine& transform);

}  // namespace flownav::formats
