#include "nav/agents/reach.h"

#include <algorithm>
#include <variant>

#include "nav/fields/update.h"
#include "profiles/footprints/middle.h"
#include "profiles/footprints/probes.h"
#include "profiles/grid/geometry.h"

namespace flownav::internal {
namespace {

Bearing Shorten(Bearing bearing, float by) { return {bearing.direction, bearing.distance - by}; }

Bearing ToBox(Vec2 from, Vec2 low, Vec2 high) {
  return BearingOf(from, {std::clamp(from.x, low.x, high.x), std::clamp(from.y, low.y, high.y)});
}

Bearing ToArea(Vec2 from, const GoalArea& area) {
  if (const auto* circle = std::get_if<Circle>(&area.shape)) {
    return Shorten(BearingOf(from, area.position), std::max(0.f, circle->radius));
  }
  Bearing nearest{{}, kInfinity};
  ForEachPiece(area.shape, Frame::At(area.position), [&](const Piece& piece) {
    const Bearing bearing = BearingOf(from, Narrow(NearestPoint(piece, Widen(from))));
    if (bearing.distance < nearest.distance) nearest = bearing;
  });
  return nearest.distance < kInfinity ? nearest : BearingOf(from, area.position);
}

// An obstacle is measured by its cells, because a unit can get no nearer than those.
Bearing ToObstacle(Vec2 from, const PlacedObstacle& placed, const GridGeometry& grid,
                   float within) {
  const auto to_cells = [&](CellRect cells) {
    return ToBox(from, ToWorld(grid, {1.0 * cells.x, 1.0 * cells.y}),
                 ToWorld(grid, {1.0 * EndX(cells), 1.0 * EndY(cells)}));
  };
  const CellSet& cells = placed.footprint.cells;
  if (IsEmpty(cells.bounds())) return BearingOf(from, placed.middle());
  Bearing nearest{{}, kInfinity};
  if (to_cells(cells.bounds()).distance >= within) return nearest;
  cells.ForEachSpan(cells.bounds(), [&](RowSpan span) {
    const Bearing bearing = to_cells(Between(span.begin, span.y, span.end, span.y + 1));
    if (bearing.distance < nearest.distance) nearest = bearing;
  });
  return nearest;
}

}  // namespace

Bearing GapToGoal(const Roster& roster, const ObstacleSet& obstacles, const GridGeometry& grid,
                  const Agent& agent, Vec2 position) {
  const Order& order = roster.order(agent.task.order);
  Bearing nearest{{}, kInfinity};
  if (const Agent* target = order.follows() ? roster.Find(order.target) : nullptr) {
    nearest = Shorten(BearingOf(position, target->position), target->radius);
  }
  for (const GoalPart& part : order.goal.parts()) {
    Bearing bearing{{}, kInfinity};
    if (const auto* point = std::get_if<GoalPoint>(&part.place)) {
      bearing = BearingOf(position, point->position);
    } else if (const auto* area = std::get_if<GoalArea>(&part.place)) {
      bearing = ToArea(position, *area);
    } else if (const auto* away = std::get_if<GoalRetreat>(&part.place)) {
      bearing = BearingOf(away->from, position);
      bearing.distance = away->distance - bearing.distance;
    } else if (const PlacedPtr& placed =
                   obstacles.FindActive(std::get<GoalRim>(part.place).obstacle)) {
      bearing = ToObstacle(position, *placed, grid, nearest.distance);
    }
    if (bearing.distance < nearest.distance) nearest = bearing;
  }
  return Shorten(nearest, agent.radius);
}

bool IsLost(const Order& order, const Roster& roster, const ObstacleSet& obstacles) {
  if (order.follows()) return roster.Find(order.target) == nullptr;
  return std::all_of(order.goal.parts().begin(), order.goal.parts().end(),
                     [&](const GoalPart& part) {
                       const auto* rim = std::get_if<GoalRim>(&part.place);
                       return rim != nullptr && !obstacles.FindActive(rim->obstacle);
                     });
}

std::optional<Vec2> CenterOf(const GoalPart& part) {
  if (const auto* point = std::get_if<GoalPoint>(&part.place)) return point->position;
  if (const auto* area = std::get_if<GoalArea>(&part.place))
    return MiddleOf(area->shape, area->position);
  return std::nullopt;
}

std::optional<Vec2> GatheringPoint(const GoalPart& part, Vec2 from) {
  const auto* area = std::get_if<GoalArea>(&part.place);
  return area != nullptr ? MiddleSeenFrom(area->shape, area->position, from) : CenterOf(part);
}

}  // namespace flownav::internal
