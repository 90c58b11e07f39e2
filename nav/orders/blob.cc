#include "nav/orders/blob.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <variant>

#include "nav/orders/arrival.h"
#include "profiles/footprints/middle.h"

namespace flownav::internal {
namespace {

// Whether it stands out of a blob of `area` by less than so many `radii`.
bool IsWithinBlob(Member member, const Aim& aim, double area, float packing, float radii) {
  const Guide& guide = member.guide();
  // Dear ground under the member says nothing of the rest of its way.
  const float weight = guide.way.has_end && aim.room > 1
                           ? std::min(guide.way.weight, aim.cost / (aim.room - 1))
                           : guide.way.weight;
  const float margin = radii * member.build().radius;
  const float reach = BlobRadius(area, packing);
  // A round blob is a length, which cheap ground on the way does not stretch.
  float edge = guide.way.has_end && aim.room < reach + margin ? reach * weight : 0;
  if (guide.by_field && guide.route) edge = std::max(edge, guide.route->CostOfArea(area / packing));
  return aim.cost < edge + margin * weight;
}

// Whether someone at rest stands on the very spot that it is going to, and the ground between the
// two is full of such. They need not be its mates.
bool IsCrowdedOut(Member member, const Aim& aim) {
  const Roster& roster = member.tick.roster;
  const Way& way = member.guide().way;
  const float radius = member.build().radius;
  if (!way.has_end || aim.cost > (1.3f * aim.room + 1) * way.weight) return false;
  const Vec2 end = roster.discs()[member.slot].center + aim.to_end;
  // Counts those at rest whose discs come within `reach` of the end.
  const auto resting_within = [&](float reach) {
    Tally resting;
    roster.ForEachNear(end - Vec2{reach, reach}, end + Vec2{reach, reach}, [&](uint32_t slot) {
      const Disc disc = roster.discs()[slot];
      if (member.tick.squads.duty(slot).travelling() || !roster.PushEachOther(slot, member.slot))
        return;
      if (Length(disc.center - end) < reach + disc.radius) resting.Add(roster.build(slot), 1);
    });
    return resting;
  };
  return resting_within(1.2f * radius).count() > 0 &&
         aim.room < BlobRadius(resting_within(aim.room).area(), kLoosePacking) + radius;
}

// They have guides only while they move up.
void UnbriefArrived(Tick& tick, const Crew& crew) {
  for (const uint32_t slot : crew.members) {
    if (tick.squads.duty(slot).arrived()) tick.squads.unbriefed().Set(slot, true);
  }
}

}  // namespace

double ExpectedArea(const Crew& crew, const Tally& mates) {
  if (mates.count() == 0) return 0;
  double area = -crew.arrived.area() - crew.stranded.area();
  for (const auto& [size, members] : crew.sizes) area += members.area();
  // Those who are wider than any that have come may not fit the way.
  const double count =
      static_cast<double>(crew.members.size()) - crew.arrived.count() - crew.stranded.count();
  return mates.area() + std::min(area, mates.area() * std::min(count / mates.count(), kMostToCome));
}

bool HasGroundForAll(Member member, double area) {
  const Guide& guide = member.guide();
  return guide.has_way && guide.by_field && !guide.way.has_end && guide.way.beyond == 0 &&
         guide.route && guide.route->CostOfArea(area / kPacking) == 0;
}

bool FitsInBlob(Member member, const Aim& aim, const Signs& signs, const Tally& mates) {
  // At a door everyone is slowed, however much room there is beyond it.
  if (member.footing().walls == 0 ? signs.slowed : signs.content)
    return IsWithinBlob(member, aim, ExpectedArea(member.crew(), mates), kLoosePacking, 2);
  // Where the goal's own nodes have room for all, it first tries to get onto them.
  if (!aim.in_goal && HasGroundForAll(member, mates.area())) return false;
  return IsWithinBlob(member, aim, mates.area(), kPacking, 1);
}

Verdict JudgeGathering(Member member, const Aim& aim, const Signs& signs) {
  const bool cut_off = member.guide().cut_off();
  const bool touches_mate = cut_off ? signs.touches_stranded : signs.touches_arrived;
  const Tally& mates = cut_off ? member.crew().stranded : member.crew().arrived;
  // Looking round takes long in a large crowd, so each does it only now and then.
  const bool looks_round = signs.content && signs.touches_rest &&
                           (member.tick.roster.state().tick + member.slot) % 8 == 0;
  const bool there = HasReached(member, signs) || (aim.in_goal && signs.content) ||
                     (touches_mate && FitsInBlob(member, aim, signs, mates)) ||
                     (looks_round && IsCrowdedOut(member, aim));
  if (!there) {
    const bool presses =
        touches_mate && signs.content && member.duty().travelling()->stalled < kWaitsAfter;
    return presses ? Verdict::kPresses : Verdict::kGoesOn;
  }
  return cut_off ? Verdict::kStranded : Verdict::kArrived;
}

bool IsInPlace(Member member, const Aim& aim) {
  const Tally& mates = member.duty().arrived() ? member.crew().arrived : member.crew().stranded;
  if (aim.in_goal && !member.guide().way.exact) return true;
  if (mates.count() == 1) return aim.room <= 2 * ToleranceOf(member);
  // Those who come later jostle it, so it keeps a place that it would not be given.
  const double others = ExpectedArea(member.crew(), mates) - member.build().area();
  return IsWithinBlob(member, aim, others, kLoosePacking, 4);
}

void MoveUp(Member member, Vec2 drift, float worth_a_turn, Intent& intent) {
  if (member.squad().blob.filling == 0) return;
  // One that cannot move sideways turns only for a way that is worth it.
  const Vec2 heading = member.agent().options.heading;
  if (member.build().turn_rate > 0 && Length(drift) < worth_a_turn)
    drift = heading * Positive(Dot(drift, heading));
  intent.want = Unit(drift);
  intent.pace = kDrift * Length(drift);
}

bool MovesUpByWay(Member member) {
  return member.duty().arrived() && member.squad().blob.filling > 0 && member.kind().RestsByWay();
}

bool IsInBlob(Member member) {
  const std::vector<GoalPart>& parts = member.squad().order.goal.parts();
  const auto* area = parts.size() == 1 ? std::get_if<GoalArea>(&parts[0].place) : nullptr;
  if (parts.size() == 1 && (area == nullptr || IsCentred(area->shape))) return true;
  return Length(member.OffsetTo(Widen(member.squad().blob.middle))) <
         2 * BlobRadius(member.crew().arrived.area());
}

void StartFilling(Tick& tick, uint32_t slot) {
  const Member member{tick, slot};
  const std::optional<Blob> blob = member.kind().BlobFor(member);
  if (!blob) return;
  if (member.squad().blob.filling == 0) UnbriefArrived(tick, member.crew());
  tick.squads.squad(member.duty().task.squad).blob = *blob;
}

void Press(Tick& tick, uint32_t slot) {
  const Member member{tick, slot};
  if (std::exchange(tick.squads.crew(member.duty().task.squad).pressed, true)) return;
  if (!member.guide().cut_off()) StartFilling(tick, slot);
  for (const uint32_t mate : member.crew().members) {
    tick.roster.agent(mate).jostled = 0;
    tick.roster.SetAwake(mate, true);
  }
}

void RecallStrays(Tick& tick) {
  tick.suspects.clear();
  tick.squads.ForEach([&](uint32_t index) {
    const float filling = tick.squads.squad(index).blob.filling;
    if (filling == 0 || filling > tick.step.duration) return;
    const Crew& crew = tick.squads.crew(index);
    for (const uint32_t slot : crew.members) {
      const Member member{tick, slot};
      const Guide& guide = member.guide();
      if (!MovesUpByWay(member) || !tick.step.striders.Contains(slot) || !guide.has_way ||
          !guide.by_field || !guide.route)
        continue;
      // It would only arrive again where it did before.
      const float gap = std::get<Arrived>(member.duty().phase).gap;
      if (HasGroundForAll(member, ExpectedArea(crew, crew.arrived)) &&
          guide.way.cost > (kStray + std::max(2 * member.build().radius, gap)) * guide.way.weight)
        tick.suspects.push_back(slot);
    }
  });
  for (const uint32_t slot : tick.suspects) tick.squads.Enter(slot, Travelling{});
}

void FillBlobs(Tick& tick, float seconds) {
  tick.squads.ForEach([&](uint32_t index) {
    Blob& blob = tick.squads.squad(index).blob;
    tick.squads.crew(index).pressed = false;
    if (blob.filling == 0) return;
    blob.filling = Positive(blob.filling - seconds);
    if (tick.squads.squad(index).order.how.range) return;
    if (blob.filling == 0) UnbriefArrived(tick, tick.squads.crew(index));
    // Whole numbers add up alike in any order.
    int64_t x = 0;
    int64_t y = 0;
    int64_t count = 0;
    for (const uint32_t slot : tick.squads.crew(index).members) {
      if (!tick.squads.duty(slot).arrived() || !IsInBlob({tick, slot})) continue;
      x += tick.roster.footing(slot).at.x;
      y += tick.roster.footing(slot).at.y;
      ++count;
      tick.roster.SetAwake(slot, true);
    }
    blob.drift = {};
    if (count == 0 || blob.filling == 0 || !tick.roster.grid().CellAt(blob.middle)) return;
    const GridPoint goal = ToGrid(tick.roster.grid(), blob.middle);
    const Spot mean{static_cast<int32_t>(x / count), static_cast<int32_t>(y / count)};
    blob.drift = (Spot{} + Narrow(Vec2d{goal.x, goal.y})) - mean;
  });
}

}  // namespace flownav::internal
