#include "nav/levels/world3d/placing.h"

#include <optional>
#include <variant>

#include "absl/strings/str_format.h"
#include "flownav/collision.h"
#include "flownav/limits.h"
#include "nav/levels/world3d/hull.h"
#include "nav/levels/world3d/numbers.h"
#include "nav/levels/world3d/shells.h"
#include "profiles/status_macros.h"
#include "profiles/within.h"

namespace flownav {

Quaternion Yaw(float rotation) {
  const Vec2 half = Rotated({1, 0}, rotation / 2);
  return {0, 0 - half.y, 0, half.x};
}

namespace world3d {
namespace {

struct Frame {
  Point origin = {};
  std::array<Point, 3> axes = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

  Point Turned(const Point& v) const { return axes[kX] * v.x + axes[kY] * v.y + axes[kZ] * v.z; }
  Point Place(const Point& point) const { return origin + Turned(point); }
};

// A frame within `outer`, turned about its own origin at `offset`.
absl::StatusOr<Frame> InnerFrame(const Frame& outer, Vec3 offset, Quaternion rotation) {
  const Point v = {rotation.x, rotation.y, rotation.z};
  const double w = rotation.w;
  const double square = Dot(v, v) + w * w;
  if (!std::isfinite(square) || square == 0) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "rotation is (%g, %g, %g, %g), but must be finite and not zero", v.x, v.y, v.z, w));
  }
  Frame frame = {.origin = outer.Place(ToPoint(offset))};
  for (Point& axis : frame.axes) {
    const Point twist = Cross(v, axis);
    axis = outer.Turned(axis + (twist * w + Cross(v, twist)) * (2 / square));
    // Quarter turns are exact, so that walls stay upright and floors level.
    for (const int i : {kX, kY, kZ}) {
      if (std::abs(axis[i]) < 2 * kFewRoundings) axis[i] = 0;
    }
    axis = axis * (1 / std::sqrt(Dot(axis, axis)));
  }
  return frame;
}

template <class Thing, class BoundsOfThing>
std::unique_ptr<PlanIndex> IndexIfMany(const std::vector<Thing>& things, BoundsOfThing bounds_of) {
  if (things.size() <= 16) return nullptr;
  std::vector<PlanIndex::Entry> entries;
  entries.reserve(things.size());
  for (const Thing& thing : things) entries.push_back({bounds_of(thing), &thing});
  return std::make_unique<PlanIndex>(entries);
}

class Placer {
 public:
  explicit Placer(bool ground) : ground_(ground) {}

  absl::Status Add(const ColliderShape& shape, const Frame& frame) {
    return std::visit([&](const auto& kind) { return AddKind(kind, frame); }, shape);
  }
  std::vector<Solid> Take() && { return std::move(solids_); }

 private:
  absl::Status AddKind(const BoxCollider& box, const Frame& frame) {
    const Vec3 half = box.half_extents;
    FLOWNAV_RETURN_IF_ERROR(CheckVector("the box's half_extents", half, 0));
    const int flat_sides = (half.x == 0) + (half.y == 0) + (half.z == 0);
    if (flat_sides > 1) {
      return absl::InvalidArgumentError("at most one of the box's half_extents may be 0");
    }
    std::vector<Point> corners(8);
    for (int i = 0; i < 8; ++i) {
      corners[i] = frame.Place(
          {i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z});
    }
    static constexpr Corners kFaces[] = {{0, 2, 1}, {1, 2, 3}, {4, 5, 6}, {5, 7, 6},
                                         {0, 1, 4}, {1, 5, 4}, {2, 6, 3}, {3, 6, 7},
                                         {0, 4, 2}, {2, 4, 6}, {1, 3, 5}, {3, 7, 5}};
    AddTriangles(flat_sides == 0 ? Solid::Kind::kConvex : Solid::Kind::kSheet, corners, kFaces);
    solids_.back().fills_bounds = std::all_of(frame.axes.begin(), frame.axes.end(), [](Point a) {
      return (a.x == 0) + (a.y == 0) + (a.z == 0) == 2;
    });
    return absl::OkStatus();
  }

  absl::Status AddKind(const SphereCollider& sphere, const Frame& frame) {
    FLOWNAV_RETURN_IF_ERROR(CheckAboveZero("the sphere's radius", sphere.radius));
    return AddRound({{frame.origin, frame.origin}, sphere.radius});
  }

  absl::Status AddKind(const CapsuleCollider& capsule, const Frame& frame) {
    FLOWNAV_RETURN_IF_ERROR(CheckAboveZero("the capsule's radius", capsule.radius));
    FLOWNAV_RETURN_IF_ERROR(CheckRange("the capsule's half_height", capsule.half_height, 0));
    const Point end = frame.axes[kY] * capsule.half_height;
    return AddRound({{frame.origin - end, frame.origin + end}, capsule.radius});
  }

  absl::Status AddKind(const HullCollider& hull, const Frame& frame) {
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<Point> points,
                             PlaceAll("the hull's point", hull.points, frame));
    const std::vector<Corners> triangles = HullTriangles(hull.points);
    if (triangles.empty()) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "the hull has %d points, but needs four that are not in one plane", points.size()));
    }
    AddTriangles(Solid::Kind::kConvex, points, triangles);
    return absl::OkStatus();
  }

  absl::Status AddKind(const MeshCollider& mesh, const Frame& frame) {
    if (mesh.indices.empty() || mesh.indices.size() % 3 != 0) {
      return absl::InvalidArgumentError(
          absl::StrFormat("the mesh has %d indices, but needs three for each of its triangles",
                          mesh.indices.size()));
    }
    FLOWNAV_RETURN_IF_ERROR(CountPoints(mesh.indices.size() / 3));
    for (size_t i = 0; i < mesh.indices.size(); ++i) {
      if (mesh.indices[i] < mesh.vertices.size()) continue;
      return absl::InvalidArgumentError(
          absl::StrFormat("the mesh's indices[%d] is %d, but it has %d vertices", i,
                          mesh.indices[i], mesh.vertices.size()));
    }
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<Point> vertices,
                             PlaceAll("the mesh's vertex", mesh.vertices, frame));
    std::vector<std::optional<size_t>> solid_at(vertices.size());
    // The face between two joined boxes would, as a sheet, take the cells beyond its ends.
    const auto is_partition = [&](const Corners& c) {
      const std::optional<size_t> solid = solid_at[c[0]];
      return solid && solid == solid_at[c[1]] && solid == solid_at[c[2]] &&
             solids_[*solid].Encloses(Middle({vertices[c[0]], vertices[c[1]], vertices[c[2]]}));
    };
    for (Shell& shell : SplitIntoShells(mesh)) {
      if (shell.kind == Solid::Kind::kSheet) std::erase_if(shell.triangles, is_partition);
      for (const Corners& corners : shell.triangles) {
        for (const uint32_t corner : corners) solid_at[corner] = solids_.size();
      }
      if (!shell.triangles.empty()) AddTriangles(shell.kind, vertices, shell.triangles);
    }
    return absl::OkStatus();
  }

  absl::Status AddKind(const HeightfieldCollider& field, const Frame& frame) {
    FLOWNAV_RETURN_IF_ERROR(CheckHeightfield(field));
    if (frame.axes[kY] != Point{0, 1, 0}) {
      return absl::InvalidArgumentError("a heightfield may turn only about Y; use a mesh to tilt");
    }
    const int right = field.columns - 1;
    const int bottom = field.rows - 1;
    const Point across = frame.axes[kX] * field.scale.x;
    const Point down = frame.axes[kZ] * field.scale.z;
    const Point first = frame.origin - (across * right + down * bottom) * 0.5;
    Solid& solid = solids_.emplace_back();
    solid.kind = Solid::Kind::kRelief;
    solid.relief = {field.rows, field.columns, field.heights, first, across, down, field.scale.y};
    const Relief& r = solid.relief;
    for (int row = 0; row <= bottom; ++row) {
      for (int column = 0; column <= right; ++column) solid.bounds.Add(r.At(column, row));
    }
    const Outline edge = {r.At(0, 0), r.At(right, 0), r.At(right, bottom), r.At(0, bottom)};
    for (size_t i = 0; i < edge.size(); ++i) solid.rims.push_back({edge[i], After(edge, i)});
    return absl::OkStatus();
  }

  absl::Status AddKind(const CompoundCollider& compound, const Frame& frame) {
    parts_ += compound.parts.size();
    if (++depth_ > kMaxNesting || parts_ > kMaxShapePoints) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "compounds may nest %d deep, and have %d parts in all", kMaxNesting, kMaxShapePoints));
    }
    for (size_t i = 0; i < compound.parts.size(); ++i) {
      const absl::Status status = AddPart(compound.parts[i], frame);
      if (!status.ok()) return internal::Within(absl::StrFormat("parts[%d]", i), status);
    }
    --depth_;
    return absl::OkStatus();
  }

  absl::Status AddPart(const ColliderPart& part, const Frame& outer) {
    FLOWNAV_RETURN_IF_ERROR(CheckVector("offset", part.offset));
    FLOWNAV_ASSIGN_OR_RETURN(const Frame frame, InnerFrame(outer, part.offset, part.rotation));
    return Add(part.shape, frame);
  }

  absl::Status AddRound(const Round& round) {
    if (ground_) return absl::InvalidArgumentError("a sphere or a capsule cannot be ground");
    const Bounds core = BoundsRound(std::array{round.core.from, round.core.to});
    solids_.push_back(
        {.kind = Solid::Kind::kRound, .bounds = core.Grown(round.radius), .round = round});
    return absl::OkStatus();
  }

  void AddTriangles(Solid::Kind kind, const std::vector<Point>& vertices,
                    absl::Span<const Corners> triangles) {
    Solid& solid = solids_.emplace_back();
    solid.kind = kind;
    solid.triangles.reserve(triangles.size());
    for (const Corners& c : triangles) {
      solid.triangles.push_back({vertices[c[0]], vertices[c[1]], vertices[c[2]]});
      for (const uint32_t corner : c) solid.bounds.Add(vertices[corner]);
    }
    solid.index = IndexIfMany(solid.triangles, BoundsRound<Triangle>);
    if (!ground_) return;
    solid.rims = RimsOf(vertices, triangles);
    solid.rim_index = IndexIfMany(solid.rims, [](const Segment& rim) {
      return BoundsRound(std::array{rim.from, rim.to});
    });
  }

  absl::Status CheckHeightfield(const HeightfieldCollider& field) {
    const int64_t count = int64_t{field.rows} * field.columns;
    if (field.rows < 2 || field.columns < 2) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "the heightfield has %d rows and %d columns, but needs at least 2 of each", field.rows,
          field.columns));
    }
    if (count != static_cast<int64_t>(field.heights.size())) {
      return absl::InvalidArgumentError(
          absl::StrFormat("the heightfield has %d heights, but %d rows of %d columns need %d",
                          field.heights.size(), field.rows, field.columns, count));
    }
    FLOWNAV_RETURN_IF_ERROR(CountPoints(count));
    FLOWNAV_RETURN_IF_ERROR(CheckRange("the heightfield's scale.x", field.scale.x, kMinCellSize));
    FLOWNAV_RETURN_IF_ERROR(CheckRange("the heightfield's scale.y", field.scale.y));
    FLOWNAV_RETURN_IF_ERROR(CheckRange("the heightfield's scale.z", field.scale.z, kMinCellSize));
    for (int i = 0; i < count; ++i) {
      if (std::abs(field.heights[i]) <= kMaxCoordinate3d) continue;
      return CheckRange(absl::StrFormat("the heightfield's height at row %d, column %d",
                                        i / field.columns, i % field.columns),
                        field.heights[i]);
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::vector<Point>> PlaceAll(std::string_view what,
                                              const std::vector<Vec3>& points, const Frame& frame) {
    FLOWNAV_RETURN_IF_ERROR(CountPoints(points.size()));
    std::vector<Point> placed;
    placed.reserve(points.size());
    for (const Vec3 point : points) {
      if (!CheckVector(what, point).ok()) {
        return CheckVector(absl::StrFormat("%s %d", what, placed.size()), point);
      }
      placed.push_back(frame.Place(ToPoint(point)));
    }
    return placed;
  }

  absl::Status CountPoints(size_t more) {
    points_ += more;
    if (points_ <= kMaxColliderPoints) return absl::OkStatus();
    return absl::InvalidArgumentError(absl::StrFormat(
        "a collider may have at most %d points, heights and triangles", kMaxColliderPoints));
  }

  bool ground_;
  int depth_ = 0;
  size_t parts_ = 0;
  size_t points_ = 0;
  std::vector<Solid> solids_;
};

}  // namespace

absl::StatusOr<std::vector<Solid>> PlaceSolids(const Collider& collider) {
  FLOWNAV_RETURN_IF_ERROR(CheckVector("position", collider.position));
  FLOWNAV_RETURN_IF_ERROR(CheckVector("offset", collider.offset));
  FLOWNAV_ASSIGN_OR_RETURN(Frame frame, InnerFrame({}, collider.position, collider.rotation));
  frame.origin = frame.Place(ToPoint(collider.offset));
  Placer placer(collider.ground);
  FLOWNAV_RETURN_IF_ERROR(placer.Add(collider.shape, frame));
  std::vector<Solid> solids = std::move(placer).Take();
  for (const Solid& solid : solids) {
    if (solid.bounds.Magnitude() <= kMaxCoordinate3d) continue;
    return absl::InvalidArgumentError(
        absl::StrFormat("the collider reaches %g from zero, but the limit is %g",
                        solid.bounds.Magnitude(), kMaxCoordinate3d));
  }
  return solids;
}

}  // namespace world3d
}  // namespace flownav
