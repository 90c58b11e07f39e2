#include "nav/orders/pacing.h"

#include <algorithm>

#include "nav/orders/arrival.h"
#include "nav/orders/blob.h"
#include "nav/orders/formation.h"
#include "nav/orders/link_passage.h"

namespace flownav::internal {
namespace {

// Stragglers may run, and the front slows for those who cannot. Within the length that a group of
// its size needs, all go alike.
void MatchSpeeds(Tick& tick, absl::Span<const uint32_t> slots, float slowest) {
  const auto left_for = [&](uint32_t slot) {
    const Way& way = tick.guides[slot].way;
    return way.cost - Dot(way.direction, tick.roster.footing(slot).local) * way.weight;
  };
  float front = kInfinity;
  float tail = 0;
  Tally all;
  for (const uint32_t slot : slots) {
    all.Add(tick.roster.build(slot), 1);
    if (!IsWaitedFor({tick, slot})) continue;
    front = std::min(front, left_for(slot));
    tail = std::max(tail, left_for(slot));
  }
  const float length = kSquadLength * BlobRadius(all.area());
  for (const uint32_t slot : slots) {
    const float weight = tick.guides[slot].way.weight;
    const auto beyond = [&](float apart) {
      return std::clamp((apart / weight - length) / kCatchingUp, 0.f, 1.f);
    };
    const float behind = beyond(left_for(slot) - front);
    const float ahead = beyond(tail - left_for(slot));
    const float speed = behind > 0 ? slowest + (tick.roster.build(slot).speed - slowest) * behind
                                   : slowest * (1 - ahead / 2);
    tick.paces[slot].speed = speed / tick.roster.footing(slot).cost;
  }
}

}  // namespace

void PaceSquads(Tick& tick) {
  for (const uint32_t index : tick.squads.kept_together()) {
    std::vector<uint32_t>& slots = tick.suspects;
    slots.clear();
    float slowest = kInfinity;
    for (const uint32_t slot : tick.squads.crew(index).members) {
      if (!tick.guides[slot].travelling || !tick.guides[slot].has_way) continue;
      slots.push_back(slot);
      tick.paces[slot] = {.substep = tick.substeps, .squad = index};
      if (IsWaitedFor({tick, slot})) slowest = std::min(slowest, tick.roster.build(slot).speed);
    }
    if (slowest == kInfinity) continue;
    std::ranges::sort(slots);
    MatchSpeeds(tick, slots, slowest);
    if (tick.squads.squad(index).order.how.formation && !LeadThroughLink(tick, index, slots))
      LeadFormation(tick, index, slots);
  }
  // Only now, since that can end a squad.
  for (const uint32_t slot : tick.passing) PassWaypoint(tick, slot);
  tick.passing.clear();
}

void KeepPace(Member member, Aim& aim) {
  const Pace& pace = member.tick.paces[member.slot];
  if (pace.substep != member.tick.substeps || pace.squad != member.guide().squad) return;
  aim.effort = std::min(aim.effort, pace.speed * member.footing().cost / member.build().speed);
  if (pace.want == Vec2{}) return;
  aim.want = pace.want;
  aim.room = aim.runway = kInfinity;
  aim.in_ranks = true;
}

}  // namespace flownav::internal
