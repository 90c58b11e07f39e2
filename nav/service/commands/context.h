// What the ops of the command language work on.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "flownav/executor.h"
#include "flownav/navigation_manager.h"
#include "nav/service/picture/trails.h"

namespace flownav::service {

// Of all the ticks of the last step, each with its tick.
template <class Event>
struct StepEvents {
  std::vector<std::pair<uint64_t, Event>> kept = {};
  uint64_t dropped = 0;
};

struct Context {
  Executor* executor = nullptr;
  std::filesystem::path folder = {};               // Where relative paths start.
  std::optional<std::filesystem::path> root = {};  // No file outside it is read or written.

  std::optional<NavigationManager> world = {};
  // Rises when the world is replaced. Revisions start again then, so they cannot tell.
  uint64_t worlds_made = 0;
  std::map<std::string, WorldSnapshot> snapshots = {};
  StepEvents<AgentEvent> events = {};
  StepEvents<SensorEvent> sensor_events = {};
  Trails trails = {};

  // Drops all that belonged to the old world. Snapshots stay, since they fit any of their grid.
  void ReplaceWorld(NavigationManager next);
  // For a rollback, after which events and trails tell of what never happened.
  void ForgetPast();
};

}  // namespace flownav::service
