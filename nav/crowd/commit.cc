#include "nav/crowd/commit.h"

namespace flownav::internal {

void WakeContacts(Step& step, uint32_t place) {
  const Body& self = step.bodies[place];
  step.ForEachContact(place, [&](Contact contact) {
    if (step.Is(&Pack::striding, contact.place)) return;
    const Body& other = step.bodies[contact.place];
    const bool may_heed =
        self.claims() && other.stance() != Stance::kHolding && other.IsFriendOf(self);
    if (contact.firm() && !may_heed) return;
    step.woken[contact.place].store(true, std::memory_order_relaxed);
  });
}

void FindNewFootings(Step& step, const Batch& batch, absl::Span<const uint32_t> slots) {
  for (const uint32_t slot : slots) {
    if (step.roster.FindNewFooting(slot)) step.refiled.Add(batch, slot);
  }
}

void SleepIfStill(Step& step, uint32_t place, bool stirred, float seconds) {
  const uint32_t slot = step.bodies[place].slot();
  Agent& agent = step.roster.agent(slot);
  const bool busy = step.plans[place].want != Vec2{} || step.Is(&Pack::watchful, place) ||
                    step.roster.motion(slot).may_claim;
  agent.jostled = busy || stirred ? 0 : agent.jostled + seconds;
  agent.awake = busy || agent.velocity != Vec2{} || agent.drive != Vec2{} ||
                agent.previous != agent.options.position || step.roster.footing(slot).trapped();
}

}  // namespace flownav::internal
