// Where a collider stands between a walker's step and head heights above the ground.
#pragma once

#include <vector>

#include "absl/types/span.h"
#include "flownav/shape.h"
#include "flownav/world3d/world3d.h"
#include "nav/levels/world3d/ground.h"

namespace flownav::world3d {

// Shapes round `origin`: none if it blocks nothing, and several only if one cannot hold it all.
std::vector<Shape> FootprintOf(absl::Span<const Solid> solids, const Point& origin,
                               const Ground& ground, const Walker& walker);

// Only ground that touches this can change the footprint of a solid.
Bounds GroundThatMatters(const Bounds& solid, const Lattice& lattice);

}  // namespace flownav::world3d
