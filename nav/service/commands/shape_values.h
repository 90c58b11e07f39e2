// Shapes in the command language.
#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "flownav/shape.h"
#include "nav/service/commands/argument.h"
#include "nav/service/commands/reply.h"

namespace flownav::service {

// Whether a shape makes sense is for the library to say, when it is used.
absl::StatusOr<Shape> ReadShape(const Argument& value);
std::string_view ShapeTypeName(const Shape& shape);
void to_json(Reply& json, const Shape& shape);

// The keys "position", "shape" and "rotation" of `object`. The position is the part's offset.
absl::StatusOr<ShapePart> ReadPlacedShape(const Argument& object);
void to_json(Reply& json, const ShapePart& placed);

}  // namespace flownav::service
