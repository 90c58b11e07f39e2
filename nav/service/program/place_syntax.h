// Points, shapes and goals as they are typed on the command line: [KIND:]NUMBER,...[@COST]
#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "flownav/geometry.h"
#include "flownav/goal.h"
#include "flownav/ids.h"
#include "flownav/obstacle.h"

namespace flownav::service {

// "X,Y"
absl::StatusOr<Vec2> ParsePoint(std::string_view text);

// "rect:X,Y,WIDTH,HEIGHT" or "circle:X,Y,RADIUS". A cost makes it terrain.
absl::StatusOr<Obstacle> ParseObstacle(std::string_view text);

// A point, a shape, "away:X,Y,DISTANCE", or "rim:N" for `obstacles[N]`. A cost is a start cost.
absl::StatusOr<Goal> ParseGoal(std::string_view text, absl::Span<const ObstacleId> obstacles);

}  // namespace flownav::service
