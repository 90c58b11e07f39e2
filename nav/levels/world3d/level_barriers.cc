#include "nav/levels/world3d/level_barriers.h"

#include <variant>

#include "flownav/collision.h"
#include "nav/levels/world3d/trapezoids.h"
#include "profiles/footprints/flatten.h"
#include "profiles/status_macros.h"

namespace flownav::world3d {
namespace {

using BarrierSink = absl::FunctionRef<void(Barrier)>;

void AddSolid(const Solid& solid, const Search& search, BarrierSink add) {
  if (solid.fills_bounds) return add(Barrier::OfBox(solid.bounds));
  if (solid.kind == Solid::Kind::kRound) return add(Barrier::OfRound(solid.round));
  if (solid.kind == Solid::Kind::kConvex) return add(Barrier::OfHull(solid));
  // Triangle by triangle, a body that is deep in a mesh would be pushed further in, or not at all.
  const Point& start = search.start;
  if (solid.watertight() && solid.bounds.Touches({start, start}) && solid.Encloses(start)) {
    return add(Barrier::OfHull(solid));
  }
  const bool deep = solid.kind == Solid::Kind::kRelief;
  solid.ForEachTriangle(search.region, [&](const Triangle& triangle) {
    add(Barrier::OfOutline(deep ? Barrier::Kind::kColumn : Barrier::Kind::kFace,
                           OutlineOf(triangle)));
  });
}

// Makes the walls of one part of a flattened 2D shape.
class WallMaker {
 public:
  WallMaker(const ShapePart& part, BarrierSink add)
      : origin_{part.offset.x, 0, part.offset.y},
        turn_(Rotated({1, 0}, part.rotation)),
        add_(add) {}

  void operator()(const Rectangle& rectangle) const {
    if (rectangle.width <= 0 || rectangle.height <= 0) return;
    const double x = rectangle.width / 2.0;
    const double y = rectangle.height / 2.0;
    AddWall({At(-x, -y), At(x, -y), At(x, y), At(-x, y)});
  }

  void operator()(const Circle& circle) const { AddPost(origin_, circle.radius); }

  void operator()(const Capsule& capsule) const {
    const double end = std::max(0.0, capsule.length / 2.0);
    AddPost(At(-end, 0), capsule.radius);
    AddPost(At(end, 0), capsule.radius);
    (*this)(Rectangle{capsule.length, 2 * capsule.radius});
  }

  // The polygon whose sides touch it, which is at most 0.13% larger.
  void operator()(const Ellipse& ellipse) const {
    if (ellipse.width <= 0 || ellipse.height <= 0) return;
    constexpr int kSides = 64;
    constexpr float kHalfSide = 3.14159265f / kSides;
    const float out = 0.5f / Rotated({1, 0}, kHalfSide).x;
    Outline outline;
    for (int i = 0; i < kSides; ++i) {
      const Vec2 corner = Rotated({out, 0}, kHalfSide * static_cast<float>(2 * i + 1));
      outline.push_back(At(double{corner.x} * ellipse.width, double{corner.y} * ellipse.height));
    }
    AddWall(outline);
  }

  void operator()(const Polygon& polygon) const {
    for (const Outline& piece : Trapezoids(Edges(polygon.points, true), FillRule::kNonZero)) {
      AddWall(piece);
    }
  }

  void operator()(const Polyline& line) const {
    for (const Segment& edge : Edges(line.points, line.closed)) {
      if (edge.from != edge.to) AddWall({edge.from, edge.to});
    }
  }

  void operator()(const PointShape&) const {}
  void operator()(const Compound&) const {}

 private:
  Point At(double x, double y) const {
    return origin_ + Point{x * turn_.x - y * turn_.y, 0, x * turn_.y + y * turn_.x};
  }

  std::vector<Segment> Edges(const std::vector<Vec2>& points, bool closed) const {
    std::vector<Segment> edges;
    for (size_t i = closed ? 0 : 1; i < points.size(); ++i) {
      const Vec2 before = points[(i == 0 ? points.size() : i) - 1];
      edges.push_back({At(before.x, before.y), At(points[i].x, points[i].y)});
    }
    return edges;
  }

  void AddWall(const Outline& outline) const {
    add_(Barrier::OfOutline(Barrier::Kind::kWall, outline));
  }

  void AddPost(const Point& center, double radius) const {
    const Point up = {0, kUnbounded, 0};
    if (radius > 0) add_(Barrier::OfRound({{center - up, center + up}, radius}));
  }

  Point origin_;
  Vec2 turn_;
  BarrierSink add_;
};

}  // namespace

absl::Status FindBarriers(const Level& level, const Search& search, std::vector<Barrier>& found) {
  const auto add = [&](Barrier barrier) {
    if (barrier.bounds.Touches(search.region)) found.push_back(std::move(barrier));
  };
  for (const bool ground : {false, true}) {
    level.ForEachSolid(search.region, ground, [&](const Solid& solid) {
      const Collider& collider = level.Find(solid.owner)->record.collider;
      if (!collider.sensor && search.Wants(collider.tag, collider.groups, collider.user)) {
        AddSolid(solid, search, add);
      }
    });
  }

  NavigationManager& world = *level.world();
  const auto [low, high] = search.box();
  FLOWNAV_ASSIGN_OR_RETURN(
      const std::vector<ObstacleSummary> near,
      world.queries().ObstaclesIn({{low.x, low.z}, {high.x, high.z}}, search.body.groups));
  for (const ObstacleSummary& summary : near) {
    if (!summary.solid || level.OwnerOf(summary.id).value != 0) continue;
    FLOWNAV_ASSIGN_OR_RETURN(const Obstacle obstacle, world.GetObstacle(summary.id));
    if (!search.Wants(obstacle.class_name, obstacle.groups, obstacle.user)) continue;
    FLOWNAV_ASSIGN_OR_RETURN(
        const std::vector<ShapePart> parts,
        internal::Flatten(obstacle.shape, obstacle.position, obstacle.rotation, obstacle.offset));
    for (const ShapePart& part : parts) std::visit(WallMaker(part, add), part.shape);
  }
  return absl::OkStatus();
}

}  // namespace flownav::world3d
