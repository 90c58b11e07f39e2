#pragma once

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "flownav/flownav_c.h"
#include "nav/bindings/c/world.h"

namespace flownav::c_api {

using WorldMaker =
    absl::FunctionRef<absl::StatusOr<NavigationManager>(const WorldOptions&, MapRecord&)>;

// The three ways to a new world differ only in `make`. `options` may be null.
absl::Status MakeWorld(const flownav_world_options* options, flownav_world* world, WorldMaker make);

}  // namespace flownav::c_api
