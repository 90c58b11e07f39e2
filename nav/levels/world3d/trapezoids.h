// Cuts the inside of closed outlines into convex pieces. They may have holes, overlap and cross.
#pragma once

#include <vector>

#include "absl/types/span.h"
#include "nav/levels/world3d/space.h"

namespace flownav::world3d {

enum class FillRule { kNonZero, kEvenOdd };

// The pieces, at y = 0, of what `edges` enclose in plan. The edges may come in any order.
std::vector<Outline> Trapezoids(absl::Span<const Segment> edges, FillRule rule);

}  // namespace flownav::world3d
