// Compounds taken apart, for code that works on one plain shape at a time.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "flownav/shape.h"

namespace flownav::internal {

// The parts of a shape that is placed as an obstacle's is. None is a compound, and each has its
// position in the world as its offset. Returns InvalidArgument for a shape that an obstacle could
// not have.
absl::StatusOr<std::vector<ShapePart>> Flatten(const Shape& shape, Vec2 position, float rotation,
                                               Vec2 offset = {});

}  // namespace flownav::internal
