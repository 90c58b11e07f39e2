// Checks on the shapes that callers pass in.
#pragma once

#include <string_view>

#include "absl/status/status.h"
#include "flownav/geometry.h"
#include "flownav/shape.h"

namespace flownav::internal {

absl::Status CheckShape(const Shape& shape);
// `owner` names it in errors, as in "the obstacle".
absl::Status CheckPlacedShape(std::string_view owner, const Shape& shape, Vec2 position,
                              float rotation, Vec2 offset = {});
absl::Status CheckBox(Box box);
// The box between a caller's two corners, with the low one first.
Box Ordered(Box box);

}  // namespace flownav::internal
