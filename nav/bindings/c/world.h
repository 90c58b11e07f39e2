// What the handles of the C API stand for.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "flownav/navigation_manager.h"
#include "nav/bindings/c/job_system.h"
#include "nav/bindings/c/shapes.h"

namespace flownav::c_api {

struct Undo {
  uint8_t profile = 0;
  std::vector<Edit> edits;
};

// These share memory with their world, so it holds them, and they too are used only on its turn.
using OwnedObject = std::variant<FlowField, WorldSnapshot, Undo>;

struct World {
  std::unique_ptr<JobSystem> jobs;  // Null to run serially.
  NavigationManager nav;
  std::vector<std::string> warnings = {};
  std::map<uint64_t, OwnedObject> owned = {};  // By handle.
  uint64_t handle = 0;

  // Kept, so that reading them allocates nothing.
  AgentArrays agents = {};
  std::vector<AgentId> agent_ids = {};

  // What the last obstacle, sensor, link and order that were read point into.
  Obstacle lent_obstacle = {};
  LentShape lent_obstacle_shape = {};
  std::vector<flownav_property> lent_properties = {};
  Sensor lent_sensor = {};
  LentShape lent_sensor_shape = {};
  Link lent_link = {};
  LentShape lent_goal_shapes = {};
};

}  // namespace flownav::c_api
