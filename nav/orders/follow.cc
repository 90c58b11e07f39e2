// An order to follow an agent, and to pack round it whenever it stops.
#include <algorithm>

#include "nav/orders/arrival.h"
#include "nav/orders/blob.h"
#include "nav/orders/chase.h"
#include "nav/orders/reach.h"

namespace flownav::internal {
namespace {

bool IsResting(const Tick& tick, uint32_t slot) {
  return !tick.squads.duty(slot).travelling() ||
         Length(tick.roster.agent(slot).velocity) < tick.roster.build(slot).speed / 4;
}

// A follower's cost is measured from edge to edge, and a blob from its middle.
Aim FromCenter(Member member, Aim aim) {
  if (!member.guide().by_field) aim.cost += member.build().radius * member.guide().way.weight;
  return aim;
}

class Follow final : public Chase {
 public:
  Verdict Judge(Member member, const Aim& aim, const Signs& signs) const override {
    const std::optional<uint32_t> target = TargetOf(member.tick, member.squad());
    if (!target) return Verdict::kGoesOn;
    if (HasMissed(member, aim, signs)) return Verdict::kMissed;
    const Verdict verdict = GapOf(member).distance < member.build().radius / 4
                                ? Verdict::kArrived
                                : JudgeGathering(member, FromCenter(member, aim), signs);
    // It keeps walking for as long as its target does, unless it has other things to do.
    const bool stops = member.queued() || IsResting(member.tick, *target);
    return verdict == Verdict::kArrived && !stops ? Verdict::kGoesOn : verdict;
  }

  bool HasLeft(Member member, const Arrived& arrived) const override {
    return GapOf(member).distance >
           Positive(arrived.gap) + 2 * std::max(member.build().radius, ToleranceOf(member));
  }

  bool CouldGetNearer(Member member, const Aim& aim) const override {
    return GapOf(member).distance > 2 * member.build().radius && !IsInPlace(member, aim);
  }
};

}  // namespace

const Kind& Following() {
  static constexpr Follow kKind;
  return kKind;
}

}  // namespace flownav::internal
