// What stops bodies in a world: its colliders, and its other solid obstacles as walls.
#pragma once

#include <vector>

#include "absl/status/status.h"
#include "nav/levels/world3d/level.h"
#include "nav/levels/world3d/surroundings.h"

namespace flownav::world3d {

absl::Status FindBarriers(const Level& level, const Search& search, std::vector<Barrier>& found);

}  // namespace flownav::world3d
