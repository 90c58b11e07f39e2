// One edit of a level, carried through to the obstacles, sensors, slopes and attachments of its
// world.
#pragma once

#include <map>
#include <memory>
#include <string_view>

#include "absl/status/status.h"
#include "nav/levels/world3d/level.h"

namespace flownav::world3d {

struct Change {
  Settings settings;
  std::map<ColliderId, std::unique_ptr<Placed>> colliders = {};  // Null removes one.
  // Obstacles of this scene are not removed, because the caller does that in one revision.
  std::string_view doomed_scene = {};
};

// Makes all of it, or none if the world has no room for the obstacles or sensors.
absl::Status Commit(Level& level, Change change);

}  // namespace flownav::world3d
