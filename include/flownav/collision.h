// Plane geometry that needs no world. All of it gives the same bits on every machine.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "flownav/geometry.h"
#include "flownav/shape.h"

namespace flownav {

// `point` turned about (0, 0) by a finite angle in radians, from +x toward +y. An angle within a
// float rounding of a number of quarter turns is exactly that.
Vec2 Rotated(Vec2 point, float angle);

// Where the centre of a circle must go to be out of `box`: along the contact normal, or through the
// nearest face if the centre is inside. Faces that tie go in the order +y, -y, +x, -x. A circle
// that is clear, or only touches, stays where it is.
Vec2 PushCircleOutOfBox(Vec2 center, float radius, Box box);

// Whether any point of the segment is in `box` or on its edge.
bool SegmentHitsBox(Vec2 from, Vec2 to, Box box);

// These take a shape that is turned by `rotation` and then put at `position`. They return
// InvalidArgument for one that an obstacle could not have.
//
// The least box round it.
absl::StatusOr<Box> BoundsOf(const Shape& shape, Vec2 position = {}, float rotation = 0);
// The cells of `grid` that it covers, as runs of one row each, in row order.
absl::StatusOr<std::vector<CellRect>> CellsCoveredBy(const GridGeometry& grid, const Shape& shape,
                                                     Vec2 position = {}, float rotation = 0);

}  // namespace flownav
