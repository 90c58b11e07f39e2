// The map and the obstacles are hashed as sums over their entries, which their tables remember, so
// only what was edited is looked at again. The agents are hashed afresh, since a tick moves them.
#include <hwy/base.h>

#include <cstdint>

#include "nav/state/chunk_codec.h"
#include "nav/state/hasher.h"
#include "nav/state/save.h"
#include "nav/state/sections.h"
#include "nav/state/slot_codec.h"

namespace flownav::internal {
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
HWY_FLATTEN uint64_t HashAgents(const CrowdState& crowd, const OrderState& orders) {
  Hasher hash;
  hash.Put(crowd);
  hash.Put(orders);
  return hash.Finish();
}

}  // namespace

uint64_t HashState(const StateView& state) {
  Hasher hash;
  hash.Put(state.profiles.geometry());
  hash.Put(state.profiles.views());
  hash.Put(HashLayers(state.profiles));
  HashSlots(state.obstacles, hash,
            [](const PlacedObstacle& placed, Hasher& out) { out.Put(placed.obstacle); });
  HashSensors(state.sensors, hash);
  HashVision(state.vision, hash);
  HashLinks(state.links, state.rides, hash);
  hash.Put(state.attachments.digest);
  hash.Put(HashAgents(state.crowd, state.orders));
  return hash.Finish();
}

}  // namespace flownav::internal
