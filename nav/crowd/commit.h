// The phase that makes each move real, and decides who sleeps. It is in a header so that the loop
// which goes on to note each agent's progress reads and writes that agent once.
#pragma once

#include <hwy/base.h>

#include <cstdint>
#include <utility>

#include "nav/crowd/step.h"
#include "profiles/prefetch.h"

namespace flownav::internal {

// What one agent did in a round.
struct Stroke {
  Vec2 move;
  float seconds = 0;
  bool beside_rest = false;  // Someone near is at rest.
  bool crossed = false;      // It has entered another cell or node.
  float free_move = 0;       // If others may have slowed it, how far it could have gone. Else 0.
};

// Wakes the sleepers near body `place` that would give way to it.
void WakeContacts(Step& step, uint32_t place);
// An agent at rest stays awake for as long as anything about it changes, or may be about to.
void SleepIfStill(Step& step, uint32_t place, bool stirred, float seconds);

// Must follow Commit for the slots whose strokes `crossed`.
void FindNewFootings(Step& step, const Batch& batch, absl::Span<const uint32_t> slots);

// For the body that is `index` in Step::slots, as for the function below.
HWY_INLINE void PrefetchCommit(const Step& step, uint32_t index) {
  const uint32_t place = step.bins.places()[index];
  PrefetchRecord(step.roster.agent(step.slots[index]));
  hwy::Prefetch(&step.courses[place]);
  hwy::Prefetch(&step.strides[place]);
  hwy::Prefetch(&step.PackOf(place));
}

// Returns whether it took part. `stroke` is not returned, as that would copy it through the stack.
HWY_INLINE bool Commit(Step& step, const Batch& batch, uint32_t index, Stroke& stroke) {
  const uint32_t slot = step.slots[index];
  const uint32_t place = step.bins.places()[index];
  const Stride stride = step.strides[place];
  if (stride.seconds == 0) return false;
  Agent& agent = step.roster.agent(slot);
  const Course course = step.courses[place];
  const bool first = step.round == 0;
  const bool external = step.roster.build(slot).external;
  const bool moves = stride.move != Vec2{};
  const bool turns = course.heading != Vec2{};
  const bool stirred = agent.stirred;
  stroke.move = stride.move;
  stroke.seconds = first ? step.duration : step.left[slot];
  stroke.beside_rest = step.Is(&Pack::beside_rest, place);
  stroke.free_move = stride.most * static_cast<float>(step.Is(&Pack::crowded, place));
  // One that is held up would find the same in every stride that it has left.
  if (stride.seconds < stroke.seconds && !external &&
      (moves || (turns && course.heading != agent.options.heading))) {
    step.left[slot] = stroke.seconds - stride.seconds;
    stroke.seconds = stride.seconds;
    step.unfinished.Add(batch, slot);
  }

  agent.velocity = stride.move * (1 / stride.seconds);
  agent.drive = course.drive;
  if (turns) agent.options.heading = course.heading;
  step.roster.NoteMotion(slot, step.Is(&Pack::urged, place));
  if (step.observed) step.came_from[slot] = agent.options.position;
  if (first && step.starts_tick && !(external && stirred)) agent.previous = agent.options.position;
  if (external) {
    // What counts is how far the game has moved it.
    const Vec2 moved = stirred ? agent.options.position - agent.previous : Vec2{};
    stroke.move = moved * (1 / step.roster.grid().cell_size);
  } else if (moves) {
    stroke.crossed = step.roster.Displace(slot, stride.move);
  }

  if (stirred) agent.stirred = false;
  if (stroke.beside_rest && (moves || stirred || step.bodies[place].want != Vec2{}))
    WakeContacts(step, place);
  if (step.Is(&Pack::resting, place)) SleepIfStill(step, place, stirred, stroke.seconds);
  if (!agent.awake) step.refiled.Add(batch, slot);
  return true;
}

}  // namespace flownav::internal
