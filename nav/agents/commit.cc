// The phase that makes each move real, and notes what must follow from it.
#include <algorithm>
#include <utility>

#include "nav/agents/motion.h"

namespace flownav::internal {

HWY_NOINLINE void Motion::WakeContacts(uint32_t place) {
  ForEachContact(place, [&](Contact contact) {
    if (plans_[contact.place].awake || contact.share == 1) return;
    woken_[contact.place].store(true, std::memory_order_relaxed);
  });
}

// With all but the rare cases inlined here, an agent is read and written once.
HWY_FLATTEN void Motion::CommitAll(uint32_t begin, uint32_t end, float dt, bool first,
                                   Batch& batch) {
  for (uint32_t i = begin; i < end; ++i) {
    const uint32_t later = std::min(i + kAhead, end - 1);
    const uint32_t ahead = bins_.places()[later];
    ExpectSlot(slots_[later]);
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
  // The neighbours of a plain mover are all movers.
  if (any_asleep_ && !plan.plain && (to != from || stirred || bodies_[place].want != Vec2{})) {
    WakeContacts(place);
  }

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
  if (!agent.awake || !roster_.index().IsPlaced(slot, agent.position)) {
    batch.refiled.push_back(slot);
  }
}

}  // namespace flownav::internal
