// Places with room for a unit near a point, to unload or to spawn.
#pragma once

#include <cstddef>
#include <vector>

#include "nav/crowd/roster.h"
#include "nav/fields/field_cache.h"

namespace flownav::internal {

// As Agents::FreeSpots, for checked arguments.
std::vector<Vec2> FindFreeSpots(const Roster& roster, FieldCache& cache, Vec2 position,
                                float radius, size_t count, uint8_t profile);

}  // namespace flownav::internal
