// An order to stay within a range of an agent. Those in range keep their places round it as it
// runs, so the rest come up on its flanks.
#include <cmath>

#include "nav/orders/chase.h"
#include "nav/orders/range.h"
#include "nav/orders/tuning.h"

namespace flownav::internal {
namespace {

// The share of the target's `run` that it may make before its centre is over `most` from the
// member.
float ShareWithin(Vec2 offset, Vec2 run, float most) {
  const float along = Dot(offset, Unit(run));
  const float across = Cross(offset, Unit(run));
  const float spare = most * most - across * across;
  return spare > 0 ? std::clamp((std::sqrt(spare) - along) / Length(run), 0.f, 1.f) : 0;
}

// It moves only as much as it must: an archer lets its target walk by until that nears the edge of
// its range.
Vec2 VelocityToKeepUp(Member member) {
  const Vec2 velocity = VelocityOfTarget(member);
  if (velocity == Vec2{}) return {};
  const Build& build = member.build();
  const Gap gap = GapOf(member);
  if (IsAheadOfFriend(member, gap, velocity)) return WayToFallIn(gap, velocity);
  const float radii =
      build.radius + member.tick.roster.build(*TargetOf(member.tick, member.squad())).radius;
  const float ahead = kKeepingUp +
                      (build.acceleration > 0 ? Length(velocity) / build.acceleration : 0) +
                      (build.turn_rate > 0 ? 1 / build.turn_rate : 0);
  const float held = GapToHold(member);
  const float share =
      ShareWithin(gap.direction * (gap.distance + radii), velocity * ahead, held + radii);
  if (share == 1) return {};
  return (Lead(member, velocity, gap.direction) + gap.direction * Dot(velocity, gap.direction)) *
             (1 - share) +
         gap.direction *
             std::min(Positive(gap.distance - held) / kKeepingUp, ClosingSpeed(member, gap));
}

class Pursue final : public Chase {
 public:
  Verdict Judge(Member member, const Aim& aim, const Signs& signs) const override {
    const Verdict verdict = JudgeRange(member, aim, signs, VelocityOfTarget(member));
    const bool at_end = aim.in_goal && !member.guide().cut_off();
    return verdict != Verdict::kArrived && HasStrayed(member) &&
                   (at_end || HasMissed(member, aim, signs))
               ? Verdict::kMissed
               : verdict;
  }

  void Rest(Member member, Intent& intent) const override {
    const Vec2 velocity = VelocityToKeepUp(member);
    intent.want = Unit(velocity);
    intent.pace = Length(velocity);
  }
  bool MustStir(Member member) const override { return VelocityToKeepUp(member) != Vec2{}; }

  bool HasLeft(Member member, const Arrived& /*arrived*/) const override {
    return !IsInRange(member);
  }
};

}  // namespace

const Kind& Pursuing() {
  static constexpr Pursue kKind;
  return kKind;
}

}  // namespace flownav::internal
