// A four-player map in the manner of a strategy game, made by the program itself.
#pragma once

#include "absl/status/statusor.h"
#include "flownav/navigation_manager.h"

namespace flownav::service {

struct DemoMap {
  NavigationManager world;
  Vec2 camp = {};          // Open ground by one base.
  Vec2 target = {};        // The same by the farthest base.
  Obstacle fortress = {};  // Not yet built. It closes the shortest way between them.
};

absl::StatusOr<DemoMap> MakeDemoMap();

}  // namespace flownav::service
