#include "nav/service/commands/context.h"

namespace flownav::service {

void Context::ReplaceWorld(NavigationManager next) {
  world = std::move(next);
  tile_layers.clear();  // Their world is gone, so they take nothing out of the new one.
  world3d.reset();
  map_info.reset();
  tile_classes = {};
  ++worlds_made;
  ForgetPast();
}

void Context::ReplaceWorld(formats::LoadedMap map) {
  ReplaceWorld(std::move(map.world));
  map_info = std::move(map.info);
  tile_classes = std::move(map.tile_classes);
}

void Context::ForgetPast() {
  events = {};
  sensor_events = {};
  trails.Clear();
}

}  // namespace flownav::service
