#include "nav/service/commands/context.h"

namespace flownav::service {

void Context::ReplaceWorld(NavigationManager next) {
  world = std::move(next);
  tile_layers.clear();  // Their world is gone, so they take nothing out of the new one.
  world3d.reset();
  map_info.reset();
  tile_classes = {};
  map_source = {};
  map_warnings.clear();
  ++worlds_made;
  ForgetPast();
}

void Context::ReplaceWorld(formats::LoadedMap map, formats::MapSource source) {
  ReplaceWorld(std::move(map.world));
  map_info = std::move(map.info);
  tile_classes = std::move(map.tile_classes);
  map_source = std::move(source);
  map_warnings = std::move(map.warnings);
}

void Context::ForgetPast() {
  events = {};
  sensor_events = {};
  trails.Clear();
}

}  // namespace flownav::service
