#include "nav/orders/review.h"

#include <cmath>
#include <utility>
#include <variant>

#include "flownav/limits.h"
#include "nav/orders/aims.h"
#include "nav/orders/blob.h"
#include "nav/orders/chase.h"
#include "nav/orders/guides.h"
#include "nav/orders/reach.h"

namespace flownav::internal {
namespace {

void EndLostOrders(Tick& tick) {
  std::vector<uint32_t>& losers = tick.suspects;
  // The next order in a queue may be lost as well.
  do {
    losers.clear();
    tick.squads.ForEach([&](uint32_t index) {
      const Crew& crew = tick.squads.crew(index);
      if (crew.members.empty() || (crew.index() && crew.index()->Has(GoalIndex::kLive))) return;
      if (!crew.kind->IsLost(tick, tick.squads.squad(index))) return;
      losers.insert(losers.end(), crew.members.begin(), crew.members.end());
    });
    SortUnique(losers);
    for (const uint32_t slot : losers) {
      Report(tick, AgentEventType::kTargetLost, slot);
      tick.squads.Advance(slot, /*again=*/false);
    }
  } while (!losers.empty());
}

// Lists in `tick.suspects` those in phase `Resting` for whom anything may have changed.
template <class Resting>
void ListSuspects(Tick& tick, bool everyone) {
  tick.suspects.clear();
  tick.squads.watchful().ForEach([&](uint32_t slot) {
    const Member member{tick, slot};
    if (!std::holds_alternative<Resting>(member.duty().phase)) return;
    if (everyone || tick.roster.awake().Contains(slot) ||
        member.squad().order.target != AgentId{}) {
      tick.suspects.push_back(slot);
    }
  });
}

void SetOffSuspects(Tick& tick, absl::FunctionRef<bool(Member)> should) {
  std::erase_if(tick.suspects, [&](uint32_t slot) { return !should({tick, slot}); });
  for (const uint32_t slot : tick.suspects) {
    const Member member{tick, slot};
    const bool ousted = member.duty().arrived() && VelocityOfTarget(member) == Vec2{};
    tick.squads.Enter(slot, Travelling{.ousted = ousted});
  }
}

void ReviewArrived(Tick& tick, bool everyone) {
  EndLostOrders(tick);
  KeepUpWithTargets(tick);
  ListSuspects<Arrived>(tick, everyone);
  for (const uint32_t slot : tick.suspects) {
    const Member member{tick, slot};
    if (!member.agent().awake && member.kind().MustStir(member)) tick.roster.SetAwake(slot, true);
  }
  SetOffSuspects(tick, [](Member member) {
    // The game has moved its target for this tick, and it has yet to make its own move.
    const std::optional<uint32_t> target = TargetOf(member.tick, member.squad());
    if (target && member.tick.roster.build(*target).external &&
        member.tick.roster.agent(*target).stirred)
      return false;
    return member.kind().HasLeft(member, std::get<Arrived>(member.duty().phase));
  });
  if (tick.suspects.empty()) return;
  // One that has left again within the tick was never seen to be there.
  std::erase_if(tick.events, [&](const AgentEvent& event) {
    return event.type == AgentEventType::kArrived &&
           std::ranges::binary_search(tick.suspects, SlotOf(event.agent.value));
  });
}

// All else that could set a stranded member off is one of its squad's doubts.
bool HasGapChanged(Member member) {
  const auto& stranded = std::get<Stranded>(member.duty().phase);
  const float gap = GapOf(member).distance;
  if (member.squad().order.how.range && IsInRange(member)) return true;
  // It stopped at the goal's nodes, out of range. Has the target moved?
  return stranded.nearest == kNoNode && !member.footing().trapped() &&
         std::abs(gap - stranded.gap) > 2 * (1 + member.build().radius);
}

}  // namespace

void Review(Tick& tick) {
  const bool everyone = std::exchange(tick.review_all, false);
  tick.review_due = false;
  ReviewArrived(tick, everyone);
  ListSuspects<Stranded>(tick, everyone);
  SetOffSuspects(tick, HasGapChanged);
  if (everyone) RaiseDoubts(tick);
}

void ReviewAfterMoving(Tick& tick) { ReviewArrived(tick, false); }

void Repeat(Tick& tick, const std::vector<uint32_t>& slots) {
  if (slots.empty()) return;
  CatchUp(tick);
  // Aims read these, and how long the last tick was is no part of the state.
  tick.dt = tick.step.duration = kLongestSubstep;
  tick.suspects = slots;
  Survey(tick, slots);
  SetOffSuspects(tick, [](Member member) {
    if (member.footing().trapped()) return member.duty().arrived();
    if (member.squad().order.how.range) return false;
    if (!member.guide().has_way) return true;
    const Aim aim = AimOf(member);
    if (member.duty().arrived()) return member.kind().CouldGetNearer(member, aim);
    return member.guide().cut_off() && !IsInPlace(member, aim);
  });
}

}  // namespace flownav::internal
