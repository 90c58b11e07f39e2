// An agent at rest that has made way for others goes back to its place once they have passed.
//
// It may have been driven a long way down a pass, so it keeps a trail, and needs no route.
#pragma once

#include "nav/orders/kind.h"

namespace flownav::internal {

// For an agent at rest, at `place` in the bins, that has just been moved: whether that was for the
// sake of someone who is only passing.
bool HasMadeWay(Member member, uint32_t place);

// For each of `tick.displaced`.
void StartErrands(Tick& tick);
void RunErrands(Tick& tick, float seconds);

// Changes the intent of an agent that has an errand.
void HeadHome(Member member, Intent& intent);

}  // namespace flownav::internal
