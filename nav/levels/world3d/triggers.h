// The sensors that stand for a collider that is a sensor.
#pragma once

#include <vector>

#include "absl/status/status.h"
#include "flownav/navigation_manager.h"
#include "nav/levels/world3d/level.h"

namespace flownav::world3d {

// At least one. They cover where it stands between the ground and head height.
std::vector<Sensor> SensorsFor(const Placed& placed, const Ground& ground,
                               const Settings& settings);

// Makes the live sensors `ids` those that are `wanted`, and keeps their ids where it can, so that
// an agent in one that moves is not told again. The world has room for them.
absl::Status WriteSensors(NavigationManager& world, const std::vector<Sensor>& wanted,
                          std::vector<SensorId>& ids);

}  // namespace flownav::world3d
