// The phase after a move: who is getting on, who is stuck, and who is there.
//
// There is one rule for progress: an agent has made some when it is a pace farther along the way
// that it wants to go than where it last did. That needs no fixed goal, so it holds across edits
// and in a chase, and no going to and fro can add up to it.
#pragma once

#include "nav/orders/kind.h"

namespace flownav::internal {

// The headway that counts as progress. It takes at most half a second at full speed.
inline float PaceOf(const Build& build) { return std::min(build.radius, build.speed / 2); }

// The seconds for which a member has made no progress, less those that its limits may need to turn
// it round and get it going.
float Delay(Member member, const Aim& aim);

// How near to the end of its journey an agent must come when it is alone, in cells.
float ToleranceOf(Member member);
// Whether it has come near enough, given who is about.
bool HasReached(Member member, const Signs& signs);

// Commits the moves of a batch, and lists in `tick.judged` those that need a verdict.
void CommitAndNoteProgress(Tick& tick, const Batch& batch);

// Finds all those verdicts, and only then acts on them, so that none depends on another.
void JudgeJourneys(Tick& tick);

}  // namespace flownav::internal
