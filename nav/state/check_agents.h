// Whether agents and orders that came from outside are ones that a tick can safely run.
#pragma once

#include "absl/status/status.h"
#include "nav/crowd/crowd_state.h"
#include "nav/orders/order_state.h"

namespace flownav::internal {

// No tick makes a greater speed or area, in cells. A tick's sums overflow on far greater ones.
inline constexpr float kGreatestStored = 1e12f;

absl::Status CheckAgents(const CrowdState& crowd, const OrderState& orders,
                         const GridGeometry& grid);

}  // namespace flownav::internal
