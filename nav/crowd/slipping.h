// Friends who pass through each other, as the last resort of a mover that is stuck.
//
// Backing off fails in a dead end, and among units of other sizes in a maze. Where two cannot pass
// at all, a stuck mover then slips through those who bar its way. Those who go the same way still
// queue, and enemies always block.
#pragma once

#include "nav/crowd/body.h"
#include "profiles/grid/grid.h"

namespace flownav::internal {

// For Intent::slips_over: the greatest radius that a disc at `at` has room to pass. It is above 0.
float RoomToPass(const Grid& grid, Cell at, float radius);

bool SlipsPast(const Body& mover, const Body& other);

}  // namespace flownav::internal
