// How far an agent is from what it was sent to, edge to edge and as the crow flies.
#pragma once

#include "nav/agents/roster.h"
#include "nav/agents/vec.h"
#include "profiles/footprints/obstacle_set.h"

namespace flownav::internal {

// To the nearest part of the goal, or to the target. The distance is negative where they overlap,
// and infinite when all is gone.
Bearing GapToGoal(const Roster& roster, const ObstacleSet& obstacles, const GridGeometry& grid,
                  const Agent& agent, Vec2 position);

// Whether the target, or every part of the goal, is gone.
bool IsLost(const Order& order, const Roster& roster, const ObstacleSet& obstacles);

// A point, or the middle of an area.
std::optional<Vec2> CenterOf(const GoalPart& part);
// Where a group that comes to it at `from` gathers, if there is such a place.
std::optional<Vec2> GatheringPoint(const GoalPart& part, Vec2 from);

}  // namespace flownav::internal
