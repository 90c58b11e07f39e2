// The queries about lines, and about where obstacles are.
#include <algorithm>
#include <cmath>
#include <optional>

#include "flownav/queries.h"
#include "nav/fields/line.h"
#include "nav/world.h"
#include "profiles/footprints/check_shape.h"
#include "profiles/footprints/sight.h"
#include "profiles/grid/checks.h"

namespace flownav {
namespace internal {
namespace {

// The first solid obstacle that a profile shows over any of `cells`.
uint32_t FirstObstacleOver(const World& world, uint8_t profile, CellRect cells) {
  uint32_t first = kNoSlot;
  const Box near = BoundsOfCells(world.profiles.geometry(), Grown(cells, 1));
  world.obstacles.index().ForEachTouching(near, [&](const ObstacleSet::Entry& entry) {
    const Footprint& footprint = entry.placed->footprint;
    if (entry.slot > first || !footprint.solid() ||
        !IsShownOn(*entry.placed, profile, world.profiles))
      return;
    footprint.cells.ForEachSpan(cells, [&](RowSpan) { first = entry.slot; });
  });
  return first;
}

// A route starts from the nearest node that has room, so an end of a line is moved onto that node.
GridPoint OnItsNode(Ground& ground, Vec2 point) {
  const GridPoint at = ground.ToNodes(point);
  const std::optional<Cell> node = ground.NodeAt(point);
  if (!node) return at;
  constexpr double kJustShort = 1 - 0x1p-30;
  return {std::clamp<double>(at.x, node->x, node->x + kJustShort),
          std::clamp<double>(at.y, node->y, node->y + kJustShort)};
}

// The line that is walked, in the world's coordinates.
Segment MovedLine(Ground& ground, const Ray& ray) {
  const auto moved = [&](Vec2 point) {
    const GridPoint at = ground.ToNodes(point);
    const GridPoint on = OnItsNode(ground, point);
    return Widen(point) + Vec2d{on.x - at.x, on.y - at.y} * ground.geometry().cell_size;
  };
  return Segment::Joining(moved(ray.from), moved(ray.to));
}

// A line stops on a border, which may belong to the wall. This is a hair before it.
// Rounding to floats moves the point off the line, so the way to it is walked again.
Vec2 LastRoomOn(Ground& ground, const Ray& ray, GridPoint start, double share) {
  const Segment line = MovedLine(ground, ray);
  const double hair =
      (line.At(share).Length() + ground.geometry().cell_size) * 0x1p-23 / line.way.Length();
  for (double back = 0; back < share; back = std::max(hair, 4 * back)) {
    const Vec2 point = Narrow(line.At(share - back));
    if (ground.NodeAt(point) && !FindLineStop(ground, start, OnItsNode(ground, point)))
      return point;
  }
  return ray.from;
}

absl::StatusOr<std::optional<RayHit>> CastAtCells(World& world, const Ray& ray, WantedHit wanted) {
  FLOWNAV_ASSIGN_OR_RETURN(Ground* const found, world.GroundOf(ray.mover));
  Ground& ground = *found;
  const GridPoint start = OnItsNode(ground, ray.from);
  const std::optional<LineStop> stop = FindLineStop(ground, start, OnItsNode(ground, ray.to));
  if (!stop) return std::nullopt;
  // Moving its ends can turn a line a little, so the wall's normal may not face the caller's ray.
  const Vec2d normal{-1.0 * stop->move.x, -1.0 * stop->move.y};
  const bool faces = normal.Dot(Widen(ray.to) - Widen(ray.from)) <= 0;
  RayHit hit = HitOf(ray, {stop->share, faces ? normal : Vec2d{}});
  if (wanted == WantedHit::kAny) return hit;
  hit.point = LastRoomOn(ground, ray, start, stop->share);
  hit.distance = Narrow((Widen(hit.point) - Widen(ray.from)).Length());
  uint32_t slot = kNoSlot;
  for (const Cell node : stop->blocked) {
    slot = std::min(
        slot, FirstObstacleOver(world, ray.mover.profile, ground.size().CellsUnder(RectOf(node))));
  }
  if (slot == kNoSlot) return hit;
  hit.obstacle = {world.obstacles.state().IdOf(slot)};
  hit.user = world.obstacles.state().At(slot)->obstacle.user;
  return hit;
}

absl::StatusOr<std::optional<RayHit>> CastRay(World& world, const Ray& ray, WantedHit wanted) {
  FLOWNAV_RETURN_IF_ERROR(CheckFinite("from", ray.from));
  FLOWNAV_RETURN_IF_ERROR(CheckFinite("to", ray.to));
  switch (ray.purpose) {
    case LinePurpose::kSight:
    case LinePurpose::kBullets:
      return CastSightOrShot(world.obstacles, ray, wanted);
    case LinePurpose::kMovement:
      return CastAtCells(world, ray, wanted);
  }
  return absl::InvalidArgumentError("purpose is none of kSight, kBullets and kMovement");
}

ObstacleSummary Summarise(const ObstacleSet::State& obstacles, uint32_t slot) {
  const PlacedObstacle& placed = *obstacles.At(slot);
  const Obstacle& obstacle = placed.obstacle;
  return {.id = {obstacles.IdOf(slot)},
          .bounds = placed.bounds,
          .solid = obstacle.solid(),
          .deck = obstacle.deck,
          .blocks_sight = obstacle.solid() && obstacle.blocks_sight,
          .blocks_bullets = obstacle.solid() && obstacle.blocks_bullets,
          .groups = obstacle.groups,
          .user = obstacle.user};
}

}  // namespace
}  // namespace internal

absl::StatusOr<bool> Queries::IsLineClear(const Ray& ray) {
  FLOWNAV_ASSIGN_OR_RETURN(const auto hit,
                           internal::CastRay(world_, ray, internal::WantedHit::kAny));
  return !hit.has_value();
}

absl::StatusOr<std::optional<RayHit>> Queries::Raycast(const Ray& ray) {
  return internal::CastRay(world_, ray, internal::WantedHit::kFirst);
}

void Queries::LiveObstacles(std::vector<ObstacleSummary>& found) const {
  const internal::ObstacleSet::State& obstacles = world_.obstacles.state();
  found.clear();
  obstacles.ForEach([&](uint32_t slot) {
    if (obstacles.At(slot)->obstacle.active) found.push_back(internal::Summarise(obstacles, slot));
  });
}

absl::Status Queries::ObstaclesIn(Box box, std::vector<ObstacleSummary>& found,
                                  CollisionGroups groups) const {
  FLOWNAV_RETURN_IF_ERROR(internal::CheckBox(box));
  box = internal::Ordered(box);
  found.clear();
  world_.obstacles.index().ForEachTouching(box, [&](const internal::ObstacleSet::Entry& entry) {
    if (!Interact(groups, entry.placed->obstacle.groups)) return;
    found.push_back(internal::Summarise(world_.obstacles.state(), entry.slot));
  });
  std::ranges::sort(found, {},
                    [](const ObstacleSummary& one) { return internal::SlotOf(one.id.value); });
  return absl::OkStatus();
}

std::vector<ObstacleSummary> Queries::LiveObstacles() const {
  std::vector<ObstacleSummary> found;
  LiveObstacles(found);
  return found;
}

absl::StatusOr<std::vector<ObstacleSummary>> Queries::ObstaclesIn(Box box,
                                                                  CollisionGroups groups) const {
  std::vector<ObstacleSummary> found;
  FLOWNAV_RETURN_IF_ERROR(ObstaclesIn(box, found, groups));
  return found;
}

}  // namespace flownav
