// An agent as its neighbours see it during one substep, and who gives way to whom.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "nav/agents/tuning.h"
#include "nav/agents/vec.h"
#include "profiles/grid/slot_ids.h"

namespace flownav::internal {

// In order of rank.
enum class Stance : uint8_t {
  kHolding,
  kInRange,  // It has arrived within a range, and stands firm there.
  kMoving,
  kIdle,
};

// The tick kernel reads the first twelve words four at a time, in this order.
struct alignas(64) Body {
  Vec2 position;
  Vec2 velocity;
  Vec2 want;          // Zero unless it is moving.
  uint64_t rank = 0;  // The lower goes first.
  float radius = 0;
  float speed = 0;
  uint32_t order = 0;
  uint32_t target = kNoSlot;
  uint32_t slot = 0;
  Stance stance = Stance::kIdle;
  uint8_t team = 0;
  uint8_t priority = 0;
  bool settled = false;
  bool rebuffed = false;
  int8_t side = 0;      // Of its detour.
  bool jammed = false;  // It passes through movers that come against it. See slipping.cc.

  bool IsFreeMover() const { return (stance == Stance::kMoving) & (target == kNoSlot); }
};

inline constexpr int kStanceShift = 61;

// By stance, then priority, then what is left of the route or the order of arrival. Ties go to the
// lower slot, so that every peer agrees.
inline uint64_t RankOf(Stance stance, uint8_t priority, float cost, uint32_t slot) {
  return uint64_t{static_cast<uint8_t>(stance)} << kStanceShift |
         static_cast<uint64_t>(255 - priority) << 53 |
         uint64_t{std::bit_cast<uint32_t>(cost) & 0x7fffffff} << kSlotBits | slot;
}

// Whether `b` stays where it is when `a` comes against it.
inline bool StandsFirm(const Body& b, const Body& a) {
  if (b.stance < Stance::kMoving) return b.stance <= a.stance;
  if (a.target == b.slot && a.stance >= Stance::kMoving) return true;
  const bool comes = a.stance == Stance::kMoving ||
                     (a.stance == Stance::kIdle && a.velocity != Vec2{} && b.velocity == Vec2{});
  const bool outranks = b.priority > a.priority && !(b.settled && b.order == a.order);
  return b.stance == Stance::kIdle && comes && (b.team != a.team || outranks);
}

constexpr float ShareByRank(bool outranked) { return outranked ? kYield : 1 - kYield; }

// The part of an overlap with `b` that `a` takes.
inline float ShareOf(const Body& a, const Body& b) {
  const bool two_movers = a.stance == Stance::kMoving && b.stance == Stance::kMoving;
  if (!two_movers || (a.target & b.target) != kNoSlot) {
    const bool a_firm = StandsFirm(a, b);
    const bool b_firm = StandsFirm(b, a);
    if (a_firm || b_firm) return a_firm == b_firm ? 0.5f : static_cast<float>(b_firm);
    if (a.rank >> kSlotBits == b.rank >> kSlotBits && !two_movers) return 0.5f;
  }
  const float share = ShareByRank(b.rank < a.rank);
  if (a.radius == b.radius) return share;
  const float weighed = share * b.radius / (share * b.radius + (1 - share) * a.radius);
  return std::clamp(weighed, kLeastShare, kMostShare);
}

}  // namespace flownav::internal
