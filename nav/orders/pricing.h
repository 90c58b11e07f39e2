// Looks at the units round one march and ahead of it, and says what each adds to the ground.
#pragma once

#include "nav/orders/tick.h"

namespace flownav::internal {

// Sets the prices of a job that has members, which are none if they would make no difference.
// The field of its front is in use by the caller. Jobs with other fields may run at the same time.
void RenewPrices(const Tick& tick, PriceJob& job);

}  // namespace flownav::internal
