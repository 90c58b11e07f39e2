#include "nav/service/commands/context.h"

namespace flownav::service {

void Context::ReplaceWorld(NavigationManager next) {
  world = std::move(next);
  ++worlds_made;
  ForgetPast();
}

void Context::ForgetPast() {
  events = {};
  sensor_events = {};
  trails.Clear();
}

}  // namespace flownav::service
