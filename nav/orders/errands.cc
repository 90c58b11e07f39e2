#include "nav/orders/errands.h"

#include <algorithm>
#include <cmath>

#include "nav/crowd/right_of_way.h"
#include "nav/fields/line.h"
#include "nav/orders/tuning.h"

namespace flownav::internal {
namespace {

bool IsReturning(const Errand& errand) { return errand.calm >= kCalmAfter; }

bool IsMovingUp(Member member) {
  return member.duty().arrived() && member.squad().blob.filling > 0;
}

bool IsInView(Tick& tick, Member member, Vec2 point) {
  Ground& ground = tick.cache.GroundFor(member.agent().options.profile, member.build().size);
  const GridPoint from = ground.ToNodes(member.agent().options.position);
  const double cost = LineCost(ground, from, ground.ToNodes(point)) / kDistancePerCell;
  return cost <= kDearer * member.footing().cost * (Length(member.OffsetTo(Widen(point))) + 0.5);
}

// Whether a friend is on the move near the agent, or near where it is going.
bool IsDisturbed(Member member, const Errand& errand) {
  const Roster& roster = member.tick.roster;
  const Disc own = roster.discs()[member.slot];
  const float reach = own.radius + kCalmWithin;
  bool disturbed = false;
  const auto look_round = [&](Vec2 at) {
    roster.ForEachNear(at - Vec2{reach, reach}, at + Vec2{reach, reach}, [&](uint32_t slot) {
      const Disc other = roster.discs()[slot];
      disturbed |= Length(other.center - at) < reach + other.radius &&
                   member.tick.squads.duty(slot).travelling() &&
                   roster.motion(slot).velocity != Vec2{} &&
                   roster.PushEachOther(slot, member.slot);
    });
  };
  look_round(own.center);
  if (!disturbed)
    look_round(own.center +
               member.OffsetTo(Widen(
                   errand.trail[IsReturning(errand) ? errand.mark
                                                    : errand.mark - std::min(errand.mark, 4u)])));
  return disturbed;
}

// Returns whether it is still getting nearer. So it also minds its place for a moment once it is
// there, while the others come back.
bool WalkBack(Tick& tick, Member member, Errand& errand, float seconds) {
  const Build& build = member.build();
  const auto distance_to = [&](Vec2 point) { return Length(member.OffsetTo(Widen(point))); };
  // It may be jostled round a corner, so it chooses afresh each time.
  const auto mark = std::ranges::find_if(errand.trail, [&](Vec2 point) {
    return distance_to(point) < kTrailSight && IsInView(tick, member, point);
  });
  if (mark != errand.trail.end()) errand.mark = static_cast<uint32_t>(mark - errand.trail.begin());
  const float left =
      distance_to(errand.trail[errand.mark]) + 2 * kTrailSight * static_cast<float>(errand.mark);
  errand.stalled += seconds;
  if (left < errand.nearest - std::min(build.radius, build.speed) / 4 / member.footing().cost) {
    errand.nearest = left;
    errand.stalled = 0;
  }
  const float patience =
      (left > 4 * build.radius ? kStuckAfter : kContentAfter) +
      (build.turn_rate > 0 ? kPi / build.turn_rate : 0) +
      (build.acceleration > 0 ? std::sqrt(2 * build.radius / build.acceleration) : 0);
  return errand.stalled < patience;
}

// Returns whether the errand goes on.
bool GoOn(Tick& tick, uint32_t slot, Errand& errand, float seconds) {
  const Member member{tick, slot};
  if (IsMovingUp(member) || errand.trail.size() > kLongestTrail) return false;
  tick.roster.SetAwake(slot, true);
  // Looking round takes long in a large crowd, so each does it only now and then.
  const bool looks = (tick.squads.state().beat + slot) % 4 == 0;
  if (member.agent().claim || (looks && IsDisturbed(member, errand))) {
    // The line to its mark was clear, so what lies beyond that is of no more use.
    errand.trail.resize(errand.mark + 1);
    errand.calm = errand.stalled = 0;
    errand.nearest = kInfinity;
  }
  errand.calm = std::min(errand.calm + seconds, kCalmAfter);
  if (!IsReturning(errand)) {
    if (Length(member.OffsetTo(Widen(errand.trail.back()))) > 0.7f)
      errand.trail.push_back(member.agent().options.position);
    errand.mark = static_cast<uint32_t>(errand.trail.size() - 1);
    return true;
  }
  if (WalkBack(tick, member, errand, seconds)) return true;
  tick.squads.FaceAlong(slot, errand.heading);
  return false;
}

}  // namespace

bool HasMadeWay(Member member, uint32_t place) {
  const Squads& squads = member.tick.squads;
  if (IsMovingUp(member) || member.build().external || member.footing().trapped() ||
      member.tick.step.bodies[place].stance() != Stance::kIdle)
    return false;
  // The rest of its own group have come to stay.
  const auto is_passing = [&](uint32_t slot) {
    const Duty& duty = squads.duty(slot);
    const uint32_t last = duty.queue.empty() ? duty.task.squad : duty.queue.back().squad;
    return duty.travelling() && last != member.duty().task.squad;
  };
  const std::optional<Claim>& claim = member.agent().claim;
  bool made_way = claim && ClaimantOf(*claim) < member.tick.roster.SlotCount() &&
                  is_passing(ClaimantOf(*claim));
  member.tick.step.ForEachContact(place, [&](Contact contact) {
    const uint32_t other = member.tick.step.bodies[contact.place].slot();
    made_way |= is_passing(other) ||
                (squads.away().Contains(other) && squads.errand(other).calm < kCalmAfter / 2);
  });
  return made_way;
}

void StartErrands(Tick& tick) {
  tick.displaced.Drain([&](uint32_t slot) {
    const Agent& agent = tick.roster.agent(slot);
    tick.squads.StartErrand(slot, {.trail = {agent.previous}, .heading = agent.options.heading});
  });
}

void RunErrands(Tick& tick, float seconds) {
  if (tick.squads.away().size() == 0) return;
  tick.listed.clear();
  tick.squads.away().ForEach([&](uint32_t slot) {
    if (!GoOn(tick, slot, tick.squads.errand(slot), seconds)) tick.listed.push_back(slot);
  });
  for (const uint32_t slot : tick.listed) tick.squads.EndErrand(slot);
}

void HeadHome(Member member, Intent& intent) {
  const Errand& errand = member.tick.squads.errand(member.slot);
  if (!IsReturning(errand)) return;
  const Vec2 way = member.OffsetTo(Widen(errand.trail[errand.mark]));
  const Build& build = member.build();
  if (errand.mark == 0 && Length(way) < build.radius / (build.limited() ? 4 : 16)) return;
  intent.want = Unit(way);
  intent.pace = kInfinity;
  intent.runway = intent.room = Length(way);
  // Until it is nearly there it is a mover, after all others, so that it can take its turn at a
  // door.
  if (errand.mark == 0 && intent.room < 2 * build.radius) return;
  intent.stance = Stance::kMoving;
  intent.rank = intent.left = 1e5f + static_cast<float>(errand.mark) + intent.room;
}

}  // namespace flownav::internal
