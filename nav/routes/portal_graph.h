// The sectors of one ground. They are a cache: each is built when a search first needs it, and
// forgotten where the profile is edited.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "flownav/executor.h"
#include "nav/fields/tile_pool.h"
#include "nav/fields/tile_table.h"
#include "nav/routes/sector.h"

namespace flownav::internal {

// Between calls to Sync, any number of threads may use a graph.
class PortalGraph {
 public:
  PortalGraph(Ground& ground, TilePool& pool);

  Ground& ground() const { return ground_; }
  TilePool& pool() const { return pool_; }

  // Catches up with the profile's edits.
  void Sync();
  // `place` is on the grid. The reference lasts until the next Sync.
  const Sector& At(SectorPlace place);
  // Ways across sectors, from one portal to another, are kept with them. The first of these appends
  // the corners after `corners.back()`, if that way is known. They are not for threads.
  bool RecallTrail(int level, Cell to, std::vector<Cell>& corners);
  void KeepTrail(int level, absl::Span<const Cell> corners);
  void BuildAll(Executor& executor);

 private:
  using SectorPtr = std::shared_ptr<const Sector>;

  // The weight of all its nodes and of the ring round them, if they are open and alike; or else 0.
  float PlainWeightOf(SectorPlace place);
  void CountBytes();

  Ground& ground_;
  TilePool& pool_;
  uint64_t revision_;

  std::mutex mutex_;
  std::vector<TileTable<SectorPtr>> levels_;
  std::array<SectorPtr, kSectorLevels> plain_;  // The latest plain sectors, which equal ones share.
  size_t sector_bytes_ = 0;                     // Of all but those.
};

}  // namespace flownav::internal
