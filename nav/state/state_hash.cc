// The map and the obstacles are hashed as sums over their entries, which their tables remember, so
// only what was edited is looked at again. The agents are hashed afresh, since a tick moves them.
#include <cstdint>

#include "flownav/navigation_manager.h"
#include "nav/state/chunk_codec.h"
#include "nav/state/hasher.h"
#include "nav/state/sections.h"
#include "nav/state/slot_codec.h"
#include "nav/world.h"

namespace flownav {
namespace internal {
namespace {

uint64_t DigestLayer(const Grid& grid, Grid::Layer& layer) {
  // A wide wall or sea is one chunk over and over.
  const Chunk* latest = nullptr;
  Cell latest_size;
  Hasher latest_hash;
  return layer.Digest([&](uint32_t index, const ChunkPtr& chunk) -> uint64_t {
    if (!chunk) return 0;
    const CellRect cells = grid.CellsOn(FromMortonIndex(index));
    if (chunk.get() != latest || Cell{cells.columns, cells.rows} != latest_size) {
      latest = chunk.get();
      latest_size = {cells.columns, cells.rows};
      latest_hash = {};
      PutChunk(*latest, cells, latest_hash);
    }
    Hasher hash = latest_hash;
    hash.Put(index);
    return hash.Finish();
  });
}

// Footprints and the combined cells follow from the rest. A layer that was never named is the same
// as one that is all open.
uint64_t HashLayers(Profiles& profiles) {
  Hasher hash;
  for (int profile = 0; profile < kMaxProfiles; ++profile) {
    if (!profiles.Exists(profile)) continue;
    for (auto& [number, layer] : profiles.grid(profile).state().layers) {
      const uint64_t digest = DigestLayer(profiles.grid(profile), layer);
      if (digest == 0) continue;
      hash.Put(profile);
      hash.Put(number);
      hash.Put(digest);
    }
  }
  return hash.Finish();
}

// Flattened, so that the hash stays in a register from one member to the next.
[[gnu::flatten]] uint64_t HashCrowd(const CrowdState& crowd) {
  Hasher hash;
  hash.Put(crowd);
  return hash.Finish();
}

uint64_t HashWorld(World& world) {
  Hasher hash;
  hash.Put(world.profiles.geometry());
  hash.Put(world.profiles.views());
  hash.Put(HashLayers(world.profiles));
  HashSlots(world.obstacles.state(), hash,
            [](const PlacedObstacle& placed, Hasher& out) { out.Put(placed.obstacle); });
  HashSensors(world.crowd.sensors().state(), hash);
  hash.Put(world.attached.contents().digest);
  hash.Put(HashCrowd(world.crowd.state()));
  return hash.Finish();
}

}  // namespace
}  // namespace internal

uint64_t NavigationManager::StateHash() { return internal::HashWorld(*world_); }

}  // namespace flownav
