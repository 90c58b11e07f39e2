// What the two kinds of order that have a range share.
//
// Their fields lead to the nodes that are in range. Those who are there stand firm, so the rest go
// round them. One that is held up by them claims the right of way, and they then move up or aside,
// as far as they stay in range.
#pragma once

#include "nav/orders/kind.h"
#include "nav/orders/reach.h"

namespace flownav::internal {

// Nothing if the squad has no range.
std::optional<Reach> ReachOf(const Squad& squad, uint8_t profile);

// Takes an aim from the member's way over the last stretch, and ends it in range. `drift` is the
// velocity of its goal.
void AimIntoRange(Member member, Gap gap, Vec2 drift, Aim& aim);

// How long a member of a throng counts as held up, and so whether it asks for room.
float HeldUpInThrong(Member member, float held_up);

// kArrived in range, and kStranded if it can get no nearer.
Verdict JudgeRange(Member member, const Aim& aim, const Signs& signs, Vec2 drift);

// Undoes the move of each of `tick.posted` that would take it out of range.
void KeepPosts(Tick& tick);

}  // namespace flownav::internal
