// A position on the grid in fixed point. The way between two is as exact in the far corner of the
// largest map as beside its origin, which floats would not be.
#pragma once

#include <cstdint>

#include "flownav/geometry.h"
#include "profiles/footprints/plane.h"

namespace flownav::internal {

inline constexpr int kSpotBits = 16;
inline constexpr float kSpotsPerCell = 1 << kSpotBits;

struct Spot {
  int32_t x = 0;
  int32_t y = 0;

  Cell cell() const { return {x >> kSpotBits, y >> kSpotBits}; }
  Vec2d in_cells() const { return Vec2d{1.0 * x, 1.0 * y} * (1 / kSpotsPerCell); }
  // From the centre of its cell.
  Vec2 within_cell() const {
    constexpr int32_t kHalf = 1 << (kSpotBits - 1);
    return Spot{x & (2 * kHalf - 1), y & (2 * kHalf - 1)} - Spot{kHalf, kHalf};
  }

  bool operator==(const Spot&) const = default;
  // These two take and give cells.
  friend Vec2 operator-(Spot to, Spot from) {
    return Vec2{static_cast<float>(to.x - from.x), static_cast<float>(to.y - from.y)} *
           (1 / kSpotsPerCell);
  }
  friend Spot operator+(Spot from, Vec2 move) {
    return {from.x + static_cast<int32_t>(move.x * kSpotsPerCell),
            from.y + static_cast<int32_t>(move.y * kSpotsPerCell)};
  }
};

}  // namespace flownav::internal
