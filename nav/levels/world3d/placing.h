// Checks a collider, and breaks it into solids.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "flownav/world3d/collider.h"
#include "nav/levels/world3d/solid.h"

namespace flownav::world3d {

// Returns InvalidArgument, with the place of the fault, for a bad shape or number.
absl::StatusOr<std::vector<Solid>> PlaceSolids(const Collider& collider);

}  // namespace flownav::world3d
