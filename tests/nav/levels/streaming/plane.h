// Plain measures of a closed outline.
#pragma once

#include <vector>

#include "flownav/geometry.h"

namespace flownav::test {

// Positive when it turns from +x toward +y.
inline double AreaOf(const std::vector<Vec2>& points) {
  double twice = 0;
  Vec2 a = points.back();
  for (const Vec2 b : points) {
    twice += double{a.x} * b.y - double{a.y} * b.x;
    a = b;
  }
  return twice / 2;
}

// Counts the sides that cross the ray from (x, y) toward +x, each by its direction.
inline int WindingRound(const std::vector<Vec2>& points, double x, double y) {
  int winding = 0;
  Vec2 a = points.back();
  for (const Vec2 b : points) {
    if ((a.y > y) != (b.y > y) && a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x) > x) {
      winding += b.y > a.y ? 1 : -1;
    }
    a = b;
  }
  return winding;
}

}  // namespace flownav::test
