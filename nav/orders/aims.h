// The phase that says what each agent asks of the crowd. It only reads the guides.
#pragma once

#include <cstdint>

#include "nav/orders/kind.h"

namespace flownav::internal {

// For a member that has room, and whose guide is up to date.
Aim AimOf(Member member);

Stance StanceAtRest(Member member);

// Those of one squad are one party, but for any who are cut off from its goal. They are a party of
// their own, which makes way for the rest.
inline uint32_t PartyOf(uint32_t squad, bool cut_off) {
  return (2 * squad + (cut_off ? 1 : 0)) % kNoParty;
}

inline uint32_t PartyAtRest(Member member) {
  const Duty& duty = member.duty();
  return duty.settled() ? PartyOf(duty.task.squad, duty.stranded()) : kNoParty;
}

// All who have a route to their goal go before any who are cut off.
inline float RankOnTheWay(const Guide& guide, const Aim& aim) {
  return guide.cut_off() ? aim.cost + 65536 : aim.cost;
}

// Aims the batch's bodies, and sets them out in the crowd.
void TakeAim(Tick& tick, const Batch& batch);

}  // namespace flownav::internal
