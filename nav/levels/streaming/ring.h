// The outline of a polygon, with its last point joined to its first.
#pragma once

#include <vector>

#include "flownav/geometry.h"

namespace flownav::internal {

using Ring = std::vector<Vec2>;

// Twice the area of a triangle. It is positive when the path a, b, c turns from +x toward +y.
inline double TurnAt(Vec2 a, Vec2 b, Vec2 c) {
  return (double{b.x} - a.x) * (double{c.y} - b.y) - (double{b.y} - a.y) * (double{c.x} - b.x);
}

// Leaves out the points that add no area: repeats, those along a side, and the tips of spikes.
Ring CornersOf(const Ring& ring);

// Whether no side meets another, but for its two neighbours. `ring` has only corners.
bool IsSimple(const Ring& ring);

}  // namespace flownav::internal
