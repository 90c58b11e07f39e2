// The middle of a shape, which for a hollow or scattered one is not that of its bounds.
#pragma once

#include <optional>
#include <variant>

#include "flownav/geometry.h"
#include "flownav/shape.h"

namespace flownav::internal {

// Whether it is convex, with its middle at its position.
inline bool IsCentred(const Shape& shape) {
  return !std::holds_alternative<Polygon>(shape) && !std::holds_alternative<Polyline>(shape) &&
         !std::holds_alternative<Compound>(shape);
}

// The middle of its largest piece, which is inside it.
Vec2 MiddleOf(const Shape& shape, Vec2 position);

// The middle of the piece nearest to `from`, unless the straight way there would leave that piece.
std::optional<Vec2> MiddleSeenFrom(const Shape& shape, Vec2 position, Vec2 from);

}  // namespace flownav::internal
