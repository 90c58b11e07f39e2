#include "nav/orders/progress.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <variant>

#include "nav/crowd/commit.h"
#include "nav/orders/aims.h"
#include "nav/orders/errands.h"
#include "nav/orders/tuning.h"

namespace flownav::internal {
namespace {

constexpr float kWellAway = 8;  // Paces.

HWY_INLINE void NoteProgress(Member member, const Aim& aim, const Stroke& stroke,
                             std::optional<Detour>& detour, Travelling& travelling) {
  Vec2 moved = travelling.moved + stroke.move;
  // On dear ground, a short way is worth as much. If the moves were weighed instead, going to and
  // fro across a border would add up.
  const float pace = PaceOf(member.build()) * std::max(aim.effort, kLeastEffort) /
                     std::max(1.f, member.footing().cost);
  const float ahead = Dot(moved, aim.want);
  // Ground that it loses must be won back, or milling about would pass for progress. But one that
  // has been carried far off may have another way from there.
  const float most_lost = kMostLost * member.build().radius;
  if (ahead < -most_lost) moved = moved - aim.want * (ahead + most_lost);
  // One that is stuck must get well away, or a shuffle in a queue would raise a new event.
  const float needed = travelling.stuck ? kWellAway * pace : pace;
  bool progress = (ahead > pace) & (Dot(moved, moved) > needed * needed);
  // One that its squad has wait is not held up.
  float seconds = stroke.seconds * std::min(1.f, aim.effort / kLeastEffort);
  const bool detours = member.tick.roster.motion(member.slot).may_detour && detour && !aim.runs;
  if (aim.runs) travelling.nearest = kInfinity;
  if (detours || aim.plugged || travelling.nearest < kInfinity) {
    // Feeling for a way past those who stand firm leads anywhere, and stirs the whole queue. Only a
    // better place than any before counts, until it has got past them or set off another way.
    const float cost = RankOnTheWay(member.guide(), aim);
    const float gained = (travelling.nearest - cost) / member.footing().cost;
    const bool free = !detours && !aim.plugged;
    // The way to free room in range may lead along the goal, and get no nearer to it. So a long
    // walk on that way counts as well.
    const bool seeks_room = aim.in_throng && aim.plugged && !detours && aim.toll > 0 &&
                            aim.toll < TollOfPlug(*member.guide().ground) / 2;
    const bool walked = progress && seeks_room && Length(moved) > kWellAway * pace;
    if (walked || (progress && !seeks_room)) moved = {};
    progress = walked || (gained > needed && gained < kInfinity);
    if (gained > needed) travelling.nearest = cost;
    if (detours && detour->best_cost - cost > pace * member.footing().cost)
      detour->best_cost = cost;
    if (free && (progress || gained < -kAnotherWay)) travelling.nearest = kInfinity;
    if (free && Dot(stroke.move, aim.want) > pace * stroke.seconds) seconds = 0;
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
  // Two files can drive each other to and fro for ever, with progress each time.
  const bool record = (aim.cost < travelling.best - pace) | aim.runs | aim.plugged;
  travelling.best = record ? aim.cost : travelling.best;
  travelling.jammed = (travelling.jammed + (travelling.stalled > kClaimAfter ? seconds : 0)) *
                      static_cast<float>(!record);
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

// One in range that runs with its target faces the way that it goes.
void FaceWithTarget(Step& step, uint32_t place) {
  const Body& body = step.bodies[place];
  const Plan& plan = step.plans[place];
  if (body.stance() == Stance::kInRange && !body.Has(Body::kDrives) && plan.pace > 0 &&
      plan.want != Vec2{})
    step.roster.agent(body.slot()).options.heading = plan.want;
}

void NoteFacing(Tick& tick, uint32_t slot) {
  std::optional<Vec2>& facing = tick.squads.duty(slot).facing;
  Vec2& heading = tick.roster.agent(slot).options.heading;
  const Vec2 toward = Unit(Member{tick, slot}.OffsetTo(Widen(*facing)));
  if (toward != Vec2{} && tick.roster.build(slot).turn_rate == 0) heading = toward;
  if (toward == Vec2{} || Dot(heading, toward) > 0.999999f) facing.reset();
}

HWY_NOINLINE void NoteRest(Tick& tick, const Batch& batch, const Stroke& stroke) {
  const bool moved = !IsZero(stroke.move);
  if (moved) FaceWithTarget(tick.step, stroke.place);
  if (tick.squads.duty(stroke.slot).facing) NoteFacing(tick, stroke.slot);
  if (moved && !tick.squads.away().Contains(stroke.slot) &&
      HasMadeWay({tick, stroke.slot}, stroke.place)) {
    tick.displaced.Add(batch, stroke.slot);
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

float ExcuseOf(Member member) {
  const Travelling& own = *member.duty().travelling();
  if (own.stalled <= kClaimAfter / 2) return own.excused;
  // Easing out of a wall takes all its speed, whichever way its route goes.
  if (IsGrazed(member.footing(), member.build().margin, member.build().radius)) return own.stalled;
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

void CommitAndNoteProgress(Tick& tick, const Batch& batch) {
  Step& step = tick.step;
  std::array<Stroke, kBatchSize> room;
  Shortlist crossed;
  uint32_t index = batch.begin;
  for (const Stroke& stroke : Commit(step, batch, room, crossed)) {
    const uint32_t ahead = step.slots[step.Ahead(index++)];
    PrefetchBytes(&tick.squads.duty(ahead).phase, sizeof(Phase));
    hwy::Prefetch(&tick.aims[ahead]);
    const uint32_t slot = stroke.slot;
    auto* travelling = std::get_if<Travelling>(&tick.squads.duty(slot).phase);
    if (travelling == nullptr) {
      NoteRest(tick, batch, stroke);
      continue;
    }
    const Aim& aim = tick.aims[slot];
    NoteProgress({tick, slot}, aim, stroke, tick.roster.agent(slot).detour, *travelling);
    tick.stalling[slot] =
        (travelling->stalled - std::min(travelling->excused, kPatience) > kClaimAfter) |
        travelling->stuck | (travelling->jammed > kLongestQueue);
    // A whole army may be held up, so each is looked at only now and then.
    const bool looks = (travelling->stalled > kClaimAfter / 2) &
                       ((tick.squads.state().beat + slot) % kQueueBeats == 0);
    // One that is stuck may make do with where it is, once nobody is in its way.
    const bool is_due =
        travelling->stuck ? travelling->stalled == 0 || (looks && stroke.free_move == 0) : looks;
    if (aim.near | stroke.beside_rest | is_due) {
      tick.places[slot] = stroke.place;
      tick.judged.Add(batch, slot);
    }
  }
  FindNewFootings(step, batch, crossed);
  if (step.round + 1 == kFewStrides) HaltJammed(tick, batch);
}

}  // namespace flownav::internal
