// What the ops of the command language work on.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "flownav/executor.h"
#include "flownav/formats/load_map.h"
#include "flownav/navigation_manager.h"
#include "flownav/world3d/world3d.h"
#include "nav/levels/formats/map_source.h"
#include "nav/levels/streaming/tile_store.h"
#include "nav/service/picture/trails.h"

namespace flownav::service {

using internal::StreamedLayer;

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
  // While it is set, `load_map` reads these and not the disk.
  std::shared_ptr<const formats::PickedFiles> picked = {};

  std::optional<NavigationManager> world = {};
  std::optional<World3d> world3d = {};  // Made when first needed.
  // Rises when the world is replaced. Revisions start again then, so they cannot tell.
  uint64_t worlds_made = 0;
  // Of the map file that the world came from, if it did.
  std::optional<formats::MapInfo> map_info = {};
  formats::TileClasses tile_classes = {};
  formats::MapSource map_source = {};
  std::vector<std::string> map_warnings = {};
  // These stand for the game's own data, so a rollback leaves them, and the next sync catches up.
  std::map<std::string, StreamedLayer> tile_layers = {};
  std::map<std::string, WorldSnapshot> snapshots = {};
  StepEvents<AgentEvent> events = {};
  StepEvents<SensorEvent> sensor_events = {};
  Trails trails = {};

  // Drops all that belonged to the old world. Snapshots stay, since they fit any of their grid.
  void ReplaceWorld(NavigationManager next);
  void ReplaceWorld(formats::LoadedMap map, formats::MapSource source);
  // For a rollback, after which events and trails tell of what never happened.
  void ForgetPast();
};

}  // namespace flownav::service
