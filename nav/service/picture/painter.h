// Draws a world. Each call adds a layer on top of the earlier ones.
#pragma once

#include "absl/types/span.h"
#include "flownav/flow_field.h"
#include "flownav/grid_profile.h"
#include "flownav/shape.h"
#include "nav/service/picture/canvas.h"
#include "nav/service/picture/figure.h"
#include "nav/service/picture/layout.h"

namespace flownav::service {

// Positions and shapes are in world units. Widths are in pixels, so that lines and markers read
// the same at any scale.
class Painter {
 public:
  explicit Painter(const Layout& layout);

  // Walls and terrain alone.
  void DrawMap(const GridProfile& profile);
  // The same with a field's distance bands, directions and legend. It solves all that is in view.
  void DrawField(const GridProfile& profile, FlowField field);

  // Each shape has its position in the world as its offset. Whatever lies off the map is cut away.
  // Solid, with a dark edge:
  void DrawShape(const ShapePart& placed, Color color);
  // An outline in `edge`, for what units can walk through:
  void DrawZone(const ShapePart& placed, Color edge, Color inside);
  void TintCells(absl::Span<const CellRect> cells, Color color);
  // A plain line, such as a trail; and one with a dark casing, to stand out on any ground.
  void DrawLine(absl::Span<const Vec2> points, float width, Color color);
  void DrawRoute(absl::Span<const Vec2> points, Color color);
  // A head at `to`, and at `from` another, or else a dot.
  void DrawArrow(Vec2 from, Vec2 to, bool two_heads, Color color);

  // A disc that is never too small to see. Where there is room it has a line along `heading`, and a
  // dot if it is `holding`.
  void DrawUnit(Vec2 position, float radius, Vec2 heading, bool holding, Color color);

  void DrawDot(Vec2 position, Color color);
  void DrawCross(Vec2 position, Color color);
  void DrawTarget(Vec2 position, Color color);

  const Canvas& canvas() const { return canvas_; }

 private:
  void StrokeFigure(const Figure& figure, float edge_width, float line_width, Color color);

  Layout layout_;
  Canvas canvas_;
};

}  // namespace flownav::service
