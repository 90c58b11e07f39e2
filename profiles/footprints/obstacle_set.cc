#include "profiles/footprints/obstacle_set.h"

#include <algorithm>
#include <bit>
#include <bitset>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "flownav/limits.h"
#include "profiles/footprints/check_shape.h"
#include "profiles/footprints/pieces.h"
#include "profiles/footprints/rasterise.h"
#include "profiles/footprints/shape_work.h"
#include "profiles/grid/checks.h"
#include "profiles/prefetch.h"

namespace flownav::internal {

namespace {

const Vec2* PointsOf(const Shape& shape) {
  if (const auto* polygon = std::get_if<Polygon>(&shape)) return polygon->points.data();
  const auto* line = std::get_if<Polyline>(&shape);
  return line != nullptr ? line->points.data() : nullptr;
}

absl::StatusOr<PlacedPtr> CheckAndPlace(const GridGeometry& grid, const Obstacle& obstacle,
                                        bool limited) {
  FLOWNAV_RETURN_IF_ERROR(CheckPlacedShape("the obstacle", obstacle.shape, obstacle.position,
                                           obstacle.rotation, obstacle.offset));
  if (obstacle.terrain_cost) {
    FLOWNAV_RETURN_IF_ERROR(CheckCost("terrain_cost", *obstacle.terrain_cost));
  }
  FLOWNAV_RETURN_IF_ERROR(CheckNotNegative("breach_cost", obstacle.breach_cost.value_or(0)));
  auto placed = std::make_shared<PlacedObstacle>();
  placed->frame = Frame::At(obstacle.position, obstacle.rotation, obstacle.offset);
  if (limited && obstacle.active) {
    FLOWNAV_RETURN_IF_ERROR(CheckShapeRows(grid, obstacle.shape, placed->frame));
  }
  placed->obstacle = obstacle;
  placed->bounds = ExtentOf(obstacle.shape, placed->frame).Outward();
  placed->footprint = {obstacle.active ? Rasterise(grid, obstacle.shape, placed->frame) : CellSet(),
                       obstacle.terrain_cost.value_or(kNoCost), obstacle.deck,
                       obstacle.groups.membership, obstacle.breach_cost};
  return PlacedPtr(std::move(placed));
}

}  // namespace

uint32_t DigestOfBox(Box box, float salt) {
  uint32_t digest = 1 + std::bit_cast<uint32_t>(salt);
  for (const float edge : {box.low.x, box.low.y, box.high.x, box.high.y}) {
    digest = std::rotl((digest ^ std::bit_cast<uint32_t>(edge)) * 0x9e3779b1, 15);
  }
  return digest;
}

bool PlacedObstacle::Marks(uint8_t profile) const {
  const std::vector<uint8_t>& named = obstacle.profiles;
  return named.empty() ? profile == 0 : std::count(named.begin(), named.end(), profile) > 0;
}

absl::StatusOr<PlacedPtr> Place(const GridGeometry& grid, const Obstacle& obstacle) {
  return CheckAndPlace(grid, obstacle, true);
}

absl::StatusOr<PlacedPtr> PlaceSaved(const GridGeometry& grid, const Obstacle& obstacle) {
  return CheckAndPlace(grid, obstacle, false);
}

bool IsShownOn(const PlacedObstacle& placed, uint8_t profile, const Profiles& profiles) {
  while (!placed.Marks(profile)) {
    const std::optional<ProfileView> view = profiles.ViewOf(profile);
    if (!view || (view->without & placed.obstacle.groups.membership) != 0) return false;
    profile = view->base;
  }
  return true;
}

absl::StatusOr<PlacedPtr> ObstacleSet::Prepare(const Obstacle& obstacle) const {
  FLOWNAV_ASSIGN_OR_RETURN(PlacedPtr placed, Place(geometry(), obstacle));
  FLOWNAV_RETURN_IF_ERROR(
      CheckMarkedChunks("the obstacle", CountChunks(placed->footprint.cells.bounds()),
                        [&](uint8_t profile) { return IsShownOn(*placed, profile, profiles_); }));
  return placed;
}

absl::StatusOr<ObstacleId> ObstacleSet::Add(const Obstacle& obstacle) {
  if (state_.count == kMaxObstacles) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the world is at its limit of ", kMaxObstacles, " obstacles"));
  }
  FLOWNAV_ASSIGN_OR_RETURN(const PlacedPtr placed, Prepare(obstacle));
  const uint32_t slot = state_.Add(placed);
  Apply({{slot, nullptr, placed}});
  return ObstacleId{state_.IdOf(slot)};
}

absl::Status ObstacleSet::Update(ObstacleId id, const Obstacle& obstacle) {
  // In a large world a move waits on a chain of loads for the obstacle, one for the index and one
  // for the cells. It is mostly a short one, so the new place serves to start all three together.
  const Cell cell = profiles_.geometry().CellAt(obstacle.position).value_or(Cell{});
  const Box near{profiles_.geometry().CenterOf(cell), profiles_.geometry().CenterOf(cell)};
  const Grid& grid = profiles_.grid(obstacle.profiles.empty() ? 0 : obstacle.profiles[0]);
  const Cell chunk = ChunkOf(cell);
  index_.Prefetch(near, false);
  PrefetchMemory(grid.SlotAt(chunk));
  FLOWNAV_RETURN_IF_ERROR(CheckLive(id));
  PrefetchMemory(*Find(id));
  index_.Prefetch(near, true);
  grid.Prefetch(chunk);

  FLOWNAV_ASSIGN_OR_RETURN(const PlacedPtr placed, Prepare(obstacle));
  Apply({{SlotOf(id.value), state_.Replace(SlotOf(id.value), placed), placed}});
  return absl::OkStatus();
}

absl::Status ObstacleSet::Remove(ObstacleId id) {
  FLOWNAV_RETURN_IF_ERROR(CheckLive(id));
  Apply({{SlotOf(id.value), state_.Free(SlotOf(id.value)), nullptr}});
  return absl::OkStatus();
}

int ObstacleSet::RemoveScene(std::string_view scene) {
  std::vector<Change> changes;
  state_.ForEach([&](uint32_t slot) {
    if (state_.At(slot)->obstacle.scene != scene) return;
    changes.push_back({slot, state_.Free(slot), nullptr});
  });
  Apply(changes);
  return static_cast<int>(changes.size());
}

const PlacedPtr& ObstacleSet::FindActive(ObstacleId id) const {
  const PlacedPtr& placed = Find(id);
  return placed && placed->obstacle.active ? placed : state_.At(kNoSlot);
}

absl::Status ObstacleSet::CheckLive(ObstacleId id) const {
  return Find(id) ? absl::OkStatus() : StaleIdError("obstacle", id.value);
}

std::optional<absl::Span<const ObstacleSet::Logged>> ObstacleSet::ChangesSince(
    uint64_t revision) const {
  if (revision < log_start_) return std::nullopt;
  const auto first = std::ranges::upper_bound(log_, revision, {}, &Logged::revision);
  return absl::MakeSpan(log_).subspan(first - log_.begin());
}

void ObstacleSet::Restore(const State& state) { Reindex(TakeState(state)); }
void ObstacleSet::Adopt(const State& state) { Apply(TakeState(state)); }

std::vector<ObstacleSet::Change> ObstacleSet::TakeState(const State& state) {
  std::vector<Change> changes;
  state_.ForEachDifferent(state, [&](uint32_t slot) {
    changes.push_back({slot, state_.At(slot), state.At(slot)});
  });
  state_ = state;
  return changes;
}

void ObstacleSet::Apply(absl::Span<const Change> changes) {
  Reindex(changes);
  std::map<uint8_t, std::array<std::vector<FootprintPtr>, 2>> by_profile;
  const auto collect = [&](const PlacedPtr& placed, int side) {
    if (!placed) return;
    if (placed->obstacle.profiles.empty()) by_profile[0][side].push_back(FootprintOf(placed));
    std::bitset<kMaxProfiles> seen;
    for (const uint8_t profile : placed->obstacle.profiles) {
      if (!seen[profile]) by_profile[profile][side].push_back(FootprintOf(placed));
      seen.set(profile);
    }
  };
  for (const Change& change : changes) {
    collect(change.before, 0);
    collect(change.after, 1);
  }
  for (const auto& [profile, sides] : by_profile) {
    profiles_.grid(profile).ReplaceFootprints(sides[0], sides[1]);
  }
  // Only now, as one of these profiles may show another.
  for (const auto& [profile, sides] : by_profile) profiles_.grid(profile).Commit();
}

void ObstacleSet::Reindex(absl::Span<const Change> changes) {
  ++revision_;
  constexpr size_t kMostLogged = 4096;
  if (log_.size() + changes.size() > kMostLogged) {
    log_.clear();
    log_start_ = revision_;
  } else {
    for (const Change& change : changes) log_.push_back({revision_, change.slot});
  }
  const auto is_active = [](const PlacedPtr& placed) { return placed && placed->obstacle.active; };
  const auto entry_of = [&](uint32_t slot, const PlacedObstacle& placed) {
    const Obstacle& obstacle = placed.obstacle;
    return Entry{placed.bounds,
                 &placed,
                 PointsOf(obstacle.shape),
                 slot,
                 state_.slots[slot].generation,
                 obstacle.solid() && obstacle.blocks_sight,
                 obstacle.solid() && obstacle.blocks_bullets};
  };
  const auto count_breachable = [&](const PlacedPtr& placed, int times) {
    if (!is_active(placed) || !placed->obstacle.breach_cost) return;
    breachable_ += times;
    breach_digest_ += times * DigestOfBox(placed->bounds, *placed->obstacle.breach_cost);
  };
  std::vector<Entry> gone;
  for (const Change& change : changes) {
    count_breachable(change.before, -1);
    count_breachable(change.after, 1);
    if (is_active(change.before)) gone.push_back(entry_of(change.slot, *change.before));
  }
  index_.Remove(gone);
  for (const Change& change : changes) {
    if (is_active(change.after)) index_.Add(entry_of(change.slot, *change.after));
  }
}

}  // namespace flownav::internal
