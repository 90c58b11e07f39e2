#include "nav/orders/aims.h"

#include <algorithm>
#include <array>
#include <new>
#include <variant>

#include "nav/crowd/set_out.h"
#include "nav/crowd/slipping.h"
#include "nav/orders/errands.h"
#include "nav/orders/pacing.h"
#include "nav/orders/progress.h"
#include "nav/orders/range.h"
#include "nav/orders/tuning.h"
#include "nav/routes/driving.h"
#include "profiles/prefetch.h"

namespace flownav::internal {
namespace {

float RunwayAlong(const Way& way, Vec2 local, float room) {
  const float runway = way.runway - Dot(way.direction, local);
  // Past the bend that it slowed for, it speeds up again.
  if (way.least_runway > 0) return way.least_runway + std::abs(runway - way.least_runway);
  if (way.straight) return room + way.beyond;
  return std::max(runway, way.has_end ? room : 0.5f);
}

// At a waypoint it slows only for the bend toward the next goal, where that is a point.
float RunwayPastWaypoint(Member member, Vec2 to_end) {
  const Goal& next = member.tick.squads.squad(member.duty().queue.front().squad).order.goal;
  const auto* point =
      next.parts().size() == 1 ? std::get_if<GoalPoint>(&next.parts()[0].place) : nullptr;
  if (point == nullptr) return 0;
  const Vec2 onward = member.OffsetTo(Widen(point->position)) - to_end;
  return std::min(Length(onward), RunwayOfBend(Unit(to_end), Unit(onward), 0, member.build()));
}

// For a mover that may have been getting nowhere.
void MindDelay(Member member, const Aim& aim, Intent& intent) {
  const Build& build = member.build();
  const Travelling& travelling = *member.duty().travelling();
  intent.held_up =
      Delay(member, aim) - PaceOf(build) / build.speed - std::min(travelling.excused, kPatience);
  if (aim.in_throng) intent.held_up = HeldUpInThrong(member, intent.held_up);
  // In a tight corner, only its own way may lead out.
  intent.flocks &= intent.held_up < kContentAfter;
  if (travelling.jammed > kLongestQueue) intent.slips_over = 0;
  if (!(travelling.stuck || travelling.stalled > kLongestTurn)) return;
  // In the end it stops pressing and pacing, so that all come to rest.
  const float overdue =
      aim.in_throng
          ? -1
          : travelling.stalled - std::max(kWaitsAfter, kLongestDetour * build.radius / build.speed);
  const bool plugged = aim.plugged && (!aim.in_throng || Delay(member, aim) > 2 * kAsksFor);
  // One that has met a wall on both sides needs no time for a long way round.
  const Agent& agent = member.agent();
  const bool gives_up = !aim.in_throng && travelling.stalled > kWaitsAfter &&
                        (agent.detour ? agent.detour->hopeless : agent.waiting);
  intent.waits = travelling.stuck && (plugged || overdue > 0 || gives_up);
  if (plugged) return void(intent.held_up = 0);
  if (intent.slips_over == 0 || (member.footing().walls == 0 && overdue <= kLongestJam)) return;
  intent.slips_over = overdue > kLongestJam && travelling.stuck
                          ? 0
                          : RoomToPass(member.tick.roster.CellsOf(member.slot),
                                       member.footing().at.cell(), build.radius);
}

HWY_INLINE Intent OnTheWay(Member member, const Aim& aim) {
  const Guide& guide = member.guide();
  // A plug counts once, or one that stands deep in it would rank behind those who queue after it.
  const float toll = aim.plugged ? std::min(aim.toll, TollOfPlug(*guide.ground)) : aim.toll;
  return {.want = aim.want,
          .pace = kInfinity,
          .room = aim.room,
          .runway = aim.runway,
          .rank = RankOnTheWay(guide, aim) + toll,
          .left = RankOnTheWay(guide, aim),
          .dearest = guide.way.dearest,
          .party = PartyOf(guide.squad, guide.cut_off()),
          .file = guide.file,
          .target = guide.target,
          .stance = Stance::kMoving,
          .flocks = guide.by_field && !aim.in_goal && !aim.plugged && !aim.in_ranks};
}

Intent AtRest(Member member) {
  const Duty& duty = member.duty();
  Intent intent{.stance = StanceAtRest(member)};
  if (duty.settled()) {
    const auto* arrived = std::get_if<Arrived>(&duty.phase);
    intent.rank = arrived != nullptr ? arrived->rank : std::get<Stranded>(duty.phase).rank;
    intent.party = PartyAtRest(member);
    intent.target = TargetOf(member.tick, member.squad()).value_or(kNoSlot);
    intent.settled = true;
    if (arrived != nullptr) member.kind().Rest(member, intent);
  }
  if (duty.facing && !(intent.stance == Stance::kInRange && intent.want != Vec2{})) {
    intent.want = Unit(member.OffsetTo(Widen(*duty.facing)));
    intent.pace = 0;
  }
  if (member.tick.squads.away().Contains(member.slot)) HeadHome(member, intent);
  return intent;
}

Intent OutOfWall(Member member, Aim& aim) {
  const Way& way = member.guide().way;
  const Vec2 to_exit = way.has_end ? way.end - member.footing().local : Vec2{};
  aim = {.want = Unit(to_exit), .cost = 1e30f, .near = !way.has_end};
  Intent intent = member.duty().travelling() ? OnTheWay(member, aim) : AtRest(member);
  intent.want = aim.want;
  intent.pace = kInfinity;
  intent.room = Length(to_exit);
  return intent;
}

// The aim that its way gives, before its order has had a say.
HWY_INLINE Aim AimAlongWay(Member member) {
  const Way& way = member.guide().way;
  const Vec2 local = member.footing().local;
  Aim aim{.want = way.direction,
          .cost = Positive(way.cost - Dot(way.direction, local) * way.weight),
          .in_goal = way.in_goal,
          .near = way.in_goal,
          .plugged = way.plugged};
  if (way.has_end) {
    aim.to_end = way.end - local;
    aim.room = Length(aim.to_end);
    aim.near |= aim.room < 1 + member.build().radius;
  }
  // In a crowd, this choice differs from one agent to the next, so it is made without a branch.
  const std::array<Vec2, 2> wants = {way.direction, aim.to_end * (1 / (aim.room + 1e-30f))};
  aim.want = wants[way.straight ? 1 : 0];
  // Close by, the field's own cost is too coarse.
  if ((aim.near || !member.guide().by_field) && way.straight) aim.cost = aim.room * way.weight;
  aim.toll = Positive(way.toll - Dot(way.direction, local) * way.toll_weight);
  if (way.post_count > 0 && aim.want != Vec2{})
    aim.want = PassPosts(aim.want, local, way, member.build().margin);
  if (member.build().acceleration > 0) aim.runway = RunwayAlong(way, local, aim.room);
  return aim;
}

// For all but a mover that has only its way to follow.
HWY_NOINLINE void AimInFull(Tick& tick, const Batch& batch, uint32_t index) {
  const Member member{tick, tick.step.slots[index]};
  Aim& aim = tick.aims[member.slot];
  Intent intent;
  if (member.footing().trapped()) {
    intent = OutOfWall(member, aim);
  } else if (member.duty().travelling()) {
    aim = AimOf(member);
    KeepPace(member, aim);
    intent = OnTheWay(member, aim);
    if (tick.stalling[member.slot] != 0 || aim.in_throng) MindDelay(member, aim, intent);
    if (aim.effort < 1) intent.pace = aim.effort * member.build().speed / member.footing().cost;
    if (aim.in_ranks) intent.rank = tick.paces[member.slot].rank;
  } else {
    intent = AtRest(member);
    if (intent.stance == Stance::kInRange && intent.pace == 0 && !member.footing().trapped() &&
        tick.step.striders.Contains(member.slot))
      tick.posted.Add(batch, index);
  }
  SetOut(tick.step, index, intent);
}

}  // namespace

Stance StanceAtRest(Member member) {
  if (member.duty().arrived() && member.squad().order.how.range) return Stance::kInRange;
  const auto* idle = std::get_if<Idle>(&member.duty().phase);
  return idle != nullptr && idle->holding ? Stance::kHolding : Stance::kIdle;
}

Aim AimOf(Member member) {
  Aim aim = AimAlongWay(member);
  const Way& way = member.guide().way;
  if (member.queued() && member.build().acceleration > 0 && way.has_end && way.least_runway == 0) {
    aim.runway += RunwayPastWaypoint(member, aim.to_end);
  }
  if (member.kind().Refines(member)) member.kind().Refine(member, aim);
  return aim;
}

// In several short loops, as the processor can then work on several agents at once.
HWY_FLATTEN void TakeAim(Tick& tick, const Batch& batch) {
  Step& step = tick.step;
  Shortlist plain;
  Shortlist others;
  for (uint32_t i = batch.begin; i < batch.end; ++i) {
    hwy::Prefetch(&tick.guides[step.slots[step.Ahead(i)]]);
    const Member member{tick, step.slots[i]};
    const Guide& guide = member.guide();
    const bool is_plain = guide.travelling & !guide.refines & (tick.stalling[member.slot] == 0) &
                          !member.footing().trapped();
    plain.AddIf(is_plain, i);
    others.AddIf(!is_plain, i);
  }
  for (const uint32_t i : plain.slots()) {
    PrefetchSetOut(step, i);
    const Member member{tick, step.slots[i]};
    const Aim aim = AimAlongWay(member);
    // Member by member. A copy would read narrow stores with wide loads, and wait for them to land.
    new (&tick.aims[member.slot]) Aim{aim.want,   aim.to_end,  aim.cost, aim.toll,   aim.room,
                                      aim.runway, aim.in_goal, aim.near, aim.plugged};
  }
  for (const uint32_t i : plain.slots()) {
    const Member member{tick, step.slots[i]};
    SetOut(step, i, OnTheWay(member, tick.aims[member.slot]));
  }
  others.ForEach(
      [&](uint32_t i) FLOWNAV_PREFETCHES {
        PrefetchSetOut(step, i);
        Prefetch({tick, step.slots[i]});
      },
      [&](uint32_t i) { AimInFull(tick, batch, i); });
}

}  // namespace flownav::internal
