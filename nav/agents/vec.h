// Plane geometry from + - * / and square root alone, which every machine rounds alike.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "flownav/geometry.h"

namespace flownav::internal {

inline constexpr float kPi = 3.14159265f;

// The greater of `a` and 0, with no branch: in a crowd, one could not be predicted.
inline float Positive(float a) { return 0.5f * (a + std::abs(a)); }

// Likewise with no branch.
inline float Choose(bool first, float a, float b) {
  const uint32_t mask = 0 - uint32_t{first};
  return std::bit_cast<float>((std::bit_cast<uint32_t>(a) & mask) |
                              (std::bit_cast<uint32_t>(b) & ~mask));
}

inline float Dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline float Length(Vec2 a) { return std::sqrt(Dot(a, a)); }
// A quarter turn from +x toward +y.
inline Vec2 Right(Vec2 a) { return {-a.y, a.x}; }
// Whether it is long enough to be measured well.
inline bool HasDirection(Vec2 a) { return Dot(a, a) >= std::numeric_limits<float>::min(); }
inline Vec2 Unit(Vec2 a) { return HasDirection(a) ? a * (1 / Length(a)) : Vec2{}; }
inline Vec2 Limit(Vec2 a, float most) {
  return Dot(a, a) > most * most ? a * (most / Length(a)) : a;
}
// Turns `a` by the angle of the unit vector `turn`.
inline Vec2 Turned(Vec2 a, Vec2 turn) { return a * turn.x + Right(a) * turn.y; }

// The way from one point to another, however far apart they are.
struct Bearing {
  Vec2 direction;
  float distance = 0;
};
inline Bearing BearingOf(Vec2 from, Vec2 to) {
  const double x = double{to.x} - from.x;
  const double y = double{to.y} - from.y;
  const double length = std::sqrt(x * x + y * y);
  if (length == 0) return {};
  return {{static_cast<float>(x / length), static_cast<float>(y / length)},
          static_cast<float>(std::min(length, 1e30))};
}

// The cosine and sine of an angle from 0 to pi, by their series.
inline Vec2 UnitAt(float angle) {
  const double square = double{angle} * angle;
  double cosine = 1;
  double sine = 1;
  for (int n = 18; n > 0; n -= 2) {
    cosine = 1 - cosine * square / (n * (n - 1));
    sine = 1 - sine * square / (n * (n + 1));
  }
  return {static_cast<float>(cosine), static_cast<float>(sine * angle)};
}

}  // namespace flownav::internal
