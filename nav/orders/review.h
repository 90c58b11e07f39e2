// Keeps orders in step with a world that changes under them.
//
// What it does to an agent follows from the present state alone, and has no effect a second time.
// What has changed only says who is worth looking at. So a world that was just loaded, and looks at
// everyone, does the same as one that has been running.
#pragma once

#include <cstdint>
#include <vector>

#include "nav/orders/tick.h"

namespace flownav::internal {

// Before agents move.
void Review(Tick& tick);
// After they have, so that their states are true between ticks. This part needs no field.
void ReviewAfterMoving(Tick& tick);

// Gives `slots`, which are at rest under an order, that order again. Only those who could now get
// nearer set off.
void Repeat(Tick& tick, const std::vector<uint32_t>& slots);

}  // namespace flownav::internal
