// Plane geometry from + - * / and square root alone, which every machine rounds alike.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "flownav/geometry.h"
#include "profiles/footprints/plane.h"

namespace flownav::internal {

inline constexpr float kPi = 3.14159265f;

// The greater of `a` and 0, with no branch: in a crowd, one could not be predicted.
inline float Positive(float a) { return 0.5f * (a + std::abs(a)); }

// As `a == Vec2{}`, in two instructions.
inline bool IsZero(Vec2 a) { return (std::bit_cast<uint64_t>(a) & 0x7fffffff7fffffff) == 0; }

inline float Dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
// Above 0 if `b` points to the right of `a`.
inline float Cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline float Length(Vec2 a) { return std::sqrt(Dot(a, a)); }
// A quarter turn from +x toward +y.
inline Vec2 Right(Vec2 a) { return {-a.y, a.x}; }
// Whether it is long enough to be measured well.
inline bool HasDirection(Vec2 a) { return Dot(a, a) >= std::numeric_limits<float>::min(); }
inline Vec2 Unit(Vec2 a) { return HasDirection(a) ? a * (1 / Length(a)) : Vec2{}; }
inline Vec2 Limit(Vec2 a, float most) {
  return Dot(a, a) > most * most ? a * (most / Length(a)) : a;
}
inline Vec2 ToVec(Cell step) { return {static_cast<float>(step.x), static_cast<float>(step.y)}; }
// The square that holds a point. Unlike std::floor, this is quick on every instruction set.
inline Cell CellUnder(Vec2 at) {
  const Cell cut{static_cast<int>(at.x), static_cast<int>(at.y)};
  return {cut.x - (at.x < ToVec(cut).x ? 1 : 0), cut.y - (at.y < ToVec(cut).y ? 1 : 0)};
}
inline Cell CellUnder(Vec2d at) {
  return {static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))};
}
inline Vec2 MiddleOfNode(Cell node) { return ToVec(node) + Vec2{0.5f, 0.5f}; }
// Turns `a` by the angle of the unit vector `turn`.
inline Vec2 Turned(Vec2 a, Vec2 turn) { return a * turn.x + Right(a) * turn.y; }

// Rises from -2 to 2 with the angle of `direction` to the right of `ahead`, both of unit length.
inline float TurnFrom(Vec2 ahead, Vec2 direction) {
  return std::copysign(1 - Dot(ahead, direction), Cross(ahead, direction));
}

// The unit direction that passes `margin` from a point at `offset`, and has it on the right if
// `side` is 1, or on the left if -1.
inline Vec2 TangentPast(Vec2 offset, float margin, float side) {
  const float sine = std::min(1.f, margin / (Length(offset) + 1e-30f));
  return Turned(Unit(offset), {std::sqrt(1 - sine * sine), -side * sine});
}

}  // namespace flownav::internal
