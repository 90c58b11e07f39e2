#include "tests/support/outline.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <variant>

#include "tests/support/terrain.h"

namespace flownav::test {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

Spot AxisOf(float angle) {
  const double quarters = angle / (std::numbers::pi / 2);
  const Spot axis = {std::cos(double{angle}), std::sin(double{angle})};
  if (std::abs(quarters - std::round(quarters)) > 1e-6) return axis;
  return {std::round(axis.x), std::round(axis.y)};
}

Spot TurnedBy(Spot axis, Spot point) { return axis * point.x + Spot{-axis.y, axis.x} * point.y; }

Spot UnitOf(Spot way) { return way * (1 / Apart(way, {0, 0})); }

std::array<Spot, 4> CornersOf(Spot low, Spot high) {
  return {low, {high.x, low.y}, high, {low.x, high.y}};
}

bool IsNearSegment(Spot point, Spot from, Spot to, double radius) {
  const Spot way = to - from;
  const double along = Dot(point - from, way);
  if (along <= 0) return Dot(point - from, point - from) < radius * radius;
  if (along >= Dot(way, way)) return Dot(point - to, point - to) < radius * radius;
  const double aside = Cross(way, point - from);
  return aside * aside < radius * radius * Dot(way, way);
}

double DistanceToSegment(Spot point, Spot from, Spot to) {
  const Spot way = to - from;
  if (from == to) return Apart(point, from);
  return Apart(point, from + way * std::clamp(Dot(point - from, way) / Dot(way, way), 0.0, 1.0));
}

// From outside. The nearest point is half² · point / (half² + t) for the one t > 0 that puts it on
// the curve.
double DistanceToOval(Spot point, Spot half) {
  const auto scaled = [&](double t) {
    return Spot{half.x * point.x / (half.x * half.x + t), half.y * point.y / (half.y * half.y + t)};
  };
  double low = 0;
  double high = std::hypot(half.x * point.x, half.y * point.y);
  for (int i = 0; i < 40; ++i) {
    const double middle = (low + high) / 2;
    (Dot(scaled(middle), scaled(middle)) > 1 ? low : high) = middle;
  }
  return Apart(point, {scaled(high).x * half.x, scaled(high).y * half.y});
}

// These two give the share of the way at which a segment first touches.
std::optional<double> ShareToCircle(Spot from, Spot to, double radius) {
  if (Dot(from, from) == radius * radius) return 0;
  const Spot way = to - from;
  const double square = radius * radius * Dot(way, way) - Cross(from, way) * Cross(from, way);
  if (square < 0) return std::nullopt;
  const double share = (-Dot(from, way) - std::sqrt(square)) / Dot(way, way);
  return share >= 0 && share <= 1 ? std::optional(share) : std::nullopt;
}

std::optional<double> ShareToEdge(Spot from, Spot to, Spot a, Spot b) {
  const Spot way = to - from;
  if (Cross(way, a - from) * Cross(way, b - from) > 0) return std::nullopt;
  double first = Cross(a - from, b - a) / Cross(way, b - a);
  double last = first;
  if (Cross(way, b - a) == 0) {
    first = std::min(Dot(a - from, way), Dot(b - from, way)) / Dot(way, way);
    last = std::max(Dot(a - from, way), Dot(b - from, way)) / Dot(way, way);
  }
  return last >= 0 && first <= 1 ? std::optional(std::max(first, 0.0)) : std::nullopt;
}

}  // namespace

double Apart(Spot a, Spot b) { return std::sqrt(Dot(a - b, a - b)); }

bool SegmentMeets(Spot from, Spot to, Spot low, Spot high, bool or_edge) {
  const auto below = [&](double a, double b) { return or_edge ? a <= b : a < b; };
  if (!below(low.x, std::max(from.x, to.x)) || !below(std::min(from.x, to.x), high.x) ||
      !below(low.y, std::max(from.y, to.y)) || !below(std::min(from.y, to.y), high.y)) {
    return false;
  }
  bool left = false;
  bool right = false;
  for (const Spot corner : CornersOf(low, high)) {
    left |= below(0, Cross(to - from, corner - from));
    right |= below(Cross(to - from, corner - from), 0);
  }
  return from == to || (left && right);
}

Outline::Outline(const Shape& shape, Vec2 position, float rotation, Vec2 offset)
    : low_(kNever, kNever), high_(-kNever, -kNever) {
  Add(shape, Spot(position) + TurnedBy(AxisOf(rotation), offset), AxisOf(rotation));
}

void Outline::Include(Spot center, Spot reach) {
  low_ = {std::min(low_.x, center.x - reach.x), std::min(low_.y, center.y - reach.y)};
  high_ = {std::max(high_.x, center.x + reach.x), std::max(high_.y, center.y + reach.y)};
}

void Outline::Add(const Shape& shape, Spot origin, Spot axis) {
  const auto chain = [&](Piece::Kind kind, const std::vector<Vec2>& points, bool closed,
                         double radius) {
    Piece piece = {.kind = kind, .radius = radius};
    for (size_t i = closed ? 0 : 1; i < points.size(); ++i) {
      const Edge edge = {origin + TurnedBy(axis, points[(i == 0 ? points.size() : i) - 1]),
                         origin + TurnedBy(axis, points[i])};
      if (edge.from == edge.to && kind != Piece::kRound) continue;
      piece.edges.push_back(edge);
      Include(edge.from, {radius, radius});
      Include(edge.to, {radius, radius});
    }
    if (!piece.edges.empty()) pieces_.push_back(piece);
  };
  if (const auto* box = std::get_if<Rectangle>(&shape)) {
    const float x = box->width / 2;
    const float y = box->height / 2;
    if (x > 0 && y > 0) chain(Piece::kArea, {{-x, -y}, {x, -y}, {x, y}, {-x, y}}, true, 0);
  } else if (const auto* circle = std::get_if<Circle>(&shape)) {
    Add(Capsule{circle->radius, 0}, origin, axis);
  } else if (const auto* capsule = std::get_if<Capsule>(&shape)) {
    const float x = std::max(capsule->length / 2, 0.f);
    if (capsule->radius > 0) chain(Piece::kRound, {{-x, 0}, {x, 0}}, false, capsule->radius);
  } else if (const auto* oval = std::get_if<Ellipse>(&shape)) {
    const Spot half = {oval->width / 2.0, oval->height / 2.0};
    if (half.x <= 0 || half.y <= 0) return;
    pieces_.push_back({Piece::kOval, {{origin, origin}}, half.x * half.y, axis, half});
    Include(origin, {std::hypot(half.x * axis.x, half.y * axis.y),
                     std::hypot(half.x * axis.y, half.y * axis.x)});
  } else if (const auto* polygon = std::get_if<Polygon>(&shape)) {
    chain(Piece::kArea, polygon->points, true, 0);
  } else if (const auto* line = std::get_if<Polyline>(&shape)) {
    chain(Piece::kLine, line->points, line->closed, 0);
  } else if (const auto* compound = std::get_if<Compound>(&shape)) {
    for (const ShapePart& part : compound->parts) {
      Add(part.shape, origin + TurnedBy(axis, part.offset), TurnedBy(axis, AxisOf(part.rotation)));
    }
  }
}

Spot Outline::Piece::Unsquash(Spot point) const {
  const Spot local = point - edges[0].from;
  return {Dot(axis, local) * half.y, Cross(axis, local) * half.x};
}

bool Outline::Piece::Holds(Spot point) const {
  if (kind == kOval) return Apart(Unsquash(point), {0, 0}) < radius;
  if (kind == kRound) return IsNearSegment(point, edges[0].from, edges[0].to, radius);
  int winding = 0;
  for (const auto [from, to] : edges) {
    const double side = Cross(to - from, point - from);
    if (from.y <= point.y && point.y < to.y && side > 0) ++winding;
    if (to.y <= point.y && point.y < from.y && side < 0) --winding;
  }
  return kind == kArea && winding != 0;
}

// The windings on the two sides of an edge differ, so one side is inside. That fails only for an
// edge that is run over again backward, which this model does not take.
bool Outline::Piece::Overlaps(Spot low, Spot high) const {
  if (Holds((low + high) * 0.5)) return true;
  for (const auto [from, to] : edges) {
    if (SegmentMeets(from, to, low, high, kind != kArea)) return true;
  }
  const std::array<Spot, 4> corners = CornersOf(low, high);
  for (int i = 0; i < 4 && radius > 0; ++i) {
    const Spot a = corners[i];
    const Spot b = corners[(i + 1) % 4];
    const auto [from, to] = edges[0];
    if (kind == kOval
            ? IsNearSegment({0, 0}, Unsquash(a), Unsquash(b), radius)
            : Holds(a) || IsNearSegment(from, a, b, radius) || IsNearSegment(to, a, b, radius)) {
      return true;
    }
  }
  return false;
}

double Outline::Piece::DistanceTo(Spot point) const {
  if (Holds(point)) return 0;
  const Spot local = point - edges[0].from;
  if (kind == kOval) return DistanceToOval({Dot(axis, local), Cross(axis, local)}, half);
  double least = kNever;
  for (const auto [from, to] : edges) least = std::min(least, DistanceToSegment(point, from, to));
  return std::max(least - radius, 0.0);
}

void Outline::Piece::Cast(Spot from, Spot to, std::vector<Hit>& hits) const {
  const Spot way = to - from;
  const double length = Apart(from, to);
  const auto cast_at_edge = [&](Spot a, Spot b) {
    const std::optional<double> share = ShareToEdge(from, to, a, b);
    if (!share) return;
    const Spot at = from + way * *share;
    hits.push_back({*share * length});
    if (std::min(Apart(at, a), Apart(at, b)) < 1e-3 || *share == 0) return;
    hits.back().normal = UnitOf({a.y - b.y, b.x - a.x}) * (Cross(way, b - a) > 0 ? 1 : -1);
  };
  if (Holds(from)) hits.push_back({0, UnitOf(way) * -1});
  if (kind == kOval) {
    if (const std::optional<double> share = ShareToCircle(Unsquash(from), Unsquash(to), radius)) {
      const Spot at = Unsquash(from + way * *share);
      hits.push_back({*share * length, UnitOf(TurnedBy(axis, {at.x * half.y, at.y * half.x}))});
    }
    return;
  }
  for (const auto [a, b] : edges) {
    if (kind != kRound) {
      cast_at_edge(a, b);
      continue;
    }
    for (const Spot end : {a, b}) {
      if (const std::optional<double> share = ShareToCircle(from - end, to - end, radius)) {
        hits.push_back({*share * length, UnitOf(from + way * *share - end)});
      }
    }
    if (a == b) continue;
    const Spot side = Spot{(a.y - b.y) / Apart(a, b), (b.x - a.x) / Apart(a, b)} * radius;
    cast_at_edge(a + side, b + side);
    cast_at_edge(a - side, b - side);
  }
}

bool Outline::Covers(Cell cell, double grow) const {
  const Spot low = {cell.x - grow, cell.y - grow};
  const Spot high = {cell.x + 1 + grow, cell.y + 1 + grow};
  if (high.x < low_.x || high.y < low_.y || low.x > high_.x || low.y > high_.y) return false;
  return std::any_of(pieces_.begin(), pieces_.end(),
                     [&](const Piece& piece) { return piece.Overlaps(low, high); });
}

std::vector<Cell> Outline::Cells(CellRect among) const {
  std::vector<Cell> cells = CellsOf(among);
  std::erase_if(cells, [&](Cell cell) { return !Covers(cell); });
  return cells;
}

double Outline::DistanceTo(Spot point) const {
  double least = kNever;
  for (const Piece& piece : pieces_) least = std::min(least, piece.DistanceTo(point));
  return least;
}

std::optional<Outline::Hit> Outline::Cast(Spot from, Spot to) const {
  if (empty() || !SegmentMeets(from, to, low_ - Spot{1, 1}, high_ + Spot{1, 1}, true)) return {};
  std::vector<Hit> hits;
  for (const Piece& piece : pieces_) piece.Cast(from, to, hits);
  if (hits.empty()) return std::nullopt;
  Hit first = *std::min_element(hits.begin(), hits.end(),
                                [](const Hit& a, const Hit& b) { return a.distance < b.distance; });
  for (const Hit& hit : hits) {
    if (!first.normal || hit.distance > first.distance + 1e-3) continue;
    if (!hit.normal || Apart(*hit.normal, *first.normal) > 1e-6) first.normal.reset();
  }
  return first;
}

}  // namespace flownav::test
