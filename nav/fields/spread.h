// The scalar path: seeds tell their neighbours one by one. It reaches the same fixed point as the
// sweeps, and is quicker where routes twist or little has changed.
#pragma once

#include "nav/fields/solver.h"

namespace flownav::internal {

// Spreads a tile's seeds and returns true. If that comes to more than `limit` nodes, it leaves the
// rest as seeds and returns false.
bool SpreadSeeds(Solver& solver, Tile& tile, unsigned limit);

// Offers the node in the corner that lies toward `toward` to the three tiles that meet there.
void SpreadCorner(Solver& solver, Tile& tile, Cell toward);

}  // namespace flownav::internal
