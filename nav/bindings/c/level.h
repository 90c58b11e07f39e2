// What the calls of the 3D layer share.
#pragma once

#include <memory>

#include "flownav/world3d/world3d.h"
#include "nav/bindings/c/features.h"
#include "nav/bindings/c/world.h"

namespace flownav::c_api {

// A template, so that a build without the 3D layer never instantiates it.
template <class Level = World3d>
Level& LevelOf(World& world) {
  if (!world.level) world.level = std::make_shared<Level>(world.nav);
  return *world.level;
}

template <class... Arguments>
flownav_result Call3d(const char* function, const Arguments&... arguments) {
  return CallWith<FLOWNAV_FEATURE_WORLD3D>(function, arguments...);
}

}  // namespace flownav::c_api
