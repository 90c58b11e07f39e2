#include "nav/service/commands/world3d_shapes.h"

#include <array>
#include <iterator>
#include <utility>
#include <variant>

#include "nav/service/commands/optional_keys.h"
#include "nav/service/commands/read_values.h"

namespace flownav::service {
namespace {

// In the order of ColliderShape.
constexpr std::string_view kColliderTypes[] = {"box",  "sphere",      "capsule", "hull",
                                               "mesh", "heightfield", "compound"};
static_assert(std::size(kColliderTypes) == std::variant_size_v<ColliderShape>);

absl::StatusOr<ColliderShape> ReadBoxCollider(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"type", "half_extents"}));
  FLOWNAV_ASSIGN_OR_RETURN(const Vec3 half_extents, ReadVec3(value["half_extents"]));
  return BoxCollider{half_extents};
}

absl::StatusOr<ColliderShape> ReadSphereCollider(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"type", "radius"}));
  FLOWNAV_ASSIGN_OR_RETURN(const float radius, value["radius"].Float());
  return SphereCollider{radius};
}

absl::StatusOr<ColliderShape> ReadCapsuleCollider(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"type", "radius", "half_height", "height"}));
  FLOWNAV_ASSIGN_OR_RETURN(const float radius, value["radius"].Float());
  if (const Argument height = value["height"]; height.present()) {
    if (value["half_height"].present())
      return height.Error(R"(give this or "half_height", not both)");
    FLOWNAV_ASSIGN_OR_RETURN(const float whole, height.Float());
    if (whole < 0) return height.Expected("a height of 0 or more");
    return CapsuleCollider::OfHeight(radius, whole);
  }
  FLOWNAV_ASSIGN_OR_RETURN(const float half_height, value["half_height"].Float());
  return CapsuleCollider{radius, half_height};
}

absl::StatusOr<ColliderShape> ReadHullCollider(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"type", "points"}));
  HullCollider hull;
  FLOWNAV_ASSIGN_OR_RETURN(hull.points, value["points"].List("points [x, y, z]", ReadVec3));
  return hull;
}

absl::StatusOr<ColliderShape> ReadMeshCollider(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"type", "vertices", "indices", "hollow"}));
  const auto read_index = [](const Argument& index) -> absl::StatusOr<uint32_t> {
    return index.Integer(0, UINT32_MAX);
  };
  MeshCollider mesh;
  FLOWNAV_ASSIGN_OR_RETURN(mesh.vertices, value["vertices"].List("points [x, y, z]", ReadVec3));
  FLOWNAV_ASSIGN_OR_RETURN(mesh.indices, value["indices"].List("indices", read_index));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(value["hollow"], mesh.hollow, false));
  return mesh;
}

absl::StatusOr<ColliderShape> ReadHeightfieldCollider(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"type", "rows", "columns", "heights", "scale"}));
  HeightfieldCollider field;
  FLOWNAV_ASSIGN_OR_RETURN(field.rows, value["rows"].Integer(0, INT32_MAX));
  FLOWNAV_ASSIGN_OR_RETURN(field.columns, value["columns"].Integer(0, INT32_MAX));
  FLOWNAV_ASSIGN_OR_RETURN(field.heights, value["heights"].List("numbers", ReadFloat));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(value["scale"], field.scale, ReadVec3, Vec3{1, 1, 1}));
  return field;
}

absl::StatusOr<ColliderPart> ReadColliderPart(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"shape", "offset", "rotation"}));
  ColliderPart part;
  FLOWNAV_ASSIGN_OR_RETURN(part.shape, ReadColliderShape(value["shape"]));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(value["offset"], part.offset, ReadVec3));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(value["rotation"], part.rotation, ReadTurn));
  return part;
}

absl::StatusOr<ColliderShape> ReadCompoundCollider(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"type", "parts"}));
  CompoundCollider compound;
  FLOWNAV_ASSIGN_OR_RETURN(compound.parts, value["parts"].List("parts", ReadColliderPart));
  return compound;
}

Reply ColliderKeys(const BoxCollider& box) { return {{"half_extents", box.half_extents}}; }
Reply ColliderKeys(const SphereCollider& sphere) { return {{"radius", sphere.radius}}; }
Reply ColliderKeys(const HullCollider& hull) { return {{"points", hull.points}}; }

Reply ColliderKeys(const CapsuleCollider& capsule) {
  return {{"radius", capsule.radius}, {"half_height", capsule.half_height}};
}

Reply ColliderKeys(const MeshCollider& mesh) {
  return {{"vertices", mesh.vertices}, {"indices", mesh.indices}, {"hollow", mesh.hollow}};
}

Reply ColliderKeys(const HeightfieldCollider& field) {
  return {{"rows", field.rows},
          {"columns", field.columns},
          {"heights", field.heights},
          {"scale", field.scale}};
}

Reply ColliderKeys(const CompoundCollider& compound) {
  Reply parts = Reply::array();
  for (const ColliderPart& part : compound.parts) {
    parts.push_back({{"shape", part.shape}, {"offset", part.offset}, {"rotation", part.rotation}});
  }
  return {{"parts", std::move(parts)}};
}

}  // namespace

absl::StatusOr<Vec3> ReadVec3(const Argument& value) {
  if (value.size() != 3) return value.Expected("three numbers [x, y, z]");
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<float> parts, value.List("numbers", ReadFloat));
  return Vec3{parts[0], parts[1], parts[2]};
}

absl::StatusOr<Quaternion> ReadTurn(const Argument& value) {
  if (const absl::StatusOr<float> radians = value.Float(); radians.ok()) return Yaw(*radians);
  if (value.size() != 4) return value.Expected("radians about Y, or a quaternion [x, y, z, w]");
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<float> parts, value.List("numbers", ReadFloat));
  return Quaternion{parts[0], parts[1], parts[2], parts[3]};
}

absl::StatusOr<ColliderShape> ReadColliderShape(const Argument& value) {
  constexpr std::array kReaders = {ReadBoxCollider,     ReadSphereCollider, ReadCapsuleCollider,
                                   ReadHullCollider,    ReadMeshCollider,   ReadHeightfieldCollider,
                                   ReadCompoundCollider};
  if (!value.is_object()) return value.Expected(R"(a shape such as {"type": "sphere", ...})");
  FLOWNAV_ASSIGN_OR_RETURN(const size_t type, value["type"].Choice(kColliderTypes));
  return kReaders[type](value);
}

void to_json(Reply& json, Vec3 point) { json = {point.x, point.y, point.z}; }
void to_json(Reply& json, Quaternion turn) { json = {turn.x, turn.y, turn.z, turn.w}; }

void to_json(Reply& json, const ColliderShape& shape) {
  json = Joined({{"type", kColliderTypes[shape.index()]}},
                std::visit([](const auto& kind) { return ColliderKeys(kind); }, shape));
}

}  // namespace flownav::service
