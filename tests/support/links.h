// Links for tests, and what the reference solver makes of them.
#pragma once

#include <vector>

#include "flownav/flownav.h"
#include "tests/support/random.h"

namespace flownav::test {

// A point of the cell whose four corners all lie at different distances from it.
Vec2 PointIn(const GridGeometry& grid, Cell cell);

// Short or long, and from free to far dearer than walking. It often starts or ends where another
// does, which makes chains and cycles.
Link RandomLink(Random& random, const NavigationManager& world);

// The ways of the world's links that a unit may take, worked out from the public API alone. Their
// ends must be as PointIn gives them, unless the unit is an odd number of cells wide.
std::vector<LinkStep> StepsFor(NavigationManager& world, Mover mover);

// The reference solver's distances to `goals`, with those links.
std::vector<float> ReferenceWithLinks(NavigationManager& world, Mover mover,
                                      const std::vector<GoalCell>& goals,
                                      Metric metric = Metric::kAnyAngle);

}  // namespace flownav::test
