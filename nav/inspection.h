// What the sandbox shows of a world's inner workings, all of which depends on history; and a check
// for the parts that add many obstacles at once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "flownav/navigation_manager.h"
#include "nav/fields/tile_work.h"
#include "nav/routes/prices.h"

namespace flownav::internal {

// From then on, TakeTileWork gives the work since it was last called, by profile and in row order.
void RecordTileWork(NavigationManager& world);
std::vector<TileWork> TakeTileWork(NavigationManager& world);

// Equal for two points exactly when IsReachable is true for them, and 0 where there is no room.
// The numbers hold until the profile changes.
absl::StatusOr<uint64_t> RegionAt(NavigationManager& world, Vec2 point, Mover mover);

// A bit for each cell of a chunk that its ground blocks, but that is see-through, as water is.
std::array<uint32_t, kChunkSide> SeeThroughGround(NavigationManager& world, uint8_t profile,
                                                  Cell chunk);

// Visits the traffic prices of every march on a profile. Those of several may overlap.
void ForEachPricedPatch(NavigationManager& world, uint8_t profile,
                        absl::FunctionRef<void(const PricedPatch&)> visit);

// The error that AddObstacle would give for the obstacle itself, so that none is added if one
// fails.
absl::Status CheckObstacle(NavigationManager& world, const Obstacle& obstacle);
// These two copy nothing.
size_t CountSensors(NavigationManager& world);
bool HasSensor(NavigationManager& world, SensorId id);

}  // namespace flownav::internal
