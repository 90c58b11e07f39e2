// The phase that makes each move real, and notes who is getting on.
//
// An agent has made progress when it is a pace farther along the way
// that it wants to go than where it last did. That needs no fixed goal, so it holds across edits
// and in a chase, and no going to and fro can add up to it.
#pragma once

#include <algorithm>

#include "nav/orders/kind.h"

namespace flownav::internal {

// The headway that counts as progress. It takes at most half a second at full speed.
inline float PaceOf(const Build& build) { return std::min(build.radius, build.speed / 2); }

// The seconds for which a member has made no progress, less those that its limits may need to turn
// it round and get it going.
float Delay(Member member, const Aim& aim);

// For a member in `tick.judged`: its new Travelling::excused. A queue is moving if any friend that
// it waits for has made progress, or is itself excused. One that is easing out of a wall is excused
// too.
float ExcuseOf(Member member);

// Commits the moves of a batch, and lists in `tick.judged` those that need a verdict.
void CommitAndNoteProgress(Tick& tick, const Batch& batch);

}  // namespace flownav::internal
