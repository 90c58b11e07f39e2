// What the handles of the C API stand for.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "flownav/navigation_manager.h"
#include "flownav/world3d/world3d.h"
#include "nav/bindings/c/job_system.h"
#include "nav/bindings/c/loan.h"
#include "nav/bindings/c/shapes.h"
#include "nav/levels/streaming/tile_store.h"

namespace flownav::c_api {

struct Undo {
  uint8_t profile = 0;
  std::vector<Edit> edits;
};

struct Tiles {
  std::unique_ptr<internal::StreamedLayer> layer;
  Loan report = {};
};

// What a world keeps of the map that it was made from.
struct MapRecord {
  std::vector<std::string> warnings = {};
  std::optional<flownav_map_info> info = {};
  std::optional<flownav_tile_classes> tile_classes = {};
  Loan loan = {};  // What those two point into.
};

// These share memory with their world, so it holds them, and they too are used only on its turn.
using OwnedObject = std::variant<FlowField, WorldSnapshot, Undo, Tiles>;

struct World {
  std::unique_ptr<JobSystem> jobs;  // Null to run serially.
  NavigationManager nav;
  MapRecord map = {};
  std::map<uint64_t, OwnedObject> owned = {};  // By handle.
  uint64_t handle = 0;
  // Made on first use. A shared_ptr names no destructor, which a build may have left out.
  std::shared_ptr<World3d> level = {};

  // Kept, so that a query allocates nothing.
  std::vector<AgentId> agent_ids = {};

  // What the last of each kind of result points into.
  Obstacle lent_obstacle = {};
  LentShape lent_obstacle_shape = {};
  std::vector<flownav_property> lent_properties = {};
  Sensor lent_sensor = {};
  LentShape lent_sensor_shape = {};
  Link lent_link = {};
  LentShape lent_goal_shapes = {};
  Loan lent_collider = {};
  Loan lent_export = {};
  Loan lent_scene = {};
};

}  // namespace flownav::c_api
