// The middle of a shape, which for a hollow or scattered one is not that of its bounds.
#pragma once

#include <optional>

#include "flownav/geometry.h"
#include "flownav/shape.h"

namespace flownav::internal {

// The middle of its largest piece, which is inside it.
Vec2 MiddleOf(const Shape& shape, Vec2 position);

// The middle of the piece nearest to `from`, unless the straight way there would leave that piece.
std::optional<Vec2> MiddleSeenFrom(const Shape& shape, Vec2 position, Vec2 from);

}  // namespace flownav::internal
