// The phase that parts overlapping agents, in a fixed number of Jacobi passes. The kernel takes the
// pushes, and asks this file about agents that are heaped, squeezed or against something solid.
#include <algorithm>

#include "nav/crowd/step.h"

namespace flownav::internal {
namespace {

// A fixed point of the unit square for each number.
Vec2 Scatter(uint32_t number) {
  return Vec2{static_cast<float>(number * 3242174889u >> 8),
              static_cast<float>(number * 2447445414u >> 8)} *
         0x1p-24f;
}

// Pushes are averaged, so a crowd behind could otherwise press its front through a held line.
Vec2 ClearOfFirm(const Step& step, uint32_t place, Vec2 push) {
  step.ForEachContact(place, [&](Contact contact) {
    const Vec2 away = (step.at[place] - step.at[contact.place]) + push;
    const float depth = contact.reach - Length(away);
    if (contact.firm() && depth > 0) push = push + Unit(away) * depth;
  });
  return push;
}

// In a straight row, as along a wall, the pushes cancel however deep they are. A nudge to one side
// and then the other lets the row buckle.
Vec2 Buckle(const Step& step, uint32_t place) {
  Vec2 squeeze;
  float deepest = 0;
  step.ForEachContact(place, [&](Contact contact) {
    const Vec2 away = step.at[place] - step.at[contact.place];
    if (Dot(away, away) > (1 - kSqueezed) * contact.reach * contact.reach) return;
    const float excess = (1 - kSqueezed) * contact.reach - Length(away);
    if (excess <= deepest || contact.share == 0) return;
    squeeze = Unit(away) * excess;
    deepest = Length(squeeze);
  });
  if (deepest == 0) return {};
  const auto beat = static_cast<uint32_t>(step.roster.state().tick / 4);
  const Vec2 nudge =
      Right(squeeze) * (Scatter(step.bodies[place].slot() + beat).x < 0.5f ? 0.5f : -0.5f);
  // One that is nudged into a wall would not move, and would fall asleep as it is.
  const bool walled_in =
      step.Is(&Pack::walled, place) && Length(KeepToGround(step, place, nudge)) < Length(nudge) / 2;
  return walled_in ? nudge * -1 : nudge;
}

// The longer an agent at rest has been jostled, the more it takes to move it. So every crowd comes
// to rest.
float LeastPushFelt(const Step& step, uint32_t place) {
  const Body& body = step.bodies[place];
  float numbed = step.roster.agent(body.slot()).jostled - kNumbAfter;
  // One that is pressed harder than any mover presses tries for longer.
  bool crushed = false;
  step.ForEachContact(place, [&](Contact contact) {
    crushed |= Length(step.at[place] - step.at[contact.place]) < (1 - kPress) * contact.reach;
  });
  numbed *= crushed ? 0.5f : 1;
  return body.radius * (kLeastPush + kNumbing * numbed * numbed);
}

}  // namespace

Vec2 PartCoinciding(const Step& step, uint32_t place) {
  Vec2 push;
  step.ForEachContact(place, [&](Contact contact) {
    if (Length(step.at[place] - step.at[contact.place]) >= kCoinciding * contact.reach) return;
    const Vec2 away =
        Scatter(step.bodies[place].slot()) - Scatter(step.bodies[contact.place].slot());
    push = push + Unit(away) * (contact.reach * contact.share);
  });
  return push;
}

Vec2 AdjustPush(const Step& step, uint32_t place, Vec2 push) {
  return step.Is(&Pack::resting, place) ? push + Buckle(step, place)
                                        : ClearOfFirm(step, place, push);
}

Vec2 AdjustPushedMove(const Step& step, uint32_t place, Vec2 move) {
  if (step.Is(&Pack::walled, place)) move = KeepToGround(step, place, move);
  const Vec2 own = step.strides[place].move;
  return step.Is(&Pack::numbed, place) && Length(move - own) < LeastPushFelt(step, place) ? own
                                                                                          : move;
}

void Separate(Step& step) {
  for (int pass = 0; pass < kPasses; ++pass, step.at.swap(step.next)) {
    ForEachBatch(step,
                 [&](const Batch& batch) { step.kernel.separate(step, batch.begin, batch.end); });
  }
}

}  // namespace flownav::internal
