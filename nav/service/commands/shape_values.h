// Shapes in the command language.
#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "flownav/shape.h"
#include "nav/service/commands/argument.h"
#include "nav/service/commands/json_writer.h"

namespace flownav::service {

// Whether a shape makes sense is for the library to say, when it is used.
absl::StatusOr<Shape> ReadShape(const Argument& value);
std::string_view ShapeTypeName(const Shape& shape);
void WriteShape(const Shape& shape, JsonWriter& json);

// The keys "position", "shape" and "rotation" of `object`. The position is the part's offset.
absl::StatusOr<ShapePart> ReadPlacedShape(const Argument& object);
void WritePlacedShapeKeys(const ShapePart& placed, JsonWriter& json);
void WritePlacedShapes(absl::Span<const ShapePart> parts, JsonWriter& json);

}  // namespace flownav::service
