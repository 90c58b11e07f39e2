// Checks on what callers say about agents.
#pragma once

#include "absl/status/status.h"
#include "flownav/agents.h"
#include "nav/agents/crowd_state.h"

namespace flownav::internal {

absl::Status CheckPosition(const GridGeometry& grid, Vec2 position);
absl::Status CheckAgent(const GridGeometry& grid, const AgentOptions& options);
// For an order's goal, range and shape.
absl::Status CheckOrder(const Order& order);

AgentOptions OptionsOf(const Agent& agent);

}  // namespace flownav::internal
