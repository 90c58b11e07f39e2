// Which squads must look at their routes again after the world has changed. The schedule then
// serves those doubts.
#pragma once

namespace flownav::internal {

struct Tick;

// For the edits since the last tick, and for goals whose obstacles have changed.
void RaiseDoubts(Tick& tick);

}  // namespace flownav::internal
