// One path, for a game that moves its own units.
#pragma once

#include "flownav/queries.h"
#include "nav/routes/portal_graph.h"
#include "profiles/footprints/obstacle_set.h"

namespace flownav::internal {

// Both points are finite.
Path FindPath(PortalGraph& graph, const ObstacleSet& obstacles, Vec2 from, Vec2 to);

}  // namespace flownav::internal
