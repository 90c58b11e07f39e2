// Looks at the units round one march and ahead of it, and says what each adds to the ground.
#pragma once

#include "nav/orders/tick.h"

namespace flownav::internal {

struct Outlook {
  uint32_t front = kNoSlot;  // The member who is nearest to the goal.
  bool plugged = false;      // As for the march.
};

// For the members in Traffic::members, who follow its way, and are at least one. The new prices are
// left in Traffic::prices, and are none if they would make no difference.
Outlook RenewPrices(Tick& tick, const March& march);

}  // namespace flownav::internal
