// The ops of the 3D layer: colliders, walkers, the height of the ground and kinematic bodies.
#pragma once

#include <vector>

#include "flownav/world3d/world3d.h"
#include "nav/service/commands/op.h"

namespace flownav::service {

std::vector<Op> World3dOps();

// The 3D view of the context's world, which must be there.
World3d& World3dOf(Context& context);

}  // namespace flownav::service
