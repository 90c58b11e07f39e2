#include "nav/orders/arrival.h"

#include <algorithm>
#include <cmath>
#include <variant>

#include "nav/crowd/commit.h"
#include "nav/orders/aims.h"
#include "nav/orders/blob.h"
#include "nav/orders/chase.h"
#include "nav/orders/choose_route.h"
#include "nav/orders/errands.h"
#include "nav/orders/marches.h"
#include "nav/orders/reach.h"
#include "nav/orders/tuning.h"

namespace flownav::internal {
namespace {

HWY_INLINE void NoteProgress(Member member, const Aim& aim, const Stroke& stroke,
                             std::optional<Detour>& detour, Travelling& travelling) {
  Vec2 moved = travelling.moved + stroke.move;
  // On dear ground, a short way is worth as much. If the moves were weighed instead, going to and
  // fro across a border would add up.
  const float pace = PaceOf(member.build()) / std::max(1.f, member.footing().cost);
  const float ahead = Dot(moved, aim.want);
  // Ground that it loses must be won back, or milling about would pass for progress. But one that
  // has been carried far off may have another way from there.
  const float most_lost = kMostLost * member.build().radius;
  if (ahead < -most_lost) moved = moved - aim.want * (ahead + most_lost);
  // One that is stuck must get well away, or a shuffle in a queue would raise a new event.
  const float needed = travelling.stuck ? 8 * pace : pace;
  bool progress = (ahead > pace) & (Dot(moved, moved) > needed * needed);
  float seconds = stroke.seconds * aim.effort;
  const bool detours = member.tick.roster.motion(member.slot).may_detour && detour;
  if (detours || aim.plugged || travelling.nearest < kInfinity) {
    // Feeling for a way past those who stand firm leads anywhere, and stirs the whole queue. Only a
    // better place than any before counts, until it has got past them or set off another way.
    const float cost = RankOnTheWay(member.guide(), aim);
    const float gained = (travelling.nearest - cost) / member.footing().cost;
    const bool free = !detours && !aim.plugged;
    if (progress) moved = {};
    progress = gained > needed && gained < kInfinity;
    if (gained > needed) travelling.nearest = cost;
    if (detours && detour->best_cost - cost > pace * member.footing().cost)
      detour->best_cost = cost;
    if (free && (progress || gained < -kAnotherWay)) travelling.nearest = kInfinity;
    if (free && travelling.lost < 0.25f && ahead > 0) seconds = 0;
  }
  const float lost =
      Positive(stroke.free_move * aim.effort - Positive(Dot(stroke.move, aim.want))) /
      (stroke.free_move + 1e-20f);
  travelling.lost += (lost - travelling.lost) * (kForgetting * stroke.seconds);
  // It would otherwise fade into numbers so small that they are slow to work with.
  travelling.lost *= static_cast<float>(travelling.lost > 1e-4f);
  // Progress comes every few substeps, which no branch could foresee.
  const auto stalls = static_cast<float>(!progress);
  travelling.moved = moved * stalls;
  travelling.stalled = (travelling.stalled + seconds) * stalls;
  travelling.excused *= stalls;
}

// Whether a mover that has made kFewStrides in this substep is only being jostled on the spot.
bool IsJostledInPlace(Member member) {
  const Agent& agent = member.agent();
  return member.duty().travelling() != nullptr &&
         Delay(member, member.tick.aims[member.slot]) > 0 &&
         member.InCells(Length(agent.options.position - agent.previous)) <
             0.25f * kFewStrides * member.build().stride;
}

// On very cheap ground, a jam would otherwise take kMostStrides rounds in every substep.
HWY_NOINLINE void HaltJammed(Tick& tick, const Batch& batch) {
  tick.step.unfinished.EraseIf(batch, [&](uint32_t slot) {
    if (!IsJostledInPlace({tick, slot})) return false;
    std::get<Travelling>(tick.squads.duty(slot).phase).stalled += tick.step.left[slot];
    tick.stalling[slot] = 1;
    return true;
  });
}

HWY_NOINLINE void NoteFacing(Tick& tick, uint32_t slot) {
  std::optional<Vec2>& facing = tick.squads.duty(slot).facing;
  Vec2& heading = tick.roster.agent(slot).options.heading;
  const Vec2 toward = Unit(Member{tick, slot}.OffsetTo(Widen(*facing)));
  if (toward != Vec2{} && tick.roster.build(slot).turn_rate == 0) heading = toward;
  if (toward == Vec2{} || Dot(heading, toward) > 0.999999f) facing.reset();
}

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
  Signs signs{.jostled = step.ContactsOf(place) > 0 || member.agent().options.external,
              .slowed = delay > std::min(kSlowed * PaceOf(build) / build.speed, kContentAfter),
              .content = delay - member.duty().travelling()->excused > kContentAfter,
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

// A queue is moving if any friend that it waits for has made progress, or is itself excused.
float ExcuseOf(Member member) {
  const Travelling& own = *member.duty().travelling();
  if (own.stalled <= kClaimAfter / 2) return own.excused;
  const Step& step = member.tick.step;
  const uint32_t place = member.tick.places[member.slot];
  const Body& self = step.bodies[place];
  float excused = own.excused;
  step.ForEachContact(place, [&](Contact contact) {
    const Body& other = step.bodies[contact.place];
    const Travelling* theirs = member.tick.squads.duty(other.slot()).travelling();
    if (theirs != nullptr && other.IsFriendOf(self) &&
        (other.rank < self.rank || self.Has(Body::kBacks)))
      excused = std::max(excused, own.stalled - (theirs->stalled - theirs->excused));
  });
  return std::min(excused, own.stalled);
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
  if (verdict != Verdict::kGoesOn && verdict != Verdict::kPresses) return verdict;
  const Travelling& travelling = *member.duty().travelling();
  if (travelling.stuck) return travelling.stalled == 0 ? Verdict::kFreed : verdict;
  const float limit = member.agent().detour ? kDetourStuckAfter : kStuckAfter;
  const float delay = Delay(member, aim);
  return delay - excused > limit || (delay > limit && travelling.stalled > kLongestQueue)
             ? Verdict::kStuck
             : verdict;
}

void Finish(Tick& tick, uint32_t slot, bool arrived) {
  const Member member{tick, slot};
  // Waypoints are passed without an event.
  if (!arrived || !member.queued()) {
    Report(tick, arrived ? AgentEventType::kArrived : AgentEventType::kUnreachable, slot);
  }
  if (member.queued()) return tick.squads.Advance(slot);

  const Crew& crew = member.crew();
  const auto rank = static_cast<float>((arrived ? crew.arrived : crew.stranded).area());
  const float gap = crew.kind->KeepsWatch() ? GapOf(member).distance : 0;
  if (!arrived) {
    const uint32_t nearest = member.guide().nearest;
    const uint32_t goal_cells = nearest == kNoNode ? DigestOfGoal(tick, slot) : 0;
    return tick.squads.Enter(slot, Stranded{rank, gap, goal_cells, nearest});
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

float Delay(Member member, const Aim& aim) {
  const Build& build = member.build();
  const Travelling& travelling = *member.duty().travelling();
  float delay = travelling.stalled;
  if (build.turn_rate > 0) delay -= kPi / build.turn_rate;
  if (build.acceleration == 0) return delay;
  // If it has run on the wrong way, it has had to brake, and if it is under way again, to come
  // back.
  if (Dot(travelling.moved, aim.want) < 0) {
    delay -= (build.speed / member.footing().cost + 1.5f * Length(member.agent().drive)) /
             build.acceleration;
  }
  return delay - std::sqrt(6 * PaceOf(build) / build.acceleration);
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

void CommitAndNoteProgress(Tick& tick, const Batch& batch) {
  Step& step = tick.step;
  Shortlist crossed;
  for (uint32_t i = batch.begin; i < batch.end; ++i) {
    PrefetchCommit(step, step.Ahead(i));
    hwy::Prefetch(&tick.squads.duty(step.slots[step.Ahead(i)]).phase);
    const Stroke stroke = Commit(step, batch, i);
    if (stroke.seconds == 0) continue;
    const uint32_t slot = step.slots[i];
    crossed.AddIf(stroke.crossed, slot);
    Duty& duty = tick.squads.duty(slot);
    auto* travelling = std::get_if<Travelling>(&duty.phase);
    if (travelling == nullptr) {
      if (duty.facing) NoteFacing(tick, slot);
      if (stroke.move != Vec2{} && !tick.squads.away().Contains(slot) &&
          HasMadeWay({tick, slot}, step.bins.places()[i])) {
        tick.displaced.Add(batch, slot);
      }
      continue;
    }
    const Aim& aim = tick.aims[slot];
    NoteProgress({tick, slot}, aim, stroke, tick.roster.agent(slot).detour, *travelling);
    tick.stalling[slot] = travelling->stalled > kClaimAfter || travelling->stuck ? 1 : 0;
    const bool changes =
        travelling->stalled > kClaimAfter / 2 || (travelling->stuck && travelling->stalled == 0);
    if (aim.near || stroke.beside_rest || changes) {
      tick.places[slot] = step.bins.places()[i];
      tick.judged.Add(batch, slot);
    }
  }
  FindNewFootings(step, batch, crossed.slots());
  if (step.round + 1 == kFewStrides) HaltJammed(tick, batch);
}

void JudgeJourneys(Tick& tick) {
  ForEachBatch(tick.step, [&](const Batch& batch) {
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
