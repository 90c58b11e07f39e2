// Roughly where the goal of a squad is.
#pragma once

#include <cstdint>
#include <optional>

#include "nav/orders/tick.h"

namespace flownav::internal {

// In world units, if the goal is one point. That of a chase is where its target was last seen.
std::optional<Vec2> PointOfGoal(const Squad& squad);

// Null unless the part is the rim of an obstacle that is there.
const PlacedObstacle* ObstacleOf(const Tick& tick, const GoalPart& part);

// False for a zero id.
inline bool IsGone(const Tick& tick, ObstacleId id) {
  return id != ObstacleId{} && !tick.obstacles.FindActive(id);
}

// Cells that cover all its parts, and its range round them. They may lie off the grid.
CellRect BoundsOfGoal(const Tick& tick, const Squad& squad);

// Changes when an obstacle that gives the goal its nodes is moved, added or removed.
uint32_t DigestOfObstacles(const Tick& tick, const Squad& squad);

// From a place in cells to the nearest point of `cells`.
float DistanceTo(CellRect cells, Vec2 from);

}  // namespace flownav::internal
