#include "nav/bindings/c/collider_shapes.h"

#include <utility>

#include "flownav/limits.h"
#include "nav/bindings/c/values.h"

namespace flownav::c_api {
namespace {

// The 3D layer checks the limits too, but only after the copy, and parts in C can hold themselves.
class ColliderShapeReader {
 public:
  absl::StatusOr<ColliderShape> Read(const flownav_collider_shape& shape, int depth) {
    switch (shape.type) {
      case FLOWNAV_COLLIDER_BOX:
        return BoxCollider{FromC(shape.half_extents)};
      case FLOWNAV_COLLIDER_SPHERE:
        return SphereCollider{shape.radius};
      case FLOWNAV_COLLIDER_CAPSULE:
        return CapsuleCollider{shape.radius, shape.half_height};
      case FLOWNAV_COLLIDER_HULL:
      case FLOWNAV_COLLIDER_MESH:
        return ReadPointed(shape);
      case FLOWNAV_COLLIDER_HEIGHTFIELD:
        return ReadHeightfield(shape);
      case FLOWNAV_COLLIDER_COMPOUND:
        return ReadParts(shape, depth + 1);
      default:
        return UnknownConstant("the shape's type", shape.type);
    }
  }

 private:
  absl::Status Count(uint32_t items) {
    items_ += items;
    if (items_ <= kMaxColliderPoints) return absl::OkStatus();
    return absl::InvalidArgumentError(absl::StrCat(
        "the collider has more than ", kMaxColliderPoints, " points, heights and triangles"));
  }

  absl::StatusOr<ColliderShape> ReadPointed(const flownav_collider_shape& shape) {
    FLOWNAV_RETURN_IF_ERROR(Count(shape.point_count));
    const auto read = [](flownav_vec3 point) { return FromC(point); };
    FLOWNAV_ASSIGN_OR_RETURN(std::vector<Vec3> points, ReadArray<Vec3>("shape.points", shape.points,
                                                                       shape.point_count, read));
    if (shape.type == FLOWNAV_COLLIDER_HULL) return HullCollider{std::move(points)};
    FLOWNAV_RETURN_IF_ERROR(Count(shape.index_count / 3));
    FLOWNAV_REQUIRE_ARRAY(shape.indices, shape.index_count);
    return MeshCollider{
        std::move(points), {shape.indices, shape.indices + shape.index_count}, shape.hollow != 0};
  }

  absl::StatusOr<ColliderShape> ReadHeightfield(const flownav_collider_shape& shape) {
    FLOWNAV_RETURN_IF_ERROR(Count(shape.height_count));
    FLOWNAV_REQUIRE_ARRAY(shape.heights, shape.height_count);
    HeightfieldCollider field = {
        shape.rows, shape.columns, {shape.heights, shape.heights + shape.height_count}};
    if (FromC(shape.scale) != Vec3{}) field.scale = FromC(shape.scale);
    return field;
  }

  absl::StatusOr<ColliderShape> ReadParts(const flownav_collider_shape& shape, int depth) {
    parts_ += shape.part_count;
    if (depth > kMaxNesting || parts_ > kMaxShapePoints) {
      return absl::InvalidArgumentError(absl::StrCat("compounds are nested more than ", kMaxNesting,
                                                     " deep, or have more than ", kMaxShapePoints,
                                                     " parts"));
    }
    const auto read = [&](const flownav_collider_part& part) -> absl::StatusOr<ColliderPart> {
      FLOWNAV_ASSIGN_OR_RETURN(ColliderShape inner, Read(part.shape, depth));
      return ColliderPart{std::move(inner), FromC(part.offset), FromC(part.rotation)};
    };
    FLOWNAV_ASSIGN_OR_RETURN(std::vector<ColliderPart> parts,
                             ReadArray<ColliderPart>("parts", shape.parts, shape.part_count, read));
    return CompoundCollider{std::move(parts)};
  }

  int64_t items_ = 0;
  int64_t parts_ = 0;
};

// Overloads, so that a new kind of shape does not compile until it is here.
struct ColliderShapeLender {
  Loan& loan;
  flownav_collider_shape& lent;

  void operator()(const BoxCollider& box) const {
    lent.type = FLOWNAV_COLLIDER_BOX;
    lent.half_extents = ToC(box.half_extents);
  }
  void operator()(const SphereCollider& sphere) const {
    lent.type = FLOWNAV_COLLIDER_SPHERE;
    lent.radius = sphere.radius;
  }
  void operator()(const CapsuleCollider& capsule) const {
    lent.type = FLOWNAV_COLLIDER_CAPSULE;
    lent.radius = capsule.radius;
    lent.half_height = capsule.half_height;
  }
  void operator()(const HullCollider& hull) const {
    lent.type = FLOWNAV_COLLIDER_HULL;
    lent.points = loan.List(hull.points, kToC);
    lent.point_count = CountOf(hull.points);
  }
  void operator()(const MeshCollider& mesh) const {
    lent.type = FLOWNAV_COLLIDER_MESH;
    lent.points = loan.List(mesh.vertices, kToC);
    lent.point_count = CountOf(mesh.vertices);
    lent.indices = loan.Keep(mesh.indices).data();
    lent.index_count = CountOf(mesh.indices);
    lent.hollow = mesh.hollow;
  }
  void operator()(const HeightfieldCollider& field) const {
    lent.type = FLOWNAV_COLLIDER_HEIGHTFIELD;
    lent.rows = field.rows;
    lent.columns = field.columns;
    lent.heights = loan.Keep(field.heights).data();
    lent.height_count = CountOf(field.heights);
    lent.scale = ToC(field.scale);
  }
  void operator()(const CompoundCollider& compound) const {
    lent.type = FLOWNAV_COLLIDER_COMPOUND;
    lent.parts = loan.List(compound.parts, [&](const ColliderPart& part) {
      return flownav_collider_part{LendColliderShape(part.shape, loan), ToC(part.offset),
                                   ToC(part.rotation)};
    });
    lent.part_count = CountOf(compound.parts);
  }
};

}  // namespace

absl::StatusOr<ColliderShape> ReadColliderShape(const flownav_collider_shape& shape) {
  return ColliderShapeReader().Read(shape, 0);
}

flownav_collider_shape LendColliderShape(const ColliderShape& shape, Loan& loan) {
  flownav_collider_shape lent = {};
  std::visit(ColliderShapeLender{loan, lent}, shape);
  return lent;
}

}  // namespace flownav::c_api
