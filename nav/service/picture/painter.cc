#include "nav/service/picture/painter.h"

#include <algorithm>
#include <variant>
#include <vector>

#include "nav/service/picture/flow_lines.h"
#include "nav/service/picture/ground.h"
#include "nav/service/picture/palette.h"

namespace flownav::service {
namespace {

constexpr Color kCasing = palette::kBackground.Faded(0.8f);

}  // namespace

Painter::Painter(const Layout& layout)
    : layout_(layout), canvas_(layout.width, layout.height, palette::kBackground) {}

void Painter::DrawMap(const GridProfile& profile) {
  FlowField none;
  PaintGround(layout_, profile, none, canvas_);
}

void Painter::DrawField(const GridProfile& profile, FlowField field) {
  PaintGround(layout_, profile, field, canvas_);
  PaintFlowLines(layout_, field, canvas_);
}

void Painter::DrawShape(Vec2 position, const Shape& shape, Color color) {
  canvas_.SetClip(layout_.map);
  std::visit(
      [&](const auto& kind) {
        FillShape(layout_.ToPixel(position), kind, 0.5f, kCasing.Faded(color.opacity));
        FillShape(layout_.ToPixel(position), kind, -0.5f, color);
      },
      shape);
  canvas_.SetClip({0, 0, canvas_.width(), canvas_.height()});
}

void Painter::FillShape(Vec2 center, const Rectangle& rectangle, float grow, Color color) {
  if (rectangle.width <= 0 || rectangle.height <= 0) return;
  const Vec2 half =
      Vec2{rectangle.width, rectangle.height} * (layout_.pixels_per_unit() / 2) + Vec2{grow, grow};
  canvas_.FillRect(center - half, center + half, color);
}

void Painter::FillShape(Vec2 center, const Circle& circle, float grow, Color color) {
  if (circle.radius <= 0) return;
  canvas_.FillDisc(center, circle.radius * layout_.pixels_per_unit() + grow, color);
}

void Painter::DrawLine(absl::Span<const Vec2> points, float width, Color color) {
  std::vector<Vec2> pixels;
  pixels.reserve(points.size());
  for (const Vec2 point : points) pixels.push_back(layout_.ToPixel(point));
  canvas_.SetClip(layout_.map);
  canvas_.Stroke(pixels, width, color);
  canvas_.SetClip({0, 0, canvas_.width(), canvas_.height()});
}

void Painter::DrawRoute(absl::Span<const Vec2> points, Color color) {
  DrawLine(points, 6, kCasing);
  DrawLine(points, 3, color);
}

void Painter::DrawUnit(Vec2 position, float radius, Vec2 heading, bool holding, Color color) {
  const Vec2 center = layout_.ToPixel(position);
  const float pixels = std::max(radius * layout_.pixels_per_unit(), 1.5f);
  canvas_.SetClip(layout_.map);
  canvas_.FillDisc(center, pixels + 0.4f, kCasing);
  canvas_.FillDisc(center, pixels - 0.5f, color);
  if (pixels >= 4 && heading != Vec2{}) {
    canvas_.Stroke({center, center + heading * pixels}, pixels / 4, kCasing);
  }
  if (pixels >= 2 && holding) canvas_.FillDisc(center, pixels * 0.4f, kCasing);
  canvas_.SetClip({0, 0, canvas_.width(), canvas_.height()});
}

void Painter::DrawDot(Vec2 position, Color color) {
  canvas_.FillDisc(layout_.ToPixel(position), 8, kCasing);
  canvas_.FillDisc(layout_.ToPixel(position), 6, color);
}

void Painter::DrawCross(Vec2 position, Color color) {
  const Vec2 center = layout_.ToPixel(position);
  const Vec2 strokes[] = {center + Vec2{-6, -6}, center + Vec2{6, 6}, center, center + Vec2{6, -6},
                          center + Vec2{-6, 6}};
  canvas_.Stroke(strokes, 6, kCasing);
  canvas_.Stroke(strokes, 3, color);
}

void Painter::DrawTarget(Vec2 position, Color color) {
  const Vec2 center = layout_.ToPixel(position);
  canvas_.FillDisc(center, 12, kCasing);
  canvas_.FillDisc(center, 10, color);
  canvas_.FillDisc(center, 7, palette::kWhite);
  canvas_.FillDisc(center, 4, color);
}

}  // namespace flownav::service
