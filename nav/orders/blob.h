// A group that is sent to one place packs round it as a blob.
//
// Having arrived is a fact about position. An agent is on the spot, or it touches a mate that has
// arrived and stands within the ground that those mates need. That ground is measured in the cost
// of the route, so that it is right beside walls. Being held up widens it once, to a fixed bound.
#pragma once

#include <cmath>

#include "nav/orders/kind.h"
#include "nav/orders/tuning.h"

namespace flownav::internal {

// The radius of the round blob that discs of this area make.
inline float BlobRadius(double area, float packing = kPacking) {
  return static_cast<float>(std::sqrt(area / packing / kPi));
}

// The area of `mates`, and of those who can be expected to join them. If only the first counted, a
// blob could grow no faster than the rest can push into it.
double ExpectedArea(const Crew& crew, const Tally& mates);

// Whether the nodes of a member's goal are by themselves ground enough for discs of `area`.
bool HasGroundForAll(Member member, double area);

// For a member that touches one of `mates`: whether it is within the ground that they need.
bool FitsInBlob(Member member, const Aim& aim, const Signs& signs, const Tally& mates);

// kArrived for a member that is at the end of its way, or as near as those before it allow; and
// kStranded for the same, if that end is only the nearest place that it can reach.
Verdict JudgeGathering(Member member, const Aim& aim, const Signs& signs);

// For a member at rest: whether it would stop where it stands, if it were to come there now.
bool IsInPlace(Member member, const Aim& aim);

// Sets the intent of a member at rest to move up, by `drift` cells in the end.
void MoveUp(Member member, Vec2 drift, float worth_a_turn, Intent& intent);

// Whether it is at rest, and yet needs a guide.
bool MovesUpByWay(Member member);

// Whether it belongs to the blob of its squad, and not to one at another part of the goal.
bool IsInBlob(Member member);

// Has the blob of a member that has arrived, or is about to, move up for a while.
void StartFilling(Tick& tick, uint32_t slot);
// Keeps the mates of a member that kPresses from settling firm, until they have made room for it.
void Press(Tick& tick, uint32_t slot);

// As a blob stops filling, sets off again those who have been pushed well off a goal that has
// ground for all. Their guides must be up to date, and their routes flooded.
void RecallStrays(Tick& tick);

// While a blob fills from one side, it moves up so as to end centred on its goal.
void FillBlobs(Tick& tick, float seconds);

}  // namespace flownav::internal
