#include "nav/service/commands/shape_values.h"

#include <array>
#include <string_view>
#include <utility>
#include <variant>
#include "nav/service/commands/optional_keys.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/write_values.h"

namespace flownav::service {
namespace {

// In the order of Shape's alternatives.
constexpr std::array<std::string_view, std::variant_size_v<Shape>> kShapeTypes = {
    "rectangle", "circle", "capsule", "ellipse", "polygon", "polyline", "point", "compound"};

template <class Kind>
absl::StatusOr<Shape> ReadWidthAndHeight(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"type", "width", "height"}));
  FLOWNAV_ASSIGN_OR_RETURN(const float width, value["width"].Float());
  FLOWNAV_ASSIGN_OR_RETURN(const float height, value["height"].Float());
  return Shape(Kind{width, height});
}

absl::StatusOr<Shape> ReadCircle(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"type", "radius"}));
  FLOWNAV_ASSIGN_OR_RETURN(const float radius, value["radius"].Float());
  return Shape(Circle{radius});
}

absl::StatusOr<Shape> ReadCapsule(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"type", "radius", "length"}));
  FLOWNAV_ASSIGN_OR_RETURN(const float radius, value["radius"].Float());
  FLOWNAV_ASSIGN_OR_RETURN(const float length, value["length"].Float());
  return Shape(Capsule{radius, length});
}

absl::StatusOr<Shape> ReadPolygon(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"type", "points"}));
  FLOWNAV_ASSIGN_OR_RETURN(std::vector<Vec2> points, ReadPoints(value["points"]));
  return Shape(Polygon{std::move(points)});
}

absl::StatusOr<Shape> ReadPolyline(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"type", "points", "closed"}));
  FLOWNAV_ASSIGN_OR_RETURN(std::vector<Vec2> points, ReadPoints(value["points"]));
  FLOWNAV_ASSIGN_OR_RETURN(const bool closed, value["closed"].BoolOr(false));
  return Shape(Polyline{std::move(points), closed});
}

absl::StatusOr<Shape> ReadPointShape(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"type"}));
  return Shape(PointShape{});
}

absl::StatusOr<ShapePart> ReadShapePart(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"shape", "offset", "rotation"}));
  ShapePart part;
  FLOWNAV_ASSIGN_OR_RETURN(part.shape, ReadShape(value["shape"]));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(value["offset"], part.offset));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(value["rotation"], part.rotation));
  return part;
}

absl::StatusOr<Shape> ReadCompound(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"type", "parts"}));
  FLOWNAV_ASSIGN_OR_RETURN(std::vector<ShapePart> parts,
                           value["parts"].List("parts", ReadShapePart));
  return Shape(Compound{std::move(parts)});
}

void WriteShapeKeys(const Rectangle& rectangle, JsonWriter& json) {
  json.Key("width").Float(rectangle.width).Key("height").Float(rectangle.height);
}

void WriteShapeKeys(const Circle& circle, JsonWriter& json) {
  json.Key("radius").Float(circle.radius);
}

void WriteShapeKeys(const Capsule& capsule, JsonWriter& json) {
  json.Key("radius").Float(capsule.radius).Key("length").Float(capsule.length);
}

void WriteShapeKeys(const Ellipse& ellipse, JsonWriter& json) {
  json.Key("width").Float(ellipse.width).Key("height").Float(ellipse.height);
}

void WriteShapeKeys(const Polygon& polygon, JsonWriter& json) {
  WritePoints(polygon.points, json.Key("points"));
}

void WriteShapeKeys(const Polyline& polyline, JsonWriter& json) {
  WritePoints(polyline.points, json.Key("points"));
  json.Key("closed").Bool(polyline.closed);
}

void WriteShapeKeys(const PointShape& /*point*/, JsonWriter& /*json*/) {}

void WriteShapeKeys(const Compound& compound, JsonWriter& json) {
  json.Key("parts").BeginArray();
  for (const ShapePart& part : compound.parts) {
    WriteShape(part.shape, json.BeginObject().Key("shape"));
    json.Key("offset").Point(part.offset).Key("rotation").Float(part.rotation).EndObject();
  }
  json.EndArray();
}

}  // namespace

absl::StatusOr<Shape> ReadShape(const Argument& value) {
  constexpr std::array kReaders = {ReadWidthAndHeight<Rectangle>,
                                   ReadCircle,
                                   ReadCapsule,
                                   ReadWidthAndHeight<Ellipse>,
                                   ReadPolygon,
                                   ReadPolyline,
                                   ReadPointShape,
                                   ReadCompound};
  static_assert(kReaders.size() == kShapeTypes.size());
  if (!value.is_object()) return value.Expected(R"(a shape {"type": ...})");
  FLOWNAV_ASSIGN_OR_RETURN(const size_t type, value["type"].Choice(kShapeTypes));
  return kReaders[type](value);
}

std::string_view ShapeTypeName(const Shape& shape) { return kShapeTypes[shape.index()]; }

void WriteShape(const Shape& shape, JsonWriter& json) {
  json.BeginObject().Key("type").String(ShapeTypeName(shape));
  std::visit([&](const auto& kind) { WriteShapeKeys(kind, json); }, shape);
  json.EndObject();
}

absl::StatusOr<ShapePart> ReadPlacedShape(const Argument& object) {
  ShapePart placed;
  FLOWNAV_ASSIGN_OR_RETURN(placed.offset, ReadPoint(object["position"]));
  FLOWNAV_ASSIGN_OR_RETURN(placed.shape, ReadShape(object["shape"]));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["rotation"], placed.rotation));
  return placed;
}

void WritePlacedShapeKeys(const ShapePart& placed, JsonWriter& json) {
  WriteShape(placed.shape, json.Key("position").Point(placed.offset).Key("shape"));
  json.Key("rotation").Float(placed.rotation);
}

void WritePlacedShapes(absl::Span<const ShapePart> parts, JsonWriter& json) {
  json.BeginArray();
  for (const ShapePart& part : parts) {
    WritePlacedShapeKeys(part, json.BeginObject());
    json.EndObject();
  }
  json.EndArray();
}

}  // namespace flownav::service
