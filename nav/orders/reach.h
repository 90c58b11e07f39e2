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

// Whether the member would have the line that its order needs, if it were `offset` cells from where
// it is, to a part of its goal that is within `range` cells. It is true if it needs none.
bool HasLineWithin(Member member, float range, Vec2 offset = {});
// Whether it would be in range there, with any line that it needs, if its range were `more`.
bool IsInRange(Member member, Vec2 offset = {}, float more = 0);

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

}  // namespace flownav::internal
