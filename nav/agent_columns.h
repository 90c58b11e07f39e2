// Reads every agent straight into a caller's own arrays. A game in another language does so each
// frame, and a copy by way of AgentArrays would be a second pass over them all.
#pragma once

#include <cstdint>

#include "flownav/navigation_manager.h"

namespace flownav::internal {

// As AgentArrays. Each is null, or has room for every agent: two floats for a point.
struct AgentColumns {
  uint64_t* ids = nullptr;
  float* positions = nullptr;
  float* velocities = nullptr;
  float* headings = nullptr;
  uint32_t* states = nullptr;
  uint64_t* users = nullptr;
  uint32_t* active = nullptr;
};

// Returns InvalidArgument unless `blend` is from 0 to 1.
absl::Status CheckBlend(float blend);
// `blend` has passed that check.
void ReadAgentColumns(NavigationManager& world, AgentColumns columns, float blend);

}  // namespace flownav::internal
