// Shapes of obstacles, sensors and goals, in world units, round their owner's position.
//
// A shape covers each cell that it overlaps with positive area, however little. An edge within a
// few float roundings of a cell border lies on it, and does not take the next cell. A size of zero
// or less covers nothing. Whatever lies off the grid is clipped.
#pragma once

#include <variant>
#include <vector>

#include "flownav/geometry.h"

namespace flownav {

struct Rectangle {
  float width = 0;
  float height = 0;

  friend bool operator==(const Rectangle&, const Rectangle&) = default;
};

struct Circle {
  float radius = 0;

  friend bool operator==(const Circle&, const Circle&) = default;
};

// It lies along x. With a `length` of zero or less it is a circle.
struct Capsule {
  float radius = 0;
  float length = 0;  // Between the centres of its two ends.

  friend bool operator==(const Capsule&, const Capsule&) = default;
};

struct Ellipse {
  float width = 0;
  float height = 0;

  friend bool operator==(const Ellipse&, const Ellipse&) = default;
};

// Convex or concave, in either winding. It needs three points that are not on one line. Where the
// outline crosses itself, all that it winds round is inside (the non-zero rule). An edge that the
// outline follows once in each direction, such as the cut that leads to a hole, is ignored.
struct Polygon {
  std::vector<Vec2> points = {};

  friend bool operator==(const Polygon&, const Polygon&) = default;
};

// A line with no width, and no inside even when it is closed. It covers every cell that it touches,
// if only at a border or a corner, so it leaves no diagonal gap. It needs a point; if all its
// points are the same one, it covers nothing.
struct Polyline {
  std::vector<Vec2> points = {};
  bool closed = false;

  friend bool operator==(const Polyline&, const Polyline&) = default;
};

// A marker, such as a spawn point. It covers nothing, and nothing hits it.
struct PointShape {
  friend bool operator==(const PointShape&, const PointShape&) = default;
};

struct ShapePart;

// The union of its parts, which may be compounds too, up to kMaxNesting deep.
struct Compound {
  std::vector<ShapePart> parts;

  friend bool operator==(const Compound& a, const Compound& b);
};

// One shape has at most kMaxShapePoints points and parts. Later releases may add alternatives.
using Shape =
    std::variant<Rectangle, Circle, Capsule, Ellipse, Polygon, Polyline, PointShape, Compound>;

// A shape that is turned about its own origin, and then moved.
struct ShapePart {
  Shape shape = {};
  Vec2 offset = {};
  float rotation = 0;  // Radians. A positive one turns +x toward +y.

  friend bool operator==(const ShapePart&, const ShapePart&) = default;
};

inline bool operator==(const Compound& a, const Compound& b) { return a.parts == b.parts; }

}  // namespace flownav
