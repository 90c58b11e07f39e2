// The last phase of a round: who is there, and who is stuck.
#pragma once

#include "nav/orders/kind.h"

namespace flownav::internal {

// How near to the end of its journey an agent must come when it is alone, in cells.
float ToleranceOf(Member member);
// Whether it has come near enough, given who is about.
bool HasReached(Member member, const Signs& signs);

// Finds the verdicts for `tick.judged`, and only then acts on them, so that none depends on
// another.
void JudgeJourneys(Tick& tick);

// Starts the next order of an agent that has come to a waypoint. Only a loop reports that.
void PassWaypoint(Tick& tick, uint32_t slot);

}  // namespace flownav::internal
