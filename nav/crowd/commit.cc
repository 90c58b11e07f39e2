#include "nav/crowd/commit.h"

#include <hwy/base.h>

#include <utility>

#include "profiles/prefetch.h"

namespace flownav::internal {
namespace {

// Wakes the sleepers near it that would give way to it.
void WakeContacts(Step& step, const Stroke& stroke) {
  const Body& self = step.bodies[stroke.place];
  if (!stroke.stirred && IsZero(step.strides[stroke.place].move) && IsZero(self.want)) return;
  step.ForEachContact(stroke.place, [&](Contact contact) {
    if (step.Is(&Pack::striding, contact.place)) return;
    const Body& other = step.bodies[contact.place];
    const bool may_heed =
        self.claims() && other.stance() != Stance::kHolding && other.IsFriendOf(self);
    if (contact.firm() && !may_heed) return;
    step.woken[contact.place].store(true, std::memory_order_relaxed);
  });
}

// An agent at rest stays awake for as long as anything about it changes, or may be about to.
void SleepIfStill(Step& step, const Batch& batch, const Stroke& stroke) {
  Agent& agent = step.roster.agent(stroke.slot);
  const bool busy = !IsZero(step.plans[stroke.place].want) ||
                    step.Is(&Pack::watchful, stroke.place) ||
                    step.roster.motion(stroke.slot).may_claim;
  agent.jostled = busy || stroke.stirred ? 0 : agent.jostled + stroke.seconds;
  agent.awake = busy || !IsZero(agent.velocity) || !IsZero(agent.drive) ||
                agent.previous != agent.options.position ||
                step.roster.footing(stroke.slot).trapped();
  if (!agent.awake) step.refiled.Add(batch, stroke.slot);
}

// For a stride that is shorter than the time that the agent has left.
HWY_NOINLINE void KeepTimeLeft(Step& step, const Batch& batch, Stroke& stroke) {
  const Vec2 heading = step.courses[stroke.place].heading;
  const bool turns = !IsZero(heading) && heading != step.roster.agent(stroke.slot).options.heading;
  // One that is held up would find the same in every stride that it has left.
  if (step.roster.build(stroke.slot).external || (IsZero(stroke.move) && !turns)) return;
  const float seconds = step.strides[stroke.place].seconds;
  step.left[stroke.slot] = stroke.seconds - seconds;
  stroke.seconds = seconds;
  step.unfinished.Add(batch, stroke.slot);
}

// Returns whether it has entered another cell or node.
HWY_INLINE bool MakeReal(Step& step, const Stride& stride, Stroke& stroke) {
  Agent& agent = step.roster.agent(stroke.slot);
  const Course& course = step.courses[stroke.place];
  agent.velocity = stride.move * (1 / stride.seconds);
  agent.drive = course.drive;
  if (!IsZero(course.heading)) agent.options.heading = course.heading;
  step.roster.NoteMotion(stroke.slot, step.Is(&Pack::urged, stroke.place));
  stroke.stirred = std::exchange(agent.stirred, false);
  if (step.observed) step.came_from[stroke.slot] = agent.options.position;
  const bool external = step.roster.build(stroke.slot).external;
  if (step.round == 0 && step.starts_tick && !(external && stroke.stirred))
    agent.previous = agent.options.position;
  if (HWY_LIKELY(!external))
    return !IsZero(stride.move) && step.roster.Displace(stroke.slot, stride.move);
  // What counts is how far the game has moved it.
  const Vec2 moved = stroke.stirred ? agent.options.position - agent.previous : Vec2{};
  stroke.move = moved * (1 / step.roster.grid().cell_size);
  return false;
}

}  // namespace

absl::Span<const Stroke> Commit(Step& step, const Batch& batch,
                                std::array<Stroke, kBatchSize>& room, Shortlist& crossed) {
  const uint32_t* const slots = step.slots.data();
  const uint32_t* const places = step.bins.places().data();
  Shortlist near_rest;
  uint32_t count = 0;
  for (uint32_t i = batch.begin, end = batch.end; i < end; ++i) {
    const uint32_t ahead = step.Ahead(i);
    PrefetchBytes(&step.roster.agent(slots[ahead]), 1 + kCacheLine);
    hwy::Prefetch(&step.courses[places[ahead]]);
    hwy::Prefetch(&step.strides[places[ahead]]);
    hwy::Prefetch(&step.PackOf(places[ahead]));

    const uint32_t place = places[i];
    const Stride& stride = step.strides[place];
    if (!(stride.seconds > 0)) continue;
    Stroke& stroke = room[count];
    stroke.slot = slots[i];
    stroke.place = place;
    stroke.move = stride.move;
    stroke.seconds = step.round == 0 ? step.duration : step.left[slots[i]];
    stroke.free_move = stride.most * static_cast<float>(step.Is(&Pack::crowded, place));
    stroke.beside_rest = step.Is(&Pack::beside_rest, place);
    near_rest.AddIf(stroke.beside_rest | step.Is(&Pack::resting, place), count++);
    if (HWY_UNLIKELY(stride.seconds < stroke.seconds)) KeepTimeLeft(step, batch, stroke);
    crossed.AddIf(MakeReal(step, stride, stroke), slots[i]);
  }
  near_rest.ForEach(
      [&](uint32_t i) FLOWNAV_PREFETCHES {
        const uint32_t place = room[i].place;
        hwy::Prefetch(&step.plans[place]);
        hwy::Prefetch(&step.bodies[place]);
        PrefetchRecord(step.PackOf(place).rows.data(), 3);
      },
      [&](uint32_t i) {
        if (room[i].beside_rest) WakeContacts(step, room[i]);
        if (step.Is(&Pack::resting, room[i].place)) SleepIfStill(step, batch, room[i]);
      });
  return {room.data(), count};
}

void FindNewFootings(Step& step, const Batch& batch, const Shortlist& crossed) {
  for (const uint32_t slot : crossed.slots()) {
    if (step.roster.FindNewFooting(slot)) step.refiled.Add(batch, slot);
  }
}

}  // namespace flownav::internal
