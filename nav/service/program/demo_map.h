// A four-player map in the manner of a strategy game, made by the program itself.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "flownav/navigation_manager.h"

namespace flownav::service {

struct DemoMap {
  NavigationManager world;
  std::vector<ObstacleId> halls = {};   // The main building of each base.
  std::vector<Vec2> rally_points = {};  // Open ground, outside the first base.
};

absl::StatusOr<DemoMap> MakeDemoMap();

}  // namespace flownav::service
