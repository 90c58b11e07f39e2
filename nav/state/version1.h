// Reads the agents of a save of format version 1, which held them and their orders in one section.
#pragma once

#include "nav/crowd/crowd_state.h"
#include "nav/orders/order_state.h"
#include "nav/orders/tick.h"
#include "nav/state/decoder.h"

namespace flownav::internal {

// Keeps every agent, option, order and queue. Movers start afresh in judging their own progress,
// and on any detour. The result must still be checked.
void TakeVersion1Agents(Decoder& in, const GridGeometry& grid, CrowdState& crowd,
                        OrderState& orders);

// Call this once the world has been put together. It fills in what only a field can tell.
void FinishVersion1Agents(Tick& tick);

}  // namespace flownav::internal
