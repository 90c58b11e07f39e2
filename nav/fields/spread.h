// The scalar path, in which seeds update their neighbours one at a time. It reaches the same fixed
// point as the sweeps, and is quicker where routes twist or little has changed.
#pragma once

#include "nav/fields/solver.h"

namespace flownav::internal {

// Spreads the seeds of a tile whose key was `key`. Those far above it stay queued, because routes
// through other tiles may well overtake them.
void SpreadSeeds(Solver& solver, Tile& tile, float key);

// Spreads all a tile's seeds and returns true, unless that comes to more than a few nodes.
bool SpreadIfFew(Solver& solver, Tile& tile);

// Offers the node in the corner that lies toward `toward` to the three tiles that meet there.
void SpreadCorner(Solver& solver, Tile& tile, Cell toward);

}  // namespace flownav::internal
