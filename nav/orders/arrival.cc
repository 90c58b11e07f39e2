#include "nav/orders/arrival.h"

#include <algorithm>
#include <cmath>
#include <variant>

#include "nav/orders/aims.h"
#include "nav/orders/blob.h"
#include "nav/orders/chase.h"
#include "nav/orders/choose_route.h"
#include "nav/orders/marches.h"
#include "nav/orders/progress.h"
#include "nav/orders/reach.h"
#include "nav/orders/tuning.h"

namespace flownav::internal {
namespace {

// Whether walls or dear ground take most of a step along its way.
bool IsBarred(Member member, const Aim& aim) {
  const float length = member.build().stride / 4;
  const Vec2 kept =
      KeepToGround(member.tick.step, member.tick.places[member.slot], aim.want * length);
  return Dot(kept, aim.want) < length / 2;
}

Signs SignsOf(Member member, const Aim& aim) {
  const Step& step = member.tick.step;
  const uint32_t place = member.tick.places[member.slot];
  const float delay = Delay(member, aim);
  const Build& build = member.build();
  // While its queue is moving it will yet get through the door, if there is one.
  const float queued = member.guide().cut_off() ? 0 : member.duty().travelling()->excused;
  Signs signs{.jostled = step.ContactsOf(place) > 0 || member.agent().options.external,
              .slowed = delay > std::min(kSlowed * PaceOf(build) / build.speed, kContentAfter),
              .content = delay - queued > kContentAfter,
              .hemmed = step.Is(&Pack::hemmed, place)};
  signs.barred = signs.content && IsBarred(member, aim);
  // A vehicle may be long in coming round to its point, but gets there unless something stops it.
  if (!signs.jostled && member.guide().way.exact && !member.squad().order.how.range)
    signs.content = signs.barred;
  if (member.guide().way.has_end) {
    signs.miss = Length(aim.to_end - step.strides[place].move);
    const Vec2 drive = member.agent().drive;
    const float acceleration = member.build().acceleration;
    if (acceleration > 0 && !member.queued()) {
      signs.miss = std::max(signs.miss, Dot(drive, drive) / (2 * acceleration) - signs.miss);
    }
  }
  if (!step.Is(&Pack::beside_rest, place)) return signs;
  const uint32_t squad = member.duty().task.squad;
  step.ForEachContact(place, [&](Contact contact) {
    const Body& other = step.bodies[contact.place];
    // One that is going round those who stand firm keeps a little way off them.
    const float reach = contact.reach * (contact.firm() ? 1.2f : kTouch);
    if (other.stance() == Stance::kMoving ||
        Length(step.at[contact.place] - step.at[place]) > reach)
      return;
    signs.touches_rest = true;
    signs.touches_arrived |= other.IsOfParty(PartyOf(squad, false));
    signs.touches_stranded |= other.IsOfParty(PartyOf(squad, true));
  });
  return signs;
}

Verdict JudgeByKind(Member member, const Aim& aim) {
  const Signs signs = SignsOf(member, aim);
  if (member.guide().way.beyond == 0) return member.kind().Judge(member, aim, signs);
  // Only the field to the goal can say whether it is at the edge of a blob.
  const Verdict verdict = member.kind().Judge(member, aim, {});
  const bool joins =
      verdict == Verdict::kGoesOn && (signs.touches_arrived || signs.touches_stranded);
  return joins ? Verdict::kJoins : verdict;
}

Verdict VerdictOn(Member member, float excused) {
  const Aim& aim = member.tick.aims[member.slot];
  if (member.guide().nearest == kNowhere) return Verdict::kStranded;
  const Verdict verdict = member.guide().has_way ? JudgeByKind(member, aim) : Verdict::kGoesOn;
  // A way may have opened, which it will hear of when its march has searched again.
  const uint32_t march = member.duty().march();
  if (verdict == Verdict::kStranded && march != kNoMarch &&
      member.squad().marches[march]->doubt == Doubt::kBroken) {
    return Verdict::kGoesOn;
  }
  const Travelling& travelling = *member.duty().travelling();
  // A loop of places that are all out of reach would otherwise search again in every substep.
  if (verdict == Verdict::kStranded && member.queued() && travelling.stalled < kContentAfter &&
      member.tick.squads.Loops(member.slot)) {
    return Verdict::kGoesOn;
  }
  if (verdict != Verdict::kGoesOn && verdict != Verdict::kPresses) return verdict;
  if (travelling.stuck) return travelling.stalled == 0 ? Verdict::kFreed : verdict;
  const float limit = member.agent().detour ? kDetourStuckAfter : kStuckAfter;
  const float delay = Delay(member, aim);
  return delay - excused > limit || (delay > limit && travelling.stalled > kLongestQueue)
             ? Verdict::kStuck
             : verdict;
}

void Finish(Tick& tick, uint32_t slot, bool arrived) {
  const Member member{tick, slot};
  const uint32_t march = member.duty().march();
  const ObstacleId obstacle = !arrived && march != kNoMarch && member.guide().nearest < kNowhere
                                  ? member.squad().marches[march]->obstacle
                                  : ObstacleId{};
  if (!arrived) Report(tick, AgentEventType::kUnreachable, slot, obstacle);
  const bool breaches = member.squad().order.how.breach && obstacle != ObstacleId{};
  if (!member.duty().queue.empty() && !breaches) {
    return arrived ? PassWaypoint(tick, slot) : tick.squads.Advance(slot, tick.squads.Loops(slot));
  }
  if (arrived) Report(tick, AgentEventType::kArrived, slot);

  const Crew& crew = member.crew();
  const auto rank = static_cast<float>((arrived ? crew.arrived : crew.stranded).area());
  const float gap = crew.kind->KeepsWatch() ? GapOf(member).distance
                    : member.guide().has_way
                        ? std::min(member.guide().way.cost / member.guide().way.weight, 1e30f)
                        : 0;
  if (!arrived) {
    const uint32_t nearest = member.guide().nearest;
    const uint32_t goal_cells = nearest == kNoNode ? DigestOfGoal(tick, slot) : 0;
    return tick.squads.Enter(slot, Stranded{rank, gap, goal_cells, nearest, obstacle});
  }
  if (const std::optional<Ranks>& ranks = member.squad().ranks; ranks && ranks->deployed)
    tick.squads.FaceAlong(slot, ranks->facing);
  if (crew.members.size() > 1) StartFilling(tick, slot);
  tick.squads.Enter(slot, Arrived{rank, gap});
}

void Act(Tick& tick, uint32_t slot, Verdict verdict) {
  if (verdict == Verdict::kArrived || verdict == Verdict::kStranded) {
    Finish(tick, slot, verdict == Verdict::kArrived);
  } else if (verdict == Verdict::kPresses) {
    Press(tick, slot);
  } else if (verdict == Verdict::kJoins) {
    HeadForGoal(tick, slot);
  } else if (verdict == Verdict::kMissed) {
    LookAgain(tick, tick.squads.duty(slot).task.squad);
  } else if (verdict != Verdict::kGoesOn) {
    Travelling travelling = *tick.squads.duty(slot).travelling();
    travelling.stuck = verdict == Verdict::kStuck;
    tick.squads.Enter(slot, travelling);
    if (travelling.stuck) Report(tick, AgentEventType::kStuck, slot);
  }
}

}  // namespace

void PassWaypoint(Tick& tick, uint32_t slot) {
  const bool loops = tick.squads.Loops(slot);
  if (loops) Report(tick, AgentEventType::kArrived, slot);
  tick.squads.Advance(slot, loops);
}

float ToleranceOf(Member member) {
  const Build& build = member.build();
  if (!build.limited()) return std::max(kRest * build.radius, 16 / kSpotsPerCell);
  // A vehicle does not come round again for the sake of a waypoint, or of the centre of a cell.
  return member.queued() || !member.guide().way.exact ? 0.4f : 0.05f;
}

bool HasReached(Member member, const Signs& signs) {
  const bool loose = signs.jostled || signs.content;
  return signs.miss <= std::max(ToleranceOf(member), loose ? member.build().radius : 0);
}

void JudgeJourneys(Tick& tick) {
  ForEachBatch(tick.step, [&](const Batch& batch) {
    for (const uint32_t slot : tick.judged.of(batch)) {
      Prefetch({tick, slot});
      hwy::Prefetch(&tick.step.PackOf(tick.places[slot]));
    }
    for (const uint32_t slot : tick.judged.of(batch)) {
      tick.excuses[slot] = ExcuseOf({tick, slot});
      tick.verdicts[slot] = VerdictOn({tick, slot}, tick.excuses[slot]);
    }
  });
  tick.judged.Drain([&](uint32_t slot) {
    std::get<Travelling>(tick.squads.duty(slot).phase).excused = tick.excuses[slot];
    Act(tick, slot, tick.verdicts[slot]);
  });
}

}  // namespace flownav::internal
