#include "profiles/footprints/pieces.h"

#include <algorithm>

namespace flownav::internal {
namespace {

struct PieceMaker {
  const Frame& frame;
  PieceVisitor visit;

  void operator()(const Rectangle& rectangle) const {
    if (rectangle.width <= 0 || rectangle.height <= 0) return;
    const float x = rectangle.width / 2;
    const float y = rectangle.height / 2;
    const std::array<Vec2, 4> corners = {{{-x, -y}, {x, -y}, {x, y}, {-x, y}}};
    visit({frame, Outline{.points = corners, .rectangle = true}});
  }
  void operator()(const Circle& circle) const { (*this)(Capsule{circle.radius, 0}); }
  void operator()(const Capsule& capsule) const {
    if (capsule.radius <= 0) return;
    visit({frame, Stadium{capsule.radius, std::max(0.f, capsule.length) / 2.0}});
  }
  void operator()(const Ellipse& ellipse) const {
    if (ellipse.width <= 0 || ellipse.height <= 0) return;
    visit({frame, Oval{{ellipse.width / 2.0, ellipse.height / 2.0}}});
  }
  void operator()(const Polygon& polygon) const { visit({frame, Outline{polygon.points}}); }
  void operator()(const Polyline& line) const {
    const auto elsewhere = [&](Vec2 point) { return point != line.points[0]; };
    if (std::none_of(line.points.begin(), line.points.end(), elsewhere)) return;
    visit({frame, Outline{.points = line.points, .closed = line.closed, .filled = false}});
  }
  void operator()(const PointShape&) const {}
  void operator()(const Compound& compound) const {
    for (const ShapePart& part : compound.parts) {
      ForEachPiece(part.shape, frame.Inner(part.offset, part.rotation), visit);
    }
  }
};

}  // namespace

void ForEachPiece(const Shape& shape, const Frame& frame, PieceVisitor visit) {
  std::visit(PieceMaker{frame, visit}, shape);
}

Vec2d ReachOf(const Oval& oval, const Frame& frame) {
  const Vec2d along = frame.Turn({oval.radii.x, 0});
  const Vec2d across = frame.Turn({0, oval.radii.y});
  return {Vec2d{along.x, across.x}.Length(), Vec2d{along.y, across.y}.Length()};
}

void AddToExtent(const Piece& piece, Extent& extent) {
  if (const auto* stadium = std::get_if<Stadium>(&piece.form)) {
    const Segment spine = SpineOf(*stadium, piece.frame);
    for (const double t : {0, 1}) extent.Add(spine.At(t), {stadium->radius, stadium->radius});
  } else if (const auto* oval = std::get_if<Oval>(&piece.form)) {
    extent.Add(piece.frame.origin, ReachOf(*oval, piece.frame));
  } else {
    for (const Vec2 point : std::get<Outline>(piece.form).points) {
      extent.Add(piece.frame.ToWorld(Widen(point)));
    }
  }
}

Extent ExtentOf(const Shape& shape, const Frame& frame) {
  Extent extent;
  ForEachPiece(shape, frame, [&](const Piece& piece) { AddToExtent(piece, extent); });
  if (extent.empty()) extent.Add(frame.origin);
  return extent;
}

}  // namespace flownav::internal
