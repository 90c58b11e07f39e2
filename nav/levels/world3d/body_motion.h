// One step of one body.
#pragma once

#include "flownav/world3d/bodies.h"
#include "nav/levels/world3d/surroundings.h"

namespace flownav::world3d {

// The body after `dt` seconds. Its numbers and those of `options` must be valid.
KinematicBody Moved(const KinematicBody& body, float dt, const BodyOptions& options,
                    Surroundings& surroundings);

}  // namespace flownav::world3d
