#include "nav/orders/chase.h"

#include <algorithm>

#include "nav/orders/blob.h"
#include "nav/orders/reach.h"

namespace flownav::internal {
namespace {

// In cells.
float DistanceFromLastSeen(const Tick& tick, const Squad& squad, uint32_t slot) {
  return Member{tick, slot}.InCells(
      Length(tick.roster.agent(slot).options.position - squad.last_seen));
}

}  // namespace

bool Chase::IsLost(const Tick& tick, const Squad& squad) const { return !TargetOf(tick, squad); }

void Chase::Refine(Member member, Aim& aim) const {
  const std::optional<uint32_t> target = TargetOf(member.tick, member.squad());
  // The order is lost, and ends with this substep.
  if (!target) return;
  const Gap gap = GapOf(member);
  float to_range = WayIntoRange(member, gap);
  if (member.squad().order.how.range) {
    // It must still be in range when the target has made its own move.
    const Vec2 velocity = member.tick.roster.agent(*target).velocity;
    to_range += Positive(Dot(velocity, gap.direction)) * member.tick.step.duration;
    StopInRange(member, to_range, aim);
  }
  aim.near |= to_range < 1;
  const Guide& guide = member.guide();
  if (guide.by_field && gap.distance >= member.build().radius / 2) return;
  aim.want = guide.by_field ? gap.direction
                            : PassPosts(gap.direction, member.footing().local, guide.way,
                                        member.build().margin);
  aim.to_end = gap.direction * to_range;
  aim.room = aim.runway = kInfinity;
  StopInRange(member, to_range, aim);
  aim.cost = to_range * guide.way.weight;
}

bool Chase::HasMissed(Member member, const Aim& aim, const Signs& signs) {
  const std::optional<uint32_t> target = TargetOf(member.tick, member.squad());
  return target && member.guide().by_field &&
         DistanceFromLastSeen(member.tick, member.squad(), *target) > 0.5f &&
         JudgeGathering(member, aim, signs) == Verdict::kArrived;
}

std::optional<Way> WayInView(Member member, uint32_t target) {
  const Roster& roster = member.tick.roster;
  const Cell node = CellOf(member.footing().node);
  const Cell far_end = InNodes(roster.footing(target).at, member.build().size).cell();
  Ground& ground = *member.guide().ground;
  const Way way = StraightWay(ground, node, ToVec({far_end.x - node.x, far_end.y - node.y}));
  if (way.cost == kInfinity) return std::nullopt;
  const float usual = kDearer * std::max(way.weight, ground.WeightAt(far_end) / kDistancePerCell);
  return way.cost <= usual * (Length(way.end) + 2) ? std::optional(way) : std::nullopt;
}

void LookAgain(Tick& tick, uint32_t squad) {
  Squad& chasers = tick.squads.squad(squad);
  chasers.last_seen = tick.roster.agent(*TargetOf(tick, chasers)).options.position;
  tick.squads.Redirect(squad);
}

void KeepUpWithTargets(Tick& tick) {
  tick.squads.ForEach([&](uint32_t index) {
    const Squad& squad = tick.squads.squad(index);
    const std::optional<uint32_t> target = TargetOf(tick, squad);
    if (!target) return;
    const float strayed = DistanceFromLastSeen(tick, squad, *target);
    const auto too_far_for = [&](uint32_t slot) {
      return 3 * strayed > DistanceFromLastSeen(tick, squad, slot);
    };
    if (strayed > kLeastStray &&
        std::ranges::any_of(tick.squads.crew(index).members, too_far_for)) {
      LookAgain(tick, index);
    }
  });
}

}  // namespace flownav::internal
