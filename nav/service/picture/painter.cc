#include "nav/service/picture/painter.h"

#include <algorithm>
#include <utility>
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

void Painter::DrawShape(const ShapePart& placed, Color color) {
  const Figure figure = TraceFigure(layout_, placed);
  canvas_.SetClip(layout_.map);
  // The fill goes last, and so hides the edges between the parts of a compound.
  StrokeFigure(figure, 1.6f, 4, kCasing.Faded(color.opacity));
  StrokeFigure(figure, 0, 2, color);
  canvas_.FillOutlines(figure.areas, color);
  canvas_.SetClip({0, 0, canvas_.width(), canvas_.height()});
}

void Painter::DrawZone(const ShapePart& placed, Color edge, Color inside) {
  const Figure figure = TraceFigure(layout_, placed);
  canvas_.SetClip(layout_.map);
  canvas_.FillOutlines(figure.areas, inside);
  StrokeFigure(figure, 1.5f, 1.5f, edge);
  canvas_.SetClip({0, 0, canvas_.width(), canvas_.height()});
}

void Painter::TintCells(absl::Span<const CellRect> cells, Color color) {
  const auto corner_of = [&](int x, int y) {
    const Vec2 in_view = {static_cast<float>(x - layout_.first_cell.x),
                          static_cast<float>(y - layout_.first_cell.y)};
    return layout_.corner() + in_view * layout_.pixels_per_cell;
  };
  canvas_.SetClip(layout_.map);
  for (const CellRect rect : cells) {
    canvas_.FillRect(corner_of(rect.x, rect.y),
                     corner_of(rect.x + rect.columns, rect.y + rect.rows), color);
  }
  canvas_.SetClip({0, 0, canvas_.width(), canvas_.height()});
}

void Painter::StrokeFigure(const Figure& figure, float edge_width, float line_width, Color color) {
  if (edge_width > 0) {
    for (const std::vector<Vec2>& area : figure.areas) canvas_.Stroke(area, edge_width, color);
  }
  for (const std::vector<Vec2>& line : figure.lines) canvas_.Stroke(line, line_width, color);
  for (const Vec2 at : figure.markers) {
    const Vec2 diamond[] = {at + Vec2{-4, 0}, at + Vec2{0, -4}, at + Vec2{4, 0}, at + Vec2{0, 4},
                            at + Vec2{-4, 0}};
    canvas_.Stroke(diamond, line_width, color);
  }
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

void Painter::DrawArrow(Vec2 from, Vec2 to, bool two_heads, Color color) {
  const Vec2 tail = layout_.ToPixel(from);
  const Vec2 tip = layout_.ToPixel(to);
  const Vec2 along = (tip - tail) * (9 / std::max(Length(tip - tail), 1.f));
  const Vec2 aside = Vec2{-along.y, along.x} * 0.55f;
  std::vector<Vec2> line = {tail, tip, tip - along + aside, tip, tip - along - aside};
  if (two_heads) line.insert(line.begin(), {tail + along + aside, tail, tail + along - aside});
  canvas_.SetClip(layout_.map);
  for (const auto& [width, ink] : {std::pair(4.5f, kCasing.Faded(color.opacity)), {2.f, color}}) {
    canvas_.Stroke(line, width, ink);
    if (!two_heads) canvas_.FillDisc(tail, 3 + width / 2, ink);
  }
  canvas_.SetClip({0, 0, canvas_.width(), canvas_.height()});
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
