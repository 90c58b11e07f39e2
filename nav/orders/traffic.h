// Routes that see traffic.
//
// Shortest routes all touch the same corner, and units that queue never leave them. So about once
// a second each march prices the ground near it by the delay that units meet there, and its members
// follow an exact field over those prices. A unit that flows freely costs nothing, so an army does
// not avoid itself, and a march that meets no delay has no prices and pays for no field.
#pragma once

#include <algorithm>
#include "nav/orders/tick.h"
#include "nav/orders/tuning.h"

namespace flownav::internal {

// Renews the prices of the squads whose turn it is. The guides of all who are travelling must be up
// to date. Those whose ways change are unbriefed, or in Tick::listed.
void PriceTraffic(Tick& tick);

// Call this when the world has changed.
void NoticeEditsInTraffic(Tick& tick);

// The field for the prices of a briefed member's march, which has some.
PricedField& PricedFieldOf(Tick& tick, uint32_t slot);

// Takes the memory that a new march of so many members will need for its prices.
void PrepareForTraffic(Tick& tick, uint32_t slot, size_t members);

// Whether a member whose leg has `cost` minds the prices of its march. The
// field of a horde can span the map, which is too much to solve each second.
inline bool MindsPrices(const March& march, float cost, const Ground& ground) {
  return !march.is_horde() || cost < kFarthestPriced * PlainCostOf(ground);
}

}  // namespace flownav::internal
