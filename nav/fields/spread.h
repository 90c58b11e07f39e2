// The scalar path, in which seeds update their neighbours one at a time. It reaches the same fixed
// point as the sweeps, and is quicker where routes twist.
#pragma once

#include <array>

#include "nav/fields/solver.h"

namespace flownav::internal {

// Spreads the seeds of a tile whose key was `key`. Those far above it stay queued, because routes
// through other tiles may well overtake them.
void SpreadSeeds(Solver& solver, Tile& tile, float key);

// Offers each corner node to the three tiles that meet there, if the lines on both its sides have
// `changed`. The straight steps from it must have been offered already.
void SpreadCorners(Solver& solver, Tile& tile, const std::array<bool, 4>& changed);

}  // namespace flownav::internal
