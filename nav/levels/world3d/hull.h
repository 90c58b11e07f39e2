// The convex hull of points in space.
#pragma once

#include <vector>

#include "absl/types/span.h"
#include "nav/levels/world3d/solid.h"

namespace flownav::world3d {

// Its triangles, as indices into `points`. There are none if the points lie in one plane.
std::vector<Corners> HullTriangles(absl::Span<const Vec3> points);

}  // namespace flownav::world3d
