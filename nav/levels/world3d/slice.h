// The exact shape, seen from above, of what a solid has between two heights.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "flownav/shape.h"
#include "nav/levels/world3d/solid.h"

namespace flownav::world3d {

// Its parts, round `origin`. Nothing if no one Shape can say it: it is too intricate, or a leaning
// capsule is cut.
std::optional<std::vector<ShapePart>> Slice(const Solid& solid, Interval band, const Point& origin);

// What a part that is no compound takes of kMaxShapePoints.
size_t WeightOf(const ShapePart& part);

}  // namespace flownav::world3d
