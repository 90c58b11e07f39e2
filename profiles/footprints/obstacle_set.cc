#include "profiles/footprints/obstacle_set.h"

#include <algorithm>
#include <bitset>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "flownav/limits.h"
#include "profiles/footprints/rasterise.h"
#include "profiles/grid/checks.h"

namespace flownav::internal {

bool PlacedObstacle::Marks(uint8_t profile) const {
  const std::vector<uint8_t>& named = obstacle.profiles;
  return named.empty() ? profile == 0 : std::count(named.begin(), named.end(), profile) > 0;
}

absl::StatusOr<PlacedPtr> Place(const GridGeometry& grid, const Obstacle& obstacle) {
  FLOWNAV_RETURN_IF_ERROR(CheckFinite("the obstacle's position", obstacle.position));
  FLOWNAV_RETURN_IF_ERROR(CheckShape(obstacle.shape));
  if (obstacle.terrain_cost) {
    FLOWNAV_RETURN_IF_ERROR(CheckCost("terrain_cost", *obstacle.terrain_cost));
  }
  return std::make_shared<const PlacedObstacle>(
      PlacedObstacle{obstacle,
                     {Rasterise(grid, obstacle.position, obstacle.shape),
                      obstacle.terrain_cost.value_or(kNoCost)}});
}

absl::StatusOr<ObstacleId> ObstacleSet::Add(const Obstacle& obstacle) {
  const bool reuse = state_.first_free != kNoSlot;
  if (!reuse && state_.used == kMaxObstacles) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the world is at its limit of ", kMaxObstacles, " obstacles"));
  }
  const absl::StatusOr<PlacedPtr> placed = Place(profiles_.geometry(), obstacle);
  if (!placed.ok()) return placed.status();

  const uint32_t index = reuse ? state_.first_free : state_.used++;
  Slot& slot = state_.slots.Edit(index);
  state_.first_free = std::exchange(slot.next_free, kNoSlot);
  slot.placed = *placed;
  Replace({}, {*placed});
  return ObstacleId{MakeId(index, slot.generation)};
}

absl::Status ObstacleSet::Update(ObstacleId id, const Obstacle& obstacle) {
  FLOWNAV_RETURN_IF_ERROR(CheckLive(id));
  const absl::StatusOr<PlacedPtr> placed = Place(profiles_.geometry(), obstacle);
  if (!placed.ok()) return placed.status();
  Replace({std::exchange(state_.slots.Edit(SlotOf(id.value)).placed, *placed)}, {*placed});
  return absl::OkStatus();
}

absl::Status ObstacleSet::Remove(ObstacleId id) {
  FLOWNAV_RETURN_IF_ERROR(CheckLive(id));
  Replace({Free(SlotOf(id.value))}, {});
  return absl::OkStatus();
}

absl::StatusOr<int> ObstacleSet::RemoveScene(std::string_view scene) {
  if (scene.empty()) return absl::InvalidArgumentError("the scene's name is empty");
  std::vector<PlacedPtr> removed;
  for (uint32_t index = 0; index < state_.used; ++index) {
    const PlacedPtr& placed = state_.slots[index].placed;
    if (placed && placed->obstacle.scene == scene) removed.push_back(Free(index));
  }
  Replace(removed, {});
  return static_cast<int>(removed.size());
}

const PlacedPtr& ObstacleSet::Find(ObstacleId id) const {
  const uint32_t index = SlotOf(id.value);
  const bool current = MakeId(index, state_.slots[index].generation) == id.value;
  return state_.slots[current ? index : kNoSlot].placed;
}

absl::Status ObstacleSet::CheckLive(ObstacleId id) const {
  if (Find(id)) return absl::OkStatus();
  return absl::NotFoundError(
      absl::StrCat("no obstacle has id ", id.value, ": it is stale, or was never added"));
}

std::vector<ObstacleId> ObstacleSet::List() const {
  std::vector<ObstacleId> ids;
  for (uint32_t index = 0; index < state_.used; ++index) {
    const Slot& slot = state_.slots[index];
    if (slot.placed) ids.push_back({MakeId(index, slot.generation)});
  }
  return ids;
}

void ObstacleSet::Restore(const State& state) {
  state_ = state;
  ++revision_;
}

void ObstacleSet::Adopt(const State& state) {
  state_ = state;
  std::vector<PlacedPtr> all;
  for (const ObstacleId id : List()) all.push_back(Find(id));
  Replace({}, all);
}

PlacedPtr ObstacleSet::Free(uint32_t slot) {
  Slot& freed = state_.slots.Edit(slot);
  ++freed.generation;
  freed.next_free = std::exchange(state_.first_free, slot);
  return std::exchange(freed.placed, nullptr);
}

void ObstacleSet::Replace(absl::Span<const PlacedPtr> removed, absl::Span<const PlacedPtr> added) {
  ++revision_;
  std::map<uint8_t, std::array<std::vector<FootprintPtr>, 2>> changes;
  const auto collect = [&](absl::Span<const PlacedPtr> obstacles, int side) {
    for (const PlacedPtr& placed : obstacles) {
      if (placed->obstacle.profiles.empty()) changes[0][side].push_back(FootprintOf(placed));
      std::bitset<kMaxProfiles> seen;
      for (const uint8_t profile : placed->obstacle.profiles) {
        if (!seen[profile]) changes[profile][side].push_back(FootprintOf(placed));
        seen.set(profile);
      }
    }
  };
  collect(removed, 0);
  collect(added, 1);
  for (const auto& [profile, change] : changes) {
    profiles_.grid(profile).ReplaceFootprints(change[0], change[1]);
  }
}

}  // namespace flownav::internal
