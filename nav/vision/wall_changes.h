// Where cells and obstacles have changed, so that only the views there are cast again.
#pragma once

#include <cstdint>
#include <map>

#include "profiles/footprints/obstacle_set.h"
#include "profiles/hash_tables.h"

namespace flownav::internal {

// Like any cache, it only says where to look.
class WallChanges {
 public:
  explicit WallChanges(const ObstacleSet& obstacles) : obstacles_(obstacles) {}

  // Starts to follow a profile, unless it already does.
  void Follow(uint8_t profile) { revisions_.try_emplace(profile, RevisionOf(profile)); }
  // Follows no profile, and lets go of the obstacles.
  void Stop();

  // Takes all that has changed since the last call, and returns whether there is any.
  bool Collect();
  // Whether any of that may lie among `cells`.
  bool Touch(CellRect cells) const;

 private:
  uint64_t RevisionOf(uint8_t profile) const;
  void CollectObstacles();
  void Add(CellRect cells);

  const ObstacleSet& obstacles_;
  std::map<uint8_t, uint64_t> revisions_;  // By profile.
  uint64_t obstacle_revision_ = 0;
  ObstacleSet::State known_;  // Shares all that is unchanged with the present obstacles.

  bool everywhere_ = false;
  CellRect hull_;
  HashMap<uint32_t, CellRect> by_chunk_;  // The hull of the changes in each, by its KeyOf.
};

}  // namespace flownav::internal
