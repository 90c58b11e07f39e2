#include "nav/inspection.h"

#include <optional>

#include "nav/world.h"
#include "profiles/status_macros.h"

namespace flownav::internal {

void RecordTileWork(NavigationManager& world) { World::Of(world).cache.RecordWork(true); }

std::vector<TileWork> TakeTileWork(NavigationManager& world) {
  return World::Of(world).cache.TakeWork();
}

absl::StatusOr<uint64_t> RegionAt(NavigationManager& world, Vec2 point, Mover mover) {
  FLOWNAV_ASSIGN_OR_RETURN(Ground* const ground, World::Of(world).GroundOf(mover));
  const std::optional<Cell> node = ground->NodeAt(point);
  return node ? ground->regions().NumberOf(*node) : 0;
}

Chunk::Bits SeeThroughGround(NavigationManager& world, uint8_t profile, Cell chunk) {
  const ChunkPtr ground = World::Of(world).profiles.grid(profile).CombineLayers(chunk);
  Chunk::Bits bits = OrBlank(ground).blocked;
  for (int y = 0; y < kSide; ++y) bits[y] &= OrBlank(ground).see_through[y];
  return bits;
}

void ForEachPricedPatch(NavigationManager& world, uint8_t profile,
                        absl::FunctionRef<void(const PricedPatch&)> visit) {
  const Squads& squads = World::Of(world).tick.squads;
  squads.ForEach([&](uint32_t squad) {
    for (const std::optional<March>& march : squads.squad(squad).marches) {
      if (!march || march->profile != profile) continue;
      for (const PricedPatch& patch : march->prices) visit(patch);
    }
  });
}

absl::Status CheckObstacle(NavigationManager& world, const Obstacle& obstacle) {
  return World::Of(world).obstacles.Prepare(obstacle).status();
}

size_t CountSensors(NavigationManager& world) {
  return World::Of(world).sensor_set.state().sensors.count;
}

bool HasSensor(NavigationManager& world, SensorId id) {
  return World::Of(world).sensor_set.state().sensors.Find(id.value) != nullptr;
}

}  // namespace flownav::internal
