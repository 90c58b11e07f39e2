#include "nav/levels/formats/snap.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "flownav/collision.h"
#include "flownav/limits.h"

namespace flownav::formats {
namespace {

// In cells. A small file could otherwise have very many shapes as large as a map rasterised.
constexpr int kLargestTileShape = 256;

// A part that is no compound, and the borders as it sees them.
struct Leaf {
  ShapePart* part;
  Borders borders;
};

using BorderId = std::pair<int, double>;  // An axis, and a count of pitches along it.

struct Snapped {
  ShapePart part;
  std::vector<BorderId> onto = {};  // Empty if nothing has moved.
};

double Along(Point point, int axis) { return axis == 0 ? point.x : point.y; }
Point PointOf(Vec2 point) { return {point.x, point.y}; }

Borders SeenFrom(const ShapePart& compound, Borders borders) {
  borders.origin = borders.origin - PointOf(compound.offset);
  return borders;
}

void AddLeaves(ShapePart& part, const Borders& borders, std::vector<Leaf>& leaves) {
  auto* const compound = std::get_if<Compound>(&part.shape);
  if (compound == nullptr) return leaves.push_back({&part, borders});
  if (part.rotation != 0) return;
  for (ShapePart& inner : compound->parts) AddLeaves(inner, SeenFrom(part, borders), leaves);
}

// `place`, or the border that it is near.
double SnappedPlace(double place, int axis, const Borders& borders, std::vector<BorderId>& onto) {
  const double start = Along(borders.origin, axis);
  const double count = std::round((place - start) / borders.pitch);
  const double border = start + count * borders.pitch;
  if (place == border || std::abs(place - border) > borders.tolerance) return place;
  onto.emplace_back(axis, count);
  return border;
}

// With few enough digits that a float sum of such numbers still ends exactly on a border.
double Coarsened(double place) { return std::round(place * 64) / 64; }

// Its bounds, if it is a rectangle or an oval that stands upright, give or take `tolerance`.
std::optional<Box> UprightBounds(const ShapePart& part, double tolerance) {
  Vec2 size;
  if (const auto* box = std::get_if<Rectangle>(&part.shape)) size = {box->width, box->height};
  if (const auto* oval = std::get_if<Ellipse>(&part.shape)) size = {oval->width, oval->height};
  if (const auto* circle = std::get_if<Circle>(&part.shape)) size = Vec2{2, 2} * circle->radius;
  const absl::StatusOr<Box> bounds = BoundsOf(part.shape, part.offset, part.rotation);
  if (size.x <= 0 || size.y <= 0 || !bounds.ok()) return std::nullopt;
  const Vec2 across = Rotated({1, 0}, part.rotation);
  const double lean = std::min(std::abs(across.x), std::abs(across.y)) * std::max(size.x, size.y);
  return lean <= tolerance ? std::optional(*bounds) : std::nullopt;
}

Snapped SnappedBox(const ShapePart& part, Box box, const Borders& borders) {
  Snapped snapped;
  std::array<std::pair<double, double>, 2> spans;
  for (int axis = 0; axis < 2; ++axis) {
    const double low = Along(PointOf(box.low), axis);
    const double high = Along(PointOf(box.high), axis);
    std::vector<BorderId> onto;
    spans[axis] = {Coarsened(SnappedPlace(low, axis, borders, onto)),
                   Coarsened(SnappedPlace(high, axis, borders, onto))};
    if (spans[axis].first < spans[axis].second) {
      snapped.onto.insert(snapped.onto.end(), onto.begin(), onto.end());
    } else {
      spans[axis] = {low, high};
    }
  }
  const Point low = {spans[0].first, spans[1].first};
  const Point high = {spans[0].second, spans[1].second};
  const Vec2 size = (high - low).ToVec2();
  snapped.part = {Rectangle{size.x, size.y}, ((low + high) * 0.5).ToVec2()};
  if (!std::holds_alternative<Rectangle>(part.shape)) snapped.part.shape = Ellipse{size.x, size.y};
  return snapped;
}

// Whether two upright edges lie on each other, as the sides of a thin arm do once it is flat.
bool HasFlatArm(const std::vector<Vec2>& points) {
  std::vector<std::tuple<int, float, float, float>> edges;  // An axis, a place on it, and a span.
  for (size_t i = 0; i < points.size(); ++i) {
    const Vec2 a = points[i];
    const Vec2 b = points[(i + 1) % points.size()];
    if (a == b) continue;
    if (a.x == b.x) edges.emplace_back(0, a.x, std::min(a.y, b.y), std::max(a.y, b.y));
    if (a.y == b.y) edges.emplace_back(1, a.y, std::min(a.x, b.x), std::max(a.x, b.x));
  }
  std::sort(edges.begin(), edges.end());
  return std::adjacent_find(edges.begin(), edges.end(), [](const auto& a, const auto& b) {
           return get<0>(a) == get<0>(b) && get<1>(a) == get<1>(b) && get<2>(b) < get<3>(a);
         }) != edges.end();
}

Snapped SnappedPolygon(const ShapePart& part, Polygon polygon, const Borders& borders) {
  Snapped snapped;
  const Point anchor = {Coarsened(part.offset.x), Coarsened(part.offset.y)};
  for (Vec2& point : polygon.points) {
    const Point place = PointOf(part.offset) + PointOf(Rotated(point, part.rotation));
    point = (Point{SnappedPlace(place.x, 0, borders, snapped.onto),
                   SnappedPlace(place.y, 1, borders, snapped.onto)} -
             anchor)
                .ToVec2();
  }
  if (HasFlatArm(polygon.points)) return {};
  snapped.part = {std::move(polygon), anchor.ToVec2()};
  return snapped;
}

Snapped SnappedLeaf(const Leaf& leaf) {
  if (const auto* polygon = std::get_if<Polygon>(&leaf.part->shape)) {
    return SnappedPolygon(*leaf.part, *polygon, leaf.borders);
  }
  const std::optional<Box> box = UprightBounds(*leaf.part, leaf.borders.tolerance);
  return box ? SnappedBox(*leaf.part, *box, leaf.borders) : Snapped{};
}

// How many fewer cells `after` covers than the leaf does. It is -1 if it covers any other.
int64_t CellsFreed(const Leaf& leaf, const ShapePart& after) {
  const ShapePart& before = *leaf.part;
  const absl::StatusOr<Box> bounds = BoundsOf(before.shape, before.offset, before.rotation);
  if (!bounds.ok()) return -1;
  const auto& [origin, pitch, tolerance, size] = leaf.borders;
  Point first = (PointOf(bounds->low) - origin) * (1 / pitch);
  Point end = (PointOf(bounds->high) - origin) * (1 / pitch) + Point{1, 1};
  first = {std::floor(first.x) - 1, std::floor(first.y) - 1};
  if (size) {
    first = {std::max(first.x, 0.0), std::max(first.y, 0.0)};
    end = {std::min(end.x, size->x / pitch), std::min(end.y, size->y / pitch)};
  }
  const Point cells = {std::ceil(end.x - first.x), std::ceil(end.y - first.y)};
  const int most = size ? kMaxGridSide : kLargestTileShape;
  if (std::min(cells.x, cells.y) < 1 || std::max(cells.x, cells.y) > most) return -1;
  const GridGeometry grid = {static_cast<int>(cells.x), static_cast<int>(cells.y),
                             static_cast<float>(pitch), (origin + first * pitch).ToVec2()};
  const auto old_runs = CellsCoveredBy(grid, before.shape, before.offset, before.rotation);
  const auto new_runs = CellsCoveredBy(grid, after.shape, after.offset);
  if (!old_runs.ok() || !new_runs.ok() || new_runs->empty()) return -1;

  int64_t freed = 0;
  auto next = new_runs->begin();
  for (const CellRect& run : *old_runs) {
    freed += run.columns;
    for (; next != new_runs->end() && next->y == run.y && next->x >= run.x &&
           next->x + next->columns <= run.x + run.columns;
         ++next) {
      freed -= next->columns;
    }
  }
  return next == new_runs->end() ? freed : -1;
}

}  // namespace

void SnapToBorders(const std::vector<ShapePart*>& parts, const Borders& borders) {
  std::vector<Leaf> leaves;
  for (ShapePart* part : parts) AddLeaves(*part, borders, leaves);
  std::set<BorderId> used;
  std::vector<Leaf> followers;
  for (const Leaf& leaf : leaves) {
    Snapped snapped = SnappedLeaf(leaf);
    const int64_t freed = snapped.onto.empty() ? -1 : CellsFreed(leaf, snapped.part);
    if (freed == 0) followers.push_back(leaf);
    if (freed <= 0) continue;
    used.insert(snapped.onto.begin(), snapped.onto.end());
    *leaf.part = std::move(snapped.part);
  }
  for (const Leaf& leaf : followers) {
    Snapped snapped = SnappedLeaf(leaf);
    if (std::ranges::any_of(snapped.onto, [&](const BorderId& id) { return used.contains(id); })) {
      *leaf.part = std::move(snapped.part);
    }
  }
}

bool FillsWholeCells(const ShapePart& part, const Borders& borders) {
  if (const auto* compound = std::get_if<Compound>(&part.shape)) {
    return part.rotation == 0 && std::ranges::all_of(compound->parts, [&](const ShapePart& inner) {
             return FillsWholeCells(inner, SeenFrom(part, borders));
           });
  }
  const std::optional<Box> box = UprightBounds(part, 0);
  if (!box || !std::holds_alternative<Rectangle>(part.shape)) return false;
  const Point low = PointOf(box->low) - borders.origin;
  const Point high = PointOf(box->high) - borders.origin;
  return std::ranges::all_of(std::array{low.x, low.y, high.x, high.y},
                             [&](double place) { return std::fmod(place, borders.pitch) == 0; });
}

}  // namespace flownav::formats
