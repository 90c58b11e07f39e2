// The map and the obstacles are hashed as sums over their entries, which their tables remember, so
// only what was edited is looked at again. The agents are hashed afresh, since a tick moves them.
#include <cstdint>

#include "flownav/navigation_manager.h"
#include "nav/state/chunk_codec.h"
#include "nav/state/hasher.h"
#include "nav/world.h"

namespace flownav {
namespace internal {
namespace {

// Footprints and the combined layer follow from the obstacles.
uint64_t DigestManualLayer(Grid& grid) {
  // A wide wall or sea is one chunk over and over.
  const Chunk* latest = nullptr;
  Cell latest_size;
  Hasher latest_hash;
  return grid.state().slots.Digest([&](uint32_t index, const Grid::Slot& slot) -> uint64_t {
    if (!slot.manual) return 0;
    const CellRect cells = grid.CellsOn(FromMortonIndex(index));
    if (slot.manual.get() != latest || Cell{cells.columns, cells.rows} != latest_size) {
      latest = slot.manual.get();
      latest_size = {cells.columns, cells.rows};
      latest_hash = {};
      PutChunk(*latest, cells, latest_hash);
    }
    Hasher hash = latest_hash;
    hash.Put(index);
    return hash.Finish();
  });
}

uint64_t HashObstacleSlot(uint32_t index, const ObstacleSet::Slot& slot) {
  if (!slot.placed && slot.generation == 0 && slot.next_free == kNoSlot) return 0;
  Hasher hash;
  hash.Put(index);
  hash.Put(slot.generation);
  hash.Put(slot.next_free);
  if (slot.placed) hash.Put(slot.placed->obstacle);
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
  for (int profile = 0; profile < kMaxProfiles; ++profile) {
    // One that was never named is the same as one that is all open.
    hash.Put(world.profiles.Exists(profile) ? DigestManualLayer(world.profiles.grid(profile)) : 0);
  }
  ObstacleSet::State& obstacles = world.obstacles.state();
  hash.Put(obstacles.used);
  hash.Put(obstacles.first_free);
  hash.Put(obstacles.slots.Digest(HashObstacleSlot));
  hash.Put(HashCrowd(world.crowd.state()));
  return hash.Finish();
}

}  // namespace
}  // namespace internal

uint64_t NavigationManager::StateHash() { return internal::HashWorld(*world_); }

}  // namespace flownav
