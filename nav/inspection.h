// What the sandbox shows of a world's inner workings. All of it depends on history.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "flownav/navigation_manager.h"
#include "nav/fields/tile_work.h"

namespace flownav::internal {

// From then on, TakeTileWork gives the work since it was last called, by profile and in row order.
void RecordTileWork(NavigationManager& world);
std::vector<TileWork> TakeTileWork(NavigationManager& world);

// Equal for two points exactly when IsReachable is true for them, and 0 where there is no room.
// The numbers hold until the profile changes.
absl::StatusOr<uint64_t> RegionAt(NavigationManager& world, Vec2 point, Mover mover);

}  // namespace flownav::internal
