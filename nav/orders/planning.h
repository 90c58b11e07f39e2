// Gives marches to the members who lack one, and looks again at routes that are in doubt.
//
// Parties are formed and searched for in parallel. Only the results are taken in turn.
#pragma once

#include "absl/types/span.h"
#include "nav/orders/schedule.h"

namespace flownav::internal {

// The guides of all who are travelling must be up to date. Those whose ways change are unbriefed.
void PlanMarches(Tick& tick, absl::Span<Turn> turns);

}  // namespace flownav::internal
