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

Reply ShapeKeys(const Rectangle& box) { return {{"width", box.width}, {"height", box.height}}; }
Reply ShapeKeys(const Circle& circle) { return {{"radius", circle.radius}}; }
Reply ShapeKeys(const Capsule& pill) { return {{"radius", pill.radius}, {"length", pill.length}}; }
Reply ShapeKeys(const Ellipse& oval) { return {{"width", oval.width}, {"height", oval.height}}; }
Reply ShapeKeys(const Polygon& polygon) { return {{"points", polygon.points}}; }
Reply ShapeKeys(const Polyline& line) { return {{"points", line.points}, {"closed", line.closed}}; }
Reply ShapeKeys(const PointShape& /*point*/) { return Reply::object(); }

Reply ShapeKeys(const Compound& compound) {
  Reply parts = Reply::array();
  for (const ShapePart& part : compound.parts) {
    parts.push_back({{"shape", part.shape}, {"offset", part.offset}, {"rotation", part.rotation}});
  }
  return {{"parts", std::move(parts)}};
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

void to_json(Reply& json, const Shape& shape) {
  json = Joined({{"type", ShapeTypeName(shape)}},
                std::visit([](const auto& kind) { return ShapeKeys(kind); }, shape));
}

absl::StatusOr<ShapePart> ReadPlacedShape(const Argument& object) {
  ShapePart placed;
  FLOWNAV_ASSIGN_OR_RETURN(placed.offset, ReadPoint(object["position"]));
  FLOWNAV_ASSIGN_OR_RETURN(placed.shape, ReadShape(object["shape"]));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["rotation"], placed.rotation));
  return placed;
}

void to_json(Reply& json, const ShapePart& placed) {
  json = {{"position", placed.offset}, {"shape", placed.shape}, {"rotation", placed.rotation}};
}

}  // namespace flownav::service
