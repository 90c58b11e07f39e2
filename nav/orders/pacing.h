// Squads that keep together: at the pace of their slowest, and in formation if they have one.
#pragma once

#include "nav/orders/kind.h"

namespace flownav::internal {

// Sets Tick::paces for the members of such squads, once in each substep. The guides of all who are
// travelling must be up to date. Those whose ways change are unbriefed.
void PaceSquads(Tick& tick);

// Changes the aim of a member of one.
void KeepPace(Member member, Aim& aim);

}  // namespace flownav::internal
