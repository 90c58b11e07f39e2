#include "tests/support/shapes.h"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <variant>

#include "tests/support/outline.h"
#include "tests/support/terrain.h"

namespace flownav::test {
namespace {

// Whether it has an area, and no two edges run opposite ways along one line.
bool SuitsOutline(const std::vector<Vec2>& points) {
  const auto edge = [&](size_t i) {
    return Spot(points[(i + 1) % points.size()]) - Spot(points[i]);
  };
  bool turns = false;
  for (size_t i = 0; i < points.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      const bool parallel = Cross(edge(i), edge(j)) == 0;
      const bool in_line = Cross(edge(i), Spot(points[j]) - Spot(points[i])) == 0;
      if (parallel && in_line && Dot(edge(i), edge(j)) < 0) return false;
      turns |= !parallel;
    }
  }
  return turns;
}

void Scale(Shape& shape, float scale) {
  if (auto* box = std::get_if<Rectangle>(&shape)) {
    *box = {box->width * scale, box->height * scale};
  } else if (auto* circle = std::get_if<Circle>(&shape)) {
    circle->radius *= scale;
  } else if (auto* capsule = std::get_if<Capsule>(&shape)) {
    *capsule = {capsule->radius * scale, capsule->length * scale};
  } else if (auto* oval = std::get_if<Ellipse>(&shape)) {
    *oval = {oval->width * scale, oval->height * scale};
  } else if (auto* polygon = std::get_if<Polygon>(&shape)) {
    for (Vec2& point : polygon->points) point = point * scale;
  } else if (auto* line = std::get_if<Polyline>(&shape)) {
    for (Vec2& point : line->points) point = point * scale;
  } else if (auto* compound = std::get_if<Compound>(&shape)) {
    for (ShapePart& part : compound->parts) {
      Scale(part.shape, scale);
      part.offset = part.offset * scale;
    }
  }
}

std::string Digits(float number) {
  std::ostringstream out;
  out.precision(9);
  out << number;
  return out.str();
}

std::string Braced(float x, float y) { return "{" + Digits(x) + ", " + Digits(y) + "}"; }

std::string Braced(const std::vector<Vec2>& points) {
  std::string text = "{";
  for (const Vec2 point : points) text += Braced(point.x, point.y) + ", ";
  return text + "}";
}

}  // namespace

float ShapeDice::Number(float low, float high) {
  if (spacing_ == Spacing::kFree) {
    return low + (high - low) * static_cast<float>(random_.Int(0, 999'982)) / 999'983;
  }
  const float steps = random_.Pick({1.f, 2.f, 2.f, 8.f});
  const int drawn = random_.Int(static_cast<int>(low * steps), static_cast<int>(high * steps));
  return static_cast<float>(drawn) / steps;
}

Vec2 ShapeDice::Point(Vec2 low, Vec2 high) {
  return {Number(low.x, high.x), Number(low.y, high.y)};
}

float ShapeDice::Angle() {
  if (random_.Percent(25)) return 0;
  if (spacing_ == Spacing::kFree) return Number(-7, 7);
  return static_cast<float>(random_.Int(-4, 6) * (std::numbers::pi / 2));
}

std::vector<Vec2> ShapeDice::Points(int count, float reach) {
  std::vector<Vec2> points(count);
  for (Vec2& point : points) point = Point({-reach, -reach}, {reach, reach});
  for (int i = 1; i < count; ++i) {  // Upright and level edges, and now and then a repeated point.
    if (random_.Percent(15)) points[i].x = points[i - 1].x;
    if (random_.Percent(15)) points[i].y = points[i - 1].y;
  }
  return points;
}

Polygon ShapeDice::AnyPolygon(float reach) {
  while (true) {
    std::vector<Vec2> points = Points(random_.Int(3, random_.Pick({4, 8, 20})), reach);
    if (random_.Percent(60)) {  // A star, in either winding.
      const float winding = random_.Pick({-1.f, 1.f});
      std::stable_sort(points.begin(), points.end(), [&](Vec2 a, Vec2 b) {
        return std::atan2(a.y * winding, a.x) < std::atan2(b.y * winding, b.x);
      });
    }
    if (SuitsOutline(points)) return {points};
  }
}

Shape ShapeDice::AnyShape(float reach, int nesting) {
  const auto size = [&](float most) { return random_.Percent(2) ? -1 : Number(0, most); };
  switch (random_.Int(0, nesting > 0 ? 8 : 6)) {
    case 0:
      return Rectangle{size(2 * reach), size(2 * reach)};
    case 1:
      return random_.Percent(10) ? Shape{PointShape{}} : Shape{Circle{size(reach)}};
    case 2:
      return Capsule{size(reach / 2), size(2 * reach)};
    case 3:
      return Ellipse{size(2 * reach), size(2 * reach)};
    case 4:
    case 5:
      return AnyPolygon(reach);
    case 6:
      return Polyline{Points(random_.Int(1, 6), reach), random_.Percent(40)};
    default:
      Compound compound;
      for (int i = random_.Int(1, 3); i > 0; --i) {
        compound.parts.push_back({AnyShape(std::max(1.f, reach / 2), nesting - 1),
                                  Point({-reach, -reach}, {reach, reach}), Angle()});
      }
      return compound;
  }
}

Obstacle ShapeDice::AnyObstacle(Vec2 size, float reach) {
  return {.position = Point({-2, -2}, size + Vec2{2, 2}),
          .shape = AnyShape(reach),
          .rotation = Angle(),
          .offset = random_.Percent(50) ? Vec2{} : Point({-3, -3}, {3, 3})};
}

Obstacle InWorldUnits(Obstacle obstacle, const GridGeometry& grid) {
  obstacle.position = PointAt(grid, obstacle.position.x, obstacle.position.y);
  obstacle.offset = obstacle.offset * grid.cell_size;
  Scale(obstacle.shape, grid.cell_size);
  return obstacle;
}

std::string AsCode(const Shape& shape) {
  if (const auto* box = std::get_if<Rectangle>(&shape)) {
    return "Rectangle" + Braced(box->width, box->height);
  }
  if (const auto* circle = std::get_if<Circle>(&shape)) {
    return "Circle{" + Digits(circle->radius) + "}";
  }
  if (const auto* capsule = std::get_if<Capsule>(&shape)) {
    return "Capsule" + Braced(capsule->radius, capsule->length);
  }
  if (const auto* oval = std::get_if<Ellipse>(&shape)) {
    return "Ellipse" + Braced(oval->width, oval->height);
  }
  if (const auto* polygon = std::get_if<Polygon>(&shape)) {
    return "Polygon{" + Braced(polygon->points) + "}";
  }
  if (const auto* line = std::get_if<Polyline>(&shape)) {
    return "Polyline{" + Braced(line->points) + (line->closed ? ", true}" : "}");
  }
  const auto* compound = std::get_if<Compound>(&shape);
  if (compound == nullptr) return "PointShape{}";
  std::string text = "Compound{{";
  for (const ShapePart& part : compound->parts) {
    text += "{" + AsCode(part.shape) + ", " + Braced(part.offset.x, part.offset.y) + ", " +
            Digits(part.rotation) + "}, ";
  }
  return text + "}}";
}

std::string AsCode(const Obstacle& obstacle) {
  return "{.position = " + Braced(obstacle.position.x, obstacle.position.y) +
         ", .shape = " + AsCode(obstacle.shape) + ", .rotation = " + Digits(obstacle.rotation) +
         ", .offset = " + Braced(obstacle.offset.x, obstacle.offset.y) + "}";
}

}  // namespace flownav::test
