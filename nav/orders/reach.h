// How far an agent is from what it was sent to, edge to edge and as the crow flies.
#pragma once

#include <optional>

#include "nav/orders/kind.h"

namespace flownav::internal {

struct Gap {
  Vec2 direction;
  float distance = kInfinity;  // In cells. It is negative where the two overlap.
};

// To the nearest part of the goal, or to the target.
Gap GapOf(Member member);

// Makes or mends the index of each goal that has many parts.
void IndexGoals(Tick& tick);

// The member's target, unless it has none, or that is gone or inactive.
std::optional<uint32_t> TargetOf(const Tick& tick, const Squad& squad);

// The range of its order in cells, or 0.
inline float RangeOf(Member member) {
  return member.InCells(member.squad().order.how.range.value_or(0));
}

// How far it must go to be in range. That is a little more than it takes, so that rounding cannot
// leave it just outside.
inline float WayIntoRange(Member member, Gap gap) {
  return std::max(0.f, gap.distance - RangeOf(member) + member.build().radius / 50);
}

// Ends a journey `to_range` cells on. A vehicle plans to stop a little past that, or it would creep
// up to the edge of its range.
inline void StopInRange(Member member, float to_range, Aim& aim) {
  aim.room = std::min(aim.room, to_range);
  aim.runway = std::min(aim.runway, to_range + member.build().radius / 8);
}

// For an order with a range: kArrived in range, and kStranded if it can get no nearer.
Verdict JudgeRange(Member member, const Aim& aim, const Signs& signs);

}  // namespace flownav::internal
