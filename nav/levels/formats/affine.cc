#include "nav/levels/formats/affine.h"

#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

#include "flownav/collision.h"

namespace flownav::formats {
namespace {

double DotOf(Point a, Point b) { return a.x * b.x + a.y * b.y; }
double LengthOf(Point a) { return std::sqrt(DotOf(a, a)); }
bool IsNegligible(double value, double beside) { return std::abs(value) <= 1e-9 * beside; }

// std::atan2 may round differently between machines. Halving the angle makes a short series exact.
double AngleOf(Point direction) {
  constexpr int kHalvings = 6;
  if (IsNegligible(direction.y, std::abs(direction.x))) {
    return direction.x < 0 ? std::numbers::pi : 0;
  }
  for (int i = 0; i < kHalvings; ++i) direction.x += LengthOf(direction);
  const double t = direction.y / direction.x;
  const double square = t * t;
  return t * (1 - square * (1.0 / 3 - square * (1.0 / 5 - square / 7))) * (1 << kHalvings);
}

bool KeepsRightAngles(const Affine& transform) {
  return IsNegligible(DotOf(transform.across, transform.down),
                      LengthOf(transform.across) * LengthOf(transform.down));
}

std::vector<Vec2> Directions(std::vector<Vec2> points, const Affine& transform) {
  for (Vec2& point : points) point = transform.Direction({point.x, point.y}).ToVec2();
  return points;
}

ShapePart PartAt(Shape shape, const Affine& transform, double angle = 0) {
  return {std::move(shape), transform.shift.ToVec2(), static_cast<float>(angle)};
}

ShapePart TransformedRectangle(Rectangle box, const Affine& transform) {
  if (KeepsRightAngles(transform) || box.width <= 0 || box.height <= 0) {
    const Vec2 size =
        Point{box.width * LengthOf(transform.across), box.height * LengthOf(transform.down)}
            .ToVec2();
    return PartAt(Rectangle{size.x, size.y}, transform, AngleOf(transform.across));
  }
  const float x = box.width / 2;
  const float y = box.height / 2;
  return PartAt(Polygon{Directions({{-x, -y}, {x, -y}, {x, y}, {-x, y}}, transform)}, transform);
}

ShapePart TransformedEllipse(Ellipse ellipse, const Affine& transform) {
  const Point u = transform.across * ellipse.width;
  const Point v = transform.down * ellipse.height;
  Point size = {LengthOf(u), LengthOf(v)};
  double angle = AngleOf(transform.across);
  if (!KeepsRightAngles(transform)) {
    // The axes are the eigenvectors of u u' + v v', and their squares are its eigenvalues.
    const Point doubled = {u.x * u.x + v.x * v.x - u.y * u.y - v.y * v.y,
                           2 * (u.x * u.y + v.x * v.y)};
    size.x = std::sqrt((DotOf(u, u) + DotOf(v, v) + LengthOf(doubled)) / 2);
    size.y = size.x > 0 ? std::abs(u.x * v.y - u.y * v.x) / size.x : 0;
    angle = AngleOf(doubled) / 2;
  }
  const Vec2 axes = size.ToVec2();
  if (axes.x == axes.y) return PartAt(Circle{axes.x / 2}, transform);
  return PartAt(Ellipse{axes.x, axes.y}, transform, angle);
}

ShapePart TransformedCapsule(Capsule capsule, const Affine& transform) {
  const double scale = LengthOf(transform.across);
  if (KeepsRightAngles(transform) && IsNegligible(scale - LengthOf(transform.down), scale)) {
    const Vec2 size = (Point{capsule.radius, capsule.length} * scale).ToVec2();
    return PartAt(Capsule{size.x, size.y}, transform, AngleOf(transform.across));
  }
  const Affine linear = {transform.across, transform.down};
  const float width = 2 * capsule.radius;
  Compound parts = {{TransformedRectangle({capsule.length, width}, linear)}};
  for (const double end : {-0.5, 0.5}) {
    parts.parts.push_back(
        TransformedEllipse({width, width}, linear * Affine::Move({end * capsule.length, 0})));
  }
  return PartAt(std::move(parts), transform);
}

}  // namespace

Affine Affine::Turn(double degrees) {
  const Vec2 turned =
      Rotated({1, 0}, static_cast<float>(std::remainder(degrees, 360) * std::numbers::pi / 180));
  // Made a unit vector again, so that turning changes no size.
  const Point rough = {turned.x, turned.y};
  const Point unit = rough * (1 / LengthOf(rough));
  return {unit, {-unit.y, unit.x}};
}

ShapePart Transformed(const Shape& shape, const Affine& transform) {
  if (const auto* box = std::get_if<Rectangle>(&shape)) {
    return TransformedRectangle(*box, transform);
  }
  if (const auto* ellipse = std::get_if<Ellipse>(&shape)) {
    return TransformedEllipse(*ellipse, transform);
  }
  if (const auto* capsule = std::get_if<Capsule>(&shape)) {
    return TransformedCapsule(*capsule, transform);
  }
  if (const auto* polygon = std::get_if<Polygon>(&shape)) {
    return PartAt(Polygon{Directions(polygon->points, transform)}, transform);
  }
  if (const auto* line = std::get_if<Polyline>(&shape)) {
    return PartAt(Polyline{Directions(line->points, transform), line->closed}, transform);
  }
  return PartAt(PointShape{}, transform);
}

}  // namespace flownav::formats
