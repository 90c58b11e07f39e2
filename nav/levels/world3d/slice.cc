#include "nav/levels/world3d/slice.h"

#include <variant>

#include "flownav/collision.h"
#include "flownav/limits.h"
#include "nav/levels/world3d/trapezoids.h"

namespace flownav::world3d {
namespace {

using Parts = std::vector<ShapePart>;

Vec2 InPlan(const Point& p) { return {static_cast<float>(p.x), static_cast<float>(p.z)}; }

// The hull, without the corners that lie on a side but for the rounding of doubles.
Outline CleanHull(absl::Span<const Point> points) {
  Outline hull = PlanHull(points);
  const double noise = 1e-12 * BoundsRound(hull).Magnitude();
  for (size_t i = hull.size(); i-- > 0 && hull.size() > 2;) {
    const Point& before = hull[(i == 0 ? hull.size() : i) - 1];
    const Point& after = After(hull, i);
    const Point chord = after - before;
    const double margin = noise * PlanLength(chord);
    const bool between =
        Dot(hull[i] - before, chord) >= -margin && Dot(after - hull[i], chord) >= -margin;
    if (between && std::abs(Turn(before, hull[i], after)) <= margin) hull.erase(hull.begin() + i);
  }
  return hull;
}

// The hull of `points`, which must not be empty, as the plainest shape that says it.
ShapePart ConvexPart(absl::Span<const Point> points, const Point& origin) {
  const Outline hull = CleanHull(points);
  const Bounds bounds = BoundsRound(hull);
  const auto at_a_corner = [&](const Point& p) {
    return (p.x == bounds.low.x || p.x == bounds.high.x) &&
           (p.z == bounds.low.z || p.z == bounds.high.z);
  };
  if (hull.size() == 4 && std::all_of(hull.begin(), hull.end(), at_a_corner)) {
    const Vec2 size = InPlan(bounds.high - bounds.low);
    return {Rectangle{size.x, size.y}, InPlan(Between(bounds.low, bounds.high, 0.5) - origin)};
  }
  std::vector<Vec2> corners;
  for (const Point& corner : hull) corners.push_back(InPlan(corner - origin));
  // A sliver can lose its area to the rounding of floats.
  if (corners.size() > 2 && BoundsOf(Polygon{corners}).ok()) return {Polygon{corners}};
  return {Polyline{corners}};
}

std::optional<Parts> SliceRound(const Round& round, Interval band, const Point& origin) {
  const auto [from, to] = round.core;
  const Interval heights = {std::min(from.y, to.y), std::max(from.y, to.y)};
  const double length = PlanLength(to - from);
  const bool cut = heights.low < band.low || heights.high > band.high;
  if (length > 0 && from.y != to.y && cut) return std::nullopt;

  const double off = std::max({0.0, band.low - heights.high, heights.low - band.high});
  if (off >= round.radius) return Parts{};
  const double radius = std::sqrt((round.radius - off) * (round.radius + off));
  const Circle end = {static_cast<float>(radius)};
  if (length == 0) return Parts{{end, InPlan(from - origin)}};
  // Turning a Capsule would need an arc tangent, which machines round differently.
  const Point aside = Point{from.z - to.z, 0, to.x - from.x} * (radius / length);
  return Parts{{end, InPlan(from - origin)},
               {end, InPlan(to - origin)},
               ConvexPart({from + aside, to + aside, to - aside, from - aside}, origin)};
}

Parts SliceConvex(const Solid& solid, Interval band, const Point& origin) {
  std::vector<Point> points;
  for (const Triangle& triangle : solid.triangles) {
    Outline outline = OutlineOf(triangle);
    ClipAlong(outline, kY, band.low, band.high);
    points.insert(points.end(), outline.begin(), outline.end());
  }
  if (points.empty()) return {};
  return {ConvexPart(points, origin)};
}

// The edges of the cut through a watertight solid at height `y`.
std::vector<Segment> CrossSection(const Solid& solid, double y) {
  std::vector<Segment> edges;
  for (const Triangle& t : solid.triangles) {
    Segment edge;
    bool cut = false;
    for (int i = 0; i < 3; ++i) {
      const Point& p = t[i];
      const Point& q = t[(i + 1) % 3];
      if ((p.y > y) == (q.y > y)) continue;
      const auto [under, over] = p.y > y ? std::pair(q, p) : std::pair(p, q);
      (p.y > y ? edge.from : edge.to) = Between(under, over, (y - under.y) / (over.y - under.y));
      cut = true;
    }
    if (cut) edges.push_back(edge);
  }
  return edges;
}

// A line down through the band meets the solid only if it crosses the surface there, or is inside
// all the way. So the slice is the surface in the band, and the cut at any one height.
std::optional<Parts> SliceSurface(const Solid& solid, Interval band, const Point& origin) {
  if (solid.kind == Solid::Kind::kRelief) band.high = kEndless;
  const double sliver =
      kFewRoundings * std::max(solid.bounds.Magnitude(kX), solid.bounds.Magnitude(kZ));
  Parts parts;
  size_t weight = 0;
  const auto add = [&](const Outline& outline) {
    // As a line, an upright face would take the cells on both its sides. Only a sheet needs that.
    if (outline.empty() || (solid.kind != Solid::Kind::kSheet && Breadth(outline) < sliver)) return;
    weight += WeightOf(parts.emplace_back(ConvexPart(outline, origin)));
  };
  const auto add_triangle = [&](const Triangle& triangle) {
    if (weight >= kMaxShapePoints) return;
    Outline outline = OutlineOf(triangle);
    ClipAlong(outline, kY, band.low, band.high);
    add(outline);
  };
  // Not through the index, whose order would show in the shape, and so in the hash.
  for (const Triangle& triangle : solid.triangles) add_triangle(triangle);
  if (solid.kind == Solid::Kind::kRelief) solid.ForEachTriangle(solid.bounds, add_triangle);
  if (solid.watertight() && weight < kMaxShapePoints) {
    const FillRule rule =
        solid.kind == Solid::Kind::kWound ? FillRule::kNonZero : FillRule::kEvenOdd;
    for (const Outline& piece : Trapezoids(CrossSection(solid, band.low), rule)) add(piece);
  }
  if (weight >= kMaxShapePoints) return std::nullopt;
  return parts;
}

}  // namespace

std::optional<Parts> Slice(const Solid& solid, Interval band, const Point& origin) {
  if (solid.kind == Solid::Kind::kRound) return SliceRound(solid.round, band, origin);
  if (solid.kind != Solid::Kind::kConvex && !solid.fills_bounds) {
    return SliceSurface(solid, band, origin);
  }
  Parts parts = SliceConvex(solid, band, origin);
  if (!parts.empty() && WeightOf(parts[0]) >= kMaxShapePoints) return std::nullopt;
  return parts;
}

size_t WeightOf(const ShapePart& part) {
  if (const auto* polygon = std::get_if<Polygon>(&part.shape)) return 1 + polygon->points.size();
  if (const auto* line = std::get_if<Polyline>(&part.shape)) return 1 + line->points.size();
  return 1;
}

}  // namespace flownav::world3d
