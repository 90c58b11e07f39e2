// Obstacles are saved slot by slot, with the order in which free slots will be used again, so that
// a loaded world hands out the same ids as the one that was saved.
#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "nav/state/sections.h"

namespace flownav::internal {
namespace {

PlacedPtr TakePlaced(SaveReading& reading, uint32_t slot, Decoder& in) {
  const auto obstacle = in.Take<std::optional<Obstacle>>();
  if (!obstacle || !in.ok()) return nullptr;
  absl::StatusOr<PlacedPtr> placed = Place(reading.grid, *obstacle);
  if (!placed.ok()) {
    in.Fail(absl::StrFormat("slot %d: %s", slot, placed.status().message()));
    return nullptr;
  }
  reading.bill.AddObstacle(**placed);
  in.Check(reading.bill.CheckCoveredBy(reading.save_bytes));
  return *std::move(placed);
}

// `unlisted` marks the empty slots, each of which must be on the list once.
void TakeFreeList(std::vector<bool> unlisted, ObstacleSet::State& state, Decoder& in) {
  uint32_t* link = &state.first_free;
  for (const uint32_t slot : in.Take<std::vector<uint32_t>>()) {
    if (slot >= unlisted.size() || !unlisted[slot]) {
      return in.Fail(absl::StrFormat("slot %d is listed as free twice, or is not free", slot));
    }
    unlisted[slot] = false;
    *link = slot;
    link = &state.slots.Edit(slot).next_free;
  }
  if (std::find(unlisted.begin(), unlisted.end(), true) != unlisted.end()) {
    in.Fail("an empty slot is not listed as free");
  }
}

}  // namespace

void PutObstacles(const ObstacleSet::State& obstacles, GroundBill& bill, Writer& out) {
  out.Count(obstacles.used);
  for (uint32_t index = 0; index < obstacles.used; ++index) {
    const ObstacleSet::Slot& slot = obstacles.slots[index];
    out.Put(slot.generation);
    out.Put(slot.placed != nullptr);
    if (!slot.placed) continue;
    out.Put(slot.placed->obstacle);
    bill.AddObstacle(*slot.placed);
  }
  std::vector<uint32_t> free;
  for (uint32_t at = obstacles.first_free; at != kNoSlot; at = obstacles.slots[at].next_free) {
    free.push_back(at);
  }
  out.Put(free);
}

ObstacleSet::State TakeObstacles(SaveReading& reading, Decoder& in) {
  ObstacleSet::State state;
  state.used = static_cast<uint32_t>(in.Count("the number of obstacles", kMaxObstacles));
  std::vector<bool> empty;
  for (uint32_t index = 0; index < state.used && in.ok(); ++index) {
    ObstacleSet::Slot& slot = state.slots.Edit(index);
    in.Get(slot.generation);
    slot.placed = TakePlaced(reading, index, in);
    empty.push_back(!slot.placed);
  }
  TakeFreeList(std::move(empty), state, in);
  return state;
}

}  // namespace flownav::internal
