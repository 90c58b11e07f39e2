// Every shape is a union of three kinds of piece. Cells, rays and sensors all work on those, so
// they cannot disagree about where a shape is.
#pragma once

#include <array>
#include <cstddef>
#include <variant>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "flownav/shape.h"
#include "profiles/footprints/plane.h"

namespace flownav::internal {

// All within `radius` of the x axis from -`half_length` to `half_length`.
struct Stadium {
  double radius;
  double half_length;
};

struct Oval {
  Vec2d radii;
};

// A polygon, or a polyline.
struct Outline {
  absl::Span<const Vec2> points;
  bool closed = true;
  bool filled = true;
  bool rectangle = false;  // Then it is centred, with its sides along the axes.
};

// It has an area, or for a polyline a length. It points into its shape.
struct Piece {
  const Frame& frame;
  std::variant<Stadium, Oval, Outline> form;
};
using PieceVisitor = absl::FunctionRef<void(const Piece&)>;

// `shape` has been checked.
void ForEachPiece(const Shape& shape, const Frame& frame, PieceVisitor visit);

// Calls `visit(from, to)` in the world's coordinates. Edges that meet share the very same point.
template <class Visit>
void ForEachEdge(const Outline& outline, const Frame& frame, Visit visit) {
  Vec2d from = frame.ToWorld(Widen(outline.closed ? outline.points.back() : outline.points[0]));
  for (size_t i = outline.closed ? 0 : 1; i < outline.points.size(); ++i) {
    const Vec2d to = frame.ToWorld(Widen(outline.points[i]));
    visit(from, to);
    from = to;
  }
}

inline Segment SpineOf(const Stadium& stadium, const Frame& frame) {
  return {frame.ToWorld({-stadium.half_length, 0}), frame.Turn({2 * stadium.half_length, 0})};
}

// From an oval's centre to the sides of its box.
Vec2d ReachOf(const Oval& oval, const Frame& frame);
void AddToExtent(const Piece& piece, Extent& extent);
// Just the frame's origin for a shape with no pieces.
Extent ExtentOf(const Shape& shape, const Frame& frame);

}  // namespace flownav::internal
