#include "nav/orders/goal_bounds.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <variant>

#include "profiles/footprints/pieces.h"

namespace flownav::internal {
namespace {

CellRect CellsOver(const GridGeometry& grid, Box box) {
  const auto cell_of = [&](Vec2 point) {
    const auto floor = [](double at) {
      return static_cast<int>(std::floor(std::clamp(at, -1e6, 1e6)));
    };
    const GridPoint at = ToGrid(grid, point);
    return RectOf({floor(at.x), floor(at.y)});
  };
  return Hull(cell_of(box.low), cell_of(box.high));
}

CellRect BoundsOfPart(const Tick& tick, const GoalPart& part) {
  const GridGeometry& grid = tick.roster.grid();
  if (const auto* point = std::get_if<GoalPoint>(&part.place)) {
    return CellsOver(grid, {point->position, point->position});
  }
  if (const auto* area = std::get_if<GoalArea>(&part.place)) {
    return CellsOver(grid, ExtentOf(area->shape, Frame::At(area->position)).Outward());
  }
  const auto* rim = std::get_if<GoalRim>(&part.place);
  if (rim == nullptr) return grid.bounds();
  const PlacedPtr& placed = tick.obstacles.FindActive(rim->obstacle);
  return placed ? CellsOver(grid, placed->bounds) : CellRect{};
}

uint32_t DigestOfBox(Box box) {
  uint32_t digest = 1;
  for (const float edge : {box.low.x, box.low.y, box.high.x, box.high.y}) {
    digest = std::rotl((digest ^ std::bit_cast<uint32_t>(edge)) * 0x9e3779b1, 15);
  }
  return digest;
}

}  // namespace

std::optional<Vec2> PointOfGoal(const Squad& squad) {
  if (squad.order.target != AgentId{}) return squad.last_seen;
  const std::vector<GoalPart>& parts = squad.order.goal.parts();
  const auto* point = parts.size() == 1 ? std::get_if<GoalPoint>(&parts[0].place) : nullptr;
  return point != nullptr ? std::optional(point->position) : std::nullopt;
}

CellRect BoundsOfGoal(const Tick& tick, const Squad& squad) {
  if (const std::optional<Vec2> point = PointOfGoal(squad)) {
    return CellsOver(tick.roster.grid(), {*point, *point});
  }
  CellRect bounds;
  for (const GoalPart& part : squad.order.goal.parts())
    bounds = Hull(bounds, BoundsOfPart(tick, part));
  return bounds;
}

uint32_t DigestOfObstacles(const Tick& tick, const Squad& squad) {
  uint32_t digest = 0;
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
