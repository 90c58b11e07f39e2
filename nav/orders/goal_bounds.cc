#include "nav/orders/goal_bounds.h"

#include <algorithm>
#include <variant>

#include "nav/fields/bearing.h"

namespace flownav::internal {

std::optional<Vec2> PointOfGoal(const Squad& squad) {
  if (squad.order.target != AgentId{}) return squad.last_seen;
  const std::vector<GoalPart>& parts = squad.order.goal.parts();
  const auto* point = parts.size() == 1 ? std::get_if<GoalPoint>(&parts[0].place) : nullptr;
  return point != nullptr ? std::optional(point->position) : std::nullopt;
}

const PlacedObstacle* ObstacleOf(const Tick& tick, const GoalPart& part) {
  const auto* rim = std::get_if<GoalRim>(&part.place);
  return rim != nullptr ? tick.obstacles.FindActive(rim->obstacle).get() : nullptr;
}

CellRect BoundsOfGoal(const Tick& tick, const Squad& squad) {
  const GridGeometry& grid = tick.roster.grid();
  CellRect bounds;
  if (squad.order.target != AgentId{})
    bounds = BoundsOfPart({GoalPoint{squad.last_seen}}, nullptr, grid);
  for (const GoalPart& part : squad.order.goal.parts())
    bounds = Hull(bounds, BoundsOfPart(part, ObstacleOf(tick, part), grid));
  const std::optional<float>& range = squad.order.how.range;
  return range ? Grown(bounds, CellsAcross(double{*range} + squad.seen_radius, grid)) : bounds;
}

uint32_t DigestOfObstacles(const Tick& tick, const Squad& squad) {
  uint32_t digest = 0;
  if (const std::optional<LinePurpose> line = squad.order.how.needs_line) {
    const Box box = BoundsOfCells(tick.roster.grid(), Grown(BoundsOfGoal(tick, squad), 1));
    tick.obstacles.index().ForEachTouching(box, [&](const ObstacleSet::Entry& entry) {
      if (line == LinePurpose::kSight ? entry.blocks_sight : entry.blocks_bullets)
        digest += DigestOfBox(entry.bounds);
    });
  }
  for (const GoalPart& part : squad.order.goal.parts()) {
    if (const auto* rim = std::get_if<GoalRim>(&part.place)) {
      const PlacedPtr& placed = tick.obstacles.FindActive(rim->obstacle);
      digest += placed ? DigestOfBox(placed->bounds) : 0;
    } else if (const auto* point = std::get_if<GoalPoint>(&part.place)) {
      // Those that cover a point give it its stand-ins.
      tick.obstacles.index().ForEachTouching(
          {point->position, point->position},
          [&](const ObstacleSet::Entry& entry) { digest += DigestOfBox(entry.bounds); });
    }
  }
  return digest;
}

float DistanceTo(CellRect cells, Vec2 from) {
  const Vec2 low = ToVec({cells.x, cells.y});
  const Vec2 high = ToVec({EndX(cells), EndY(cells)});
  return Length(Vec2{std::clamp(from.x, low.x, high.x), std::clamp(from.y, low.y, high.y)} - from);
}

}  // namespace flownav::internal
