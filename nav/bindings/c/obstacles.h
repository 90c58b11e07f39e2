#pragma once

#include "absl/status/statusor.h"
#include "flownav/flownav_c.h"
#include "flownav/obstacle.h"

namespace flownav::c_api {

absl::StatusOr<Obstacle> ReadObstacle(const flownav_obstacle* given);

}  // namespace flownav::c_api
