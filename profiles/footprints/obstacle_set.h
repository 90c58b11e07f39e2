// The obstacles of a world, and their footprints on its profiles.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "flownav/ids.h"
#include "flownav/obstacle.h"
#include "profiles/grid/cow_table.h"
#include "profiles/grid/profiles.h"
#include "profiles/grid/slot_ids.h"

namespace flownav::internal {

// An obstacle as it stands. An update makes a new one, so a changed pointer means a changed
// obstacle.
struct PlacedObstacle {
  Obstacle obstacle;
  Footprint footprint;

  bool Marks(uint8_t profile) const;
};
using PlacedPtr = std::shared_ptr<const PlacedObstacle>;

// Checks and rasterises an obstacle.
absl::StatusOr<PlacedPtr> Place(const GridGeometry& grid, const Obstacle& obstacle);
inline FootprintPtr FootprintOf(const PlacedPtr& placed) { return {placed, &placed->footprint}; }

class ObstacleSet {
 public:
  struct Slot {
    PlacedPtr placed;  // Null in a free slot.
    uint32_t generation = 0;
    uint32_t next_free = kNoSlot;
  };
  // Everything that a snapshot keeps. It decides the ids to come, too.
  struct State {
    CowTable<Slot> slots;
    uint32_t used = 0;  // Slots from here on were never handed out.
    uint32_t first_free = kNoSlot;
  };

  explicit ObstacleSet(Profiles& profiles) : profiles_(profiles) {}

  absl::StatusOr<ObstacleId> Add(const Obstacle& obstacle);
  absl::Status Update(ObstacleId id, const Obstacle& obstacle);
  absl::Status Remove(ObstacleId id);
  absl::StatusOr<int> RemoveScene(std::string_view scene);

  // Null for a stale id.
  const PlacedPtr& Find(ObstacleId id) const;
  absl::Status CheckLive(ObstacleId id) const;
  std::vector<ObstacleId> List() const;

  // Rises with every change.
  uint64_t revision() const { return revision_; }

  State& state() { return state_; }
  // Takes the obstacles of `state`. The profiles must be restored from the same moment.
  void Restore(const State& state);
  // Takes the obstacles of `state` into an empty set, and marks the profiles with them.
  void Adopt(const State& state);

 private:
  PlacedPtr Free(uint32_t slot);
  void Replace(absl::Span<const PlacedPtr> removed, absl::Span<const PlacedPtr> added);

  Profiles& profiles_;
  State state_;
  uint64_t revision_ = 0;
};

}  // namespace flownav::internal
