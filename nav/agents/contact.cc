// The phase that parts overlapping agents.
#include <algorithm>
#include <cmath>

#include "nav/agents/motion.h"

namespace flownav::internal {
namespace {

// A fixed point of the unit square for each slot, which parts agents that coincide.
Vec2 Scatter(uint32_t slot) {
  return Vec2{static_cast<float>(slot * 3242174889u >> 8),
              static_cast<float>(slot * 2447445414u >> 8)} *
         0x1p-24f;
}

}  // namespace

// One Jacobi pass.
void Motion::Separate(uint32_t begin, uint32_t end) {
  std::array<Push, kBatchSize> left;
  const Push* last = kernel_.separate(stage(), begin, end, left.data());
  for (const Push* push = left.data(); push != last; ++push) {
    const Vec2 sum = push->coinciding ? push->sum + PartCoinciding(push->place) : push->sum;
    next_[push->place] = TakePush(push->place, sum, push->load);
  }
}

// Dividing the pushes by less than their load makes a crowd in a nook tremble.
inline Vec2 Motion::TakePush(uint32_t place, Vec2 push, float load) {
  const Vec2 at = at_[place];
  const Plan& plan = plans_[place];
  if (plan.trapped || plan.stance == Stance::kHolding) return at;
  push = push * (1 / std::max(1.f, load));
  if (plan.stance != Stance::kMoving) return SeparateAtRest(place, push);
  if (plan.hemmed) push = ClearOfFirm(place, at + push) - at;
  const Vec2 move = Limit(at + push - plan.base, plan.most);
  return MoveWithinWalls(place, plan.base, move);
}

// Pushes are averaged, so a crowd behind could otherwise press its front through a held line.
Vec2 Motion::ClearOfFirm(uint32_t place, Vec2 position) const {
  ForEachContact(place, [&](Contact contact) {
    const Vec2 away = position - at_[contact.place];
    const float depth = contact.reach - Length(away);
    if (contact.share == 1 && depth > 0) position = position + Unit(away) * depth;
  });
  return position;
}

Vec2 Motion::PartCoinciding(uint32_t place) const {
  Vec2 push;
  ForEachContact(place, [&](Contact contact) {
    if (Length(at_[place] - at_[contact.place]) >= kCoinciding * contact.reach) return;
    const Vec2 away = Scatter(bodies_[place].slot) - Scatter(bodies_[contact.place].slot);
    push = push + Unit(away) * (contact.reach * contact.share);
  });
  return push;
}

Vec2 Motion::SeparateAtRest(uint32_t place, Vec2 push) {
  const Vec2 at = at_[place];
  const Plan& plan = plans_[place];
  const Body& body = bodies_[place];
  const Agent& agent = roster_.agent(body.slot);
  // In a straight row, as along a wall, the pushes cancel however deep they are. A nudge to one
  // side and then the other lets the row buckle.
  Vec2 squeeze;
  float deepest = 0;
  ForEachContact(place, [&](Contact contact) {
    const Vec2 away = at - at_[contact.place];
    const float excess = (1 - kSqueezed) * contact.reach - Length(away);
    if (excess <= deepest || contact.share == 0) return;
    squeeze = Unit(away) * excess;
    deepest = Length(squeeze);
  });
  const bool right = Scatter(body.slot + static_cast<uint32_t>(roster_.state().tick / 4)).x < 0.5f;
  const Vec2 move =
      Limit(at + push + Right(squeeze) * (right ? 0.5f : -0.5f) - plan.base, plan.most);
  const Vec2 to = MoveWithinWalls(place, plan.base, move);
  // The longer it has been jostled, the more it takes to move it, so every crowd comes to rest.
  const float numb = 1 + Positive(agent.fruitless - kNumbAfter) * kNumbing;
  const float least = kRest * body.radius * numb;
  return Dot(to - at, to - at) < least * least ? at : to;
}

}  // namespace flownav::internal
