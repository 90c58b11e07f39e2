// The obstacles of a world, their footprints on its profiles, and the index that finds them by
// place.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "flownav/ids.h"
#include "flownav/obstacle.h"
#include "profiles/footprints/box_index.h"
#include "profiles/footprints/plane.h"
#include "profiles/grid/profiles.h"
#include "profiles/grid/slot_table.h"

namespace flownav::internal {

// An obstacle as it stands.
struct PlacedObstacle {
  Frame frame;
  Obstacle obstacle;
  Box bounds;
  Footprint footprint;  // With no cells while it is inactive.

  bool Marks(uint8_t profile) const;
  Vec2 middle() const { return Narrow((Widen(bounds.low) + Widen(bounds.high)) * 0.5); }
};
using PlacedPtr = std::shared_ptr<const PlacedObstacle>;

// Alike on every machine. Sums of these tell whether any obstacle of a set has moved.
uint32_t DigestOfBox(Box box, float salt = 0);

// Checks and rasterises an obstacle.
absl::StatusOr<PlacedPtr> Place(const GridGeometry& grid, const Obstacle& obstacle);
// The same without the limit of kMaxShapeRows, which the worlds of release 0.1.0 did not have.
absl::StatusOr<PlacedPtr> PlaceSaved(const GridGeometry& grid, const Obstacle& obstacle);
inline FootprintPtr FootprintOf(const PlacedPtr& placed) { return {placed, &placed->footprint}; }
// Whether its footprint is on a profile, or on one that the profile shows with it.
bool IsShownOn(const PlacedObstacle& placed, uint8_t profile, const Profiles& profiles);

class ObstacleSet {
 public:
  using State = SlotTable<PlacedObstacle>;  // Everything that a snapshot keeps.

  // An active obstacle, with all that a ray needs to pass it by, or to fetch its shape in one go.
  struct Entry {
    Box bounds;
    const PlacedObstacle* placed;
    const Vec2* points;  // Of a polygon or a polyline.
    uint32_t slot;
    uint32_t generation;
    bool blocks_sight;
    bool blocks_bullets;
  };

  struct Logged {
    uint64_t revision;
    uint32_t slot;
  };

  explicit ObstacleSet(Profiles& profiles) : profiles_(profiles), index_(profiles.geometry()) {}

  const GridGeometry& geometry() const { return profiles_.geometry(); }
  const Profiles& profiles() const { return profiles_; }

  // What Add or Update would make of an obstacle, or why they would refuse it.
  absl::StatusOr<PlacedPtr> Prepare(const Obstacle& obstacle) const;
  absl::StatusOr<ObstacleId> Add(const Obstacle& obstacle);
  absl::Status Update(ObstacleId id, const Obstacle& obstacle);
  absl::Status Remove(ObstacleId id);
  int RemoveScene(std::string_view scene);

  // Null for a stale id.
  const PlacedPtr& Find(ObstacleId id) const { return state_.Find(id.value); }
  // Null for an inactive obstacle too.
  const PlacedPtr& FindActive(ObstacleId id) const;
  absl::Status CheckLive(ObstacleId id) const;
  const BoxIndex<Entry>& index() const { return index_; }

  // Changes with the place or the cost of any that has a breach cost, and is 0 only with none.
  uint32_t breach_digest() const { return breachable_ > 0 ? breach_digest_ | 1 : 0; }
  // Rises with every change.
  uint64_t revision() const { return revision_; }
  // The slots that have changed after `revision`, unless that was too long ago.
  std::optional<absl::Span<const Logged>> ChangesSince(uint64_t revision) const;
  // A view can show other obstacles over the very same cells, and stand-ins for goals go by those.
  void NoteChangeOfView() { ++revision_; }

  State& state() { return state_; }
  const State& state() const { return state_; }
  // Takes the obstacles of `state`. The profiles must be restored from the same moment.
  void Restore(const State& state);
  // Takes the obstacles of `state` into an empty set, and marks the profiles with them.
  void Adopt(const State& state);

 private:
  // What one slot held and holds. Either may be null.
  struct Change {
    uint32_t slot;
    PlacedPtr before;
    PlacedPtr after;
  };

  std::vector<Change> TakeState(const State& state);
  void Apply(absl::Span<const Change> changes);
  void Reindex(absl::Span<const Change> changes);

  Profiles& profiles_;
  State state_;
  BoxIndex<Entry> index_;
  int breachable_ = 0;
  uint32_t breach_digest_ = 0;
  uint64_t revision_ = 0;
  std::vector<Logged> log_;  // Every change after revision `log_start_`.
  uint64_t log_start_ = 0;
};

}  // namespace flownav::internal
