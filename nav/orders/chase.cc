#include "nav/orders/chase.h"

#include <algorithm>
#include <cmath>

#include "nav/orders/blob.h"
#include "nav/orders/goal_bounds.h"
#include "nav/orders/range.h"
#include "nav/routes/priced_field.h"
#include "profiles/footprints/sight.h"

namespace flownav::internal {
namespace {

// In cells.
float DistanceFromLastSeen(const Tick& tick, const Squad& squad, uint32_t slot) {
  return Member{tick, slot}.InCells(
      Length(tick.roster.agent(slot).options.position - squad.last_seen));
}

// Keeping a constant bearing is the quickest way to meet a target that holds its course.
void Intercept(Member member, Gap gap, Vec2 velocity, Aim& aim) {
  const float top = member.build().speed / member.footing().cost;
  // A target that is far off will have turned by then, and corners must be passed as they stand.
  const float trust = member.guide().way.post_count > 0
                          ? 0
                          : std::min(1.f, kLongestLead * top / std::max(gap.distance, 1e-3f));
  const Vec2 across = Limit(Lead(member, velocity, aim.want) * trust, kMostLead * top);
  const float along = std::min(Positive(Dot(velocity, aim.want)) + ClosingSpeed(member, gap),
                               std::sqrt(top * top - Dot(across, across)));
  const Vec2 own = IsAheadOfFriend(member, gap, velocity) ? WayToFallIn(gap, velocity)
                                                          : aim.want * along + across;
  if (HasDirection(own)) aim.want = Unit(own);
  aim.effort = std::min(1.f, Length(own) / top + 1e-4f);
  aim.room = aim.runway = kInfinity;
  aim.runs = true;
  aim.plugged = aim.in_throng = false;
}

}  // namespace

bool IsAheadOfFriend(Member member, Gap gap, Vec2 velocity) {
  const Build& target = member.tick.roster.build(*TargetOf(member.tick, member.squad()));
  return target.team == member.build().team && Dot(gap.direction, Unit(velocity)) < -0.25f &&
         gap.distance < 3 * member.build().radius;
}

Vec2 WayToFallIn(Gap gap, Vec2 velocity) {
  return velocity * 0.5f + Right(velocity) * (Cross(velocity, gap.direction) > 0 ? -0.5f : 0.5f);
}

bool Chase::IsLost(const Tick& tick, const Squad& squad) const { return !TargetOf(tick, squad); }

void Chase::Refine(Member member, Aim& aim) const {
  // The order is lost, and ends with this substep.
  if (!TargetOf(member.tick, member.squad())) return;
  const Gap gap = GapOf(member);
  const float to_range = WayIntoRange(member, gap);
  const Guide& guide = member.guide();
  const bool ranged = member.squad().order.how.range.has_value();
  const bool straight = !guide.by_field || (!ranged && gap.distance < member.build().radius / 2);
  aim.near |= to_range < 1;
  if (straight) {
    aim.want = guide.by_field ? gap.direction
                              : PassPosts(gap.direction, member.footing().local, guide.way,
                                          member.build().margin);
    aim.to_end = gap.direction * to_range;
    aim.room = ranged ? kInfinity : to_range;
    aim.runway = aim.room + member.build().radius / 8;
    aim.cost = to_range * guide.way.weight;
  }
  const Vec2 velocity = VelocityOfTarget(member);
  if (ranged) AimIntoRange(member, gap, velocity, aim);
  if (!straight) return;
  aim.cost = to_range * guide.way.weight;
  if (velocity != Vec2{} && (to_range > 0 || HasLineWithin(member, kInfinity)))
    Intercept(member, gap, velocity, aim);
}

bool Chase::HasStrayed(Member member) {
  const std::optional<uint32_t> target = TargetOf(member.tick, member.squad());
  return target && member.guide().by_field &&
         DistanceFromLastSeen(member.tick, member.squad(), *target) > 0.5f;
}

bool Chase::HasMissed(Member member, const Aim& aim, const Signs& signs) {
  return HasStrayed(member) && JudgeGathering(member, aim, signs) == Verdict::kArrived;
}

Vec2 VelocityOfTarget(Member member) {
  const std::optional<uint32_t> slot = TargetOf(member.tick, member.squad());
  if (!slot) return {};
  const Member target{member.tick, *slot};
  const Agent& agent = target.agent();
  const Travelling* travelling = target.duty().travelling();
  const bool under_way =
      travelling != nullptr ? travelling->stalled < kContentAfter
                            : (target.duty().arrived() && target.squad().order.target != AgentId{});
  Vec2 velocity = under_way ? agent.velocity : Vec2{};
  // That of one that the game moves is only what it wants.
  if (agent.options.external)
    velocity = target.OffsetTo(Widen(agent.previous)) * (-1 / member.tick.dt);
  return Length(velocity) > kLeastRun * std::min(target.build().speed / target.footing().cost,
                                                 member.build().speed)
             ? velocity
             : Vec2{};
}

Vec2 Lead(Member member, Vec2 velocity, Vec2 toward) {
  const Member target{member.tick, *TargetOf(member.tick, member.squad())};
  // Two who chase each other would otherwise drift off side by side.
  const bool chases =
      target.duty().task.squad != kNoSquad && target.squad().order.target != AgentId{};
  return Right(toward) * (Cross(toward, velocity) * (chases ? kLeadOfChaser : 1));
}

float GapToHold(Member member) {
  return RangeOf(member) - std::min(kHeldWithin * RangeOf(member), member.build().radius) -
         member.build().radius / 50;
}

float ClosingSpeed(Member member, Gap gap) {
  const float way = Positive(gap.distance - GapToHold(member));
  const float seconds = member.tick.step.duration;
  const float braking = kBraking * member.build().acceleration;
  if (braking == 0) return way / seconds;
  const float lag = braking * seconds;
  return 2 * braking * way / (std::sqrt(2 * braking * way + lag * lag) + lag);
}

std::optional<Way> WayInView(Member member, uint32_t target, bool stands) {
  const Roster& roster = member.tick.roster;
  const Cell node = CellOf(member.footing().node);
  const Cell far_end = InNodes(roster.footing(target).at, member.build().size).cell();
  Ground& ground = *member.guide().ground;
  const Way way = StraightWay(ground, node, ToVec({far_end.x - node.x, far_end.y - node.y}));
  if (way.cost == kInfinity || MayLinkBeat(ground, node, way.end, way.cost)) return std::nullopt;
  if (stands && way.cost > PlainCostOf(ground) * (Length(way.end) + kMostWading))
    return std::nullopt;
  const std::optional<LinePurpose> line = member.squad().order.how.needs_line;
  if (line && !HasLine(member.tick.obstacles, member.agent().options.profile, ground.CenterOf(node),
                       ground.CenterOf(far_end), *line))
    return std::nullopt;
  const float usual = kDearer * std::max(way.weight, ground.WeightAt(far_end) / kDistancePerCell);
  return way.cost <= usual * (Length(way.end) + 2) ? std::optional(way) : std::nullopt;
}

void LookAgain(Tick& tick, uint32_t squad) {
  Squad& chasers = tick.squads.squad(squad);
  const AgentOptions& target = tick.roster.agent(*TargetOf(tick, chasers)).options;
  chasers.last_seen = target.position;
  chasers.seen_radius = target.radius;
  chasers.obstacles = DigestOfObstacles(tick, chasers);
  tick.squads.Redirect(squad);
  tick.schedule_busy = true;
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
    const Crew& crew = tick.squads.crew(index);
    const Agent& seen = tick.roster.agent(*target);
    // Where the target has come to rest, there may be a place in range that there was not before.
    const bool reopens = crew.stranded.count() > 0 && squad.order.how.range && strayed > 0.25f &&
                         seen.options.position == seen.previous;
    if (reopens || seen.options.radius != squad.seen_radius ||
        (strayed > kLeastStray && std::ranges::any_of(crew.members, too_far_for))) {
      LookAgain(tick, index);
    }
  });
}

}  // namespace flownav::internal
