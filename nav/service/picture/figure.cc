#include "nav/service/picture/figure.h"
#include "profiles/footprints/flatten.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>
#include <variant>

namespace flownav::service {
namespace {

// In double, since a shape may be larger in pixels than a float can say.
using FarPoint = std::array<double, 2>;
using FarPath = std::vector<FarPoint>;

// The part of `path` where `sign` times its coordinate on `axis` is at most `limit`. Where the path
// is beyond, the result runs along the limit, which keeps the winding of all that is within.
FarPath CutAtLimit(const FarPath& path, size_t axis, double sign, double limit) {
  FarPath kept;
  for (size_t i = 0; i < path.size(); ++i) {
    const double beyond = sign * path[i][axis] - limit;
    const double before = i > 0 ? sign * path[i - 1][axis] - limit : beyond;
    if ((beyond > 0) != (before > 0)) {
      const size_t other = 1 - axis;
      FarPoint& crossing = kept.emplace_back();
      crossing[axis] = sign * limit;
      crossing[other] = std::lerp(path[i - 1][other], path[i][other], before / (before - beyond));
    }
    if (beyond <= 0) kept.push_back(path[i]);
  }
  return kept;
}

// Adds one part, which is no compound, to a figure.
class PartTracer {
 public:
  PartTracer(const Layout& layout, const ShapePart& part, Figure& figure)
      : layout_(layout), part_(part), figure_(figure) {}

  void operator()(const Rectangle& rectangle) {
    if (rectangle.width <= 0 || rectangle.height <= 0) return;
    const double x = rectangle.width / 2.0;
    const double y = rectangle.height / 2.0;
    AddArea({{-x, -y}, {x, -y}, {x, y}, {-x, y}});
  }
  void operator()(const Circle& circle) { AddOval(circle.radius, circle.radius, 0); }
  void operator()(const Capsule& capsule) {
    AddOval(capsule.radius, capsule.radius, std::max(capsule.length, 0.0f));
  }
  void operator()(const Ellipse& ellipse) { AddOval(ellipse.width / 2.0, ellipse.height / 2.0, 0); }
  void operator()(const Polygon& polygon) { AddArea(Widened(polygon.points)); }
  void operator()(const Polyline& polyline) {
    figure_.lines.push_back(ToPixels(Widened(polyline.points), polyline.closed));
  }
  void operator()(const PointShape& /*point*/) {
    for (const Vec2 pixel : ToPixels({{0, 0}}, false)) figure_.markers.push_back(pixel);
  }
  void operator()(const Compound& /*compound*/) {}

 private:
  static FarPath Widened(const std::vector<Vec2>& points) {
    FarPath path;
    for (const Vec2 point : points) path.push_back({point.x, point.y});
    return path;
  }

  // The two halves of an ellipse, `gap` apart along x.
  void AddOval(double x_radius, double y_radius, double gap) {
    if (x_radius <= 0 || y_radius <= 0) return;
    // Enough that no chord is more than a twentieth of a pixel from the curve.
    const double pixels = std::max(x_radius, y_radius) * layout_.pixels_per_unit();
    const int steps = static_cast<int>(std::clamp(5 * std::sqrt(pixels), 4.0, 8192.0));
    FarPath path;
    for (const double side : {1.0, -1.0}) {
      for (int i = 0; i <= steps; ++i) {
        const double angle = std::numbers::pi * i / steps;
        path.push_back(
            {side * (gap / 2 + x_radius * std::sin(angle)), -side * y_radius * std::cos(angle)});
      }
    }
    AddArea(std::move(path));
  }

  void AddArea(FarPath path) { figure_.areas.push_back(ToPixels(std::move(path), true)); }

  std::vector<Vec2> ToPixels(FarPath path, bool closed) const {
    const Vec2 turn = Rotated({1, 0}, part_.rotation);
    const double x = double{part_.offset.x} - layout_.grid.origin.x;
    const double y = double{part_.offset.y} - layout_.grid.origin.y;
    const double scale = layout_.pixels_per_unit();
    for (FarPoint& point : path) {
      point = {(x + point[0] * turn.x - point[1] * turn.y) * scale,
               (y + point[0] * turn.y + point[1] * turn.x) * scale};
    }
    const auto close = [&] {
      if (closed && !path.empty() && path.back() != path.front()) path.push_back(path.front());
    };
    close();
    constexpr double kMargin = 8;  // Wider than any edge that is drawn.
    for (const size_t axis : {0, 1}) {
      path = CutAtLimit(path, axis, -1, kMargin);
      close();
      path =
          CutAtLimit(path, axis, 1, (axis == 0 ? layout_.map.columns : layout_.map.rows) + kMargin);
      close();
    }
    std::vector<Vec2> pixels;
    pixels.reserve(path.size());
    for (const FarPoint& point : path) {
      pixels.push_back(layout_.corner() +
                       Vec2{static_cast<float>(point[0]), static_cast<float>(point[1])});
    }
    return pixels;
  }

  const Layout& layout_;
  const ShapePart& part_;
  Figure& figure_;
};

}  // namespace

Figure TraceFigure(const Layout& layout, const ShapePart& placed) {
  Figure figure;
  const auto parts = internal::Flatten(placed.shape, placed.offset, placed.rotation);
  if (!parts.ok()) return figure;
  for (const ShapePart& part : *parts) std::visit(PartTracer(layout, part, figure), part.shape);
  return figure;
}

}  // namespace flownav::service
