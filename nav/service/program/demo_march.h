// The demo's story: an army marches on the far base, and a fortress goes up in its way.
#pragma once

#include <cstddef>
#include <vector>

#include "absl/status/statusor.h"
#include "flownav/navigation_manager.h"
#include "nav/service/picture/trails.h"
#include "nav/service/program/demo_map.h"

namespace flownav::service {

inline constexpr float kDemoTickSeconds = 0.05f;

struct March {
  FieldRequest field = {};  // That of the infantry.
  Obstacle fortress = {};
  uint64_t fortress_tick = 0;
  std::vector<Vec2> first_route = {};  // From the camp, before there was a fortress.

  Trails trails = {};
  std::vector<std::vector<AgentInfo>> moments = {};  // The army now and then, and at the end.
  size_t arrived = 0;
  double milliseconds = 0;  // In Step.
};

// Runs until all have arrived, or for so long that they never will.
absl::StatusOr<March> RunMarch(DemoMap& map);

}  // namespace flownav::service
