// The phases that part overlapping agents, and then make each move real.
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
  ForEachContact(place, [&](Contact contact) {
    const Vec2 away = at - at_[contact.place];
    const float excess = (1 - kSqueezed) * contact.reach - Length(away);
    if (contact.share > 0 && excess > Length(squeeze)) squeeze = Unit(away) * excess;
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

HWY_NOINLINE void Motion::WakeContacts(uint32_t place) {
  ForEachContact(place, [&](Contact contact) {
    if (plans_[contact.place].awake || contact.share == 1) return;
    woken_[contact.place].store(true, std::memory_order_relaxed);
  });
}

HWY_FLATTEN void Motion::CommitAll(uint32_t begin, uint32_t end, float dt, bool first,
                                   Batch& batch) {
  for (uint32_t i = begin; i < end; ++i) {
    const uint32_t ahead = bins_.places()[std::min(i + kAhead, end - 1)];
    hwy::Prefetch(&plans_[ahead]);
    hwy::Prefetch(&courses_[ahead]);
    hwy::Prefetch(&at_[ahead]);
    Commit(slots_[i], bins_.places()[i], dt, first, batch);
  }
}

void Motion::Commit(uint32_t slot, uint32_t place, float dt, bool first, Batch& batch) {
  const Plan& plan = plans_[place];
  if (!plan.awake) return;
  Agent& agent = roster_.agent(slot);
  const Vec2 from = agent.position;
  const Vec2 to = at_[place];

  const bool stirred = std::exchange(agent.stirred, false);

  agent.velocity = (to - from) * (1 / dt);
  if (first && !(agent.external && stirred)) agent.previous = from;
  if (!agent.external) agent.position = roster_.discs()[slot].center = to;
  if (any_asleep_ && (to != from || stirred || bodies_[place].want != Vec2{})) WakeContacts(place);

  if (plan.stance == Stance::kMoving) {
    if (plan.plain) agent.drive = courses_[place].drive;
    if (agent.turn_rate == 0 && HasDirection(agent.drive)) {
      agent.heading = plan.plain ? courses_[place].heading : Unit(agent.drive);
    }
    const bool stuck = NoteProgress(place, aims_[slot], agent, dt);
    if (stuck || MayArrive(slot)) ReportJourney(place, dt, stuck, batch);
  } else {
    const bool filling = agent.settled() && roster_.order(agent.task.order).filling > 0;
    agent.fruitless = plan.watchful || filling || stirred ? 0 : agent.fruitless + dt;
    agent.awake = to != from || plan.watchful || plan.trapped || filling || agent.drive != Vec2{} ||
                  agent.previous != agent.position;
    if (to != from && agent.settled()) {
      batch.outcomes.push_back({.slot = slot, .jostled = true});
    }
  }
  if (!agent.awake || !roster_.index().IsPlaced(slot, agent.position))
    batch.refiled.push_back(slot);
}

}  // namespace flownav::internal
