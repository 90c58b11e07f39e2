// Rays against the cells that stop sight and bullets.
#pragma once

#include "profiles/footprints/probes.h"
#include "profiles/grid/grid.h"

namespace flownav::internal {

enum class WantedHit { kFirst, kAny };

// The first point of a finite `ray` that is in an opaque cell or on its edge, or with kAny some
// such point. There are no such cells off the grid.
Impact ImpactOnCells(const Grid& grid, const Segment& ray, WantedHit wanted);

}  // namespace flownav::internal
