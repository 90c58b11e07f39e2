// What a mover's substep says about its journey: whether it is getting anywhere, and may be there.
#include <algorithm>
#include <cmath>

#include "nav/agents/motion.h"

namespace flownav::internal {

bool Motion::NoteProgress(uint32_t place, const Aim& aim, Agent& agent, float dt) {
  const Plan& plan = plans_[place];
  const Order& order = roster_.order(agent.task.order);

  // A cost that leaps up is a new route and a new start, but on a detour it is only a way round.
  const bool stuck = agent.state == AgentState::kStuck;
  const float stride = std::min(agent.radius, agent.speed / 2) * (stuck ? 8.f : 1.f);
  const float leap = (stuck ? 40.f : 4.f) * agent.radius;
  // On a straight leg the cost may not fall, as in an even chase, so its pace counts too.
  const bool runs = (order.follows() || aim.last_leg) && agent.side == 0 && !agent.external &&
                    Dot(agent.velocity, aim.want) > plan.top_speed / 2;
  const bool anew = runs || (aim.cost > agent.mark + leap && agent.side == 0) ||
                    (order.follows() && aim.room < agent.radius);
  const bool turning = agent.turn_rate > 0 && agent.side == 0 &&
                       Dot(agent.heading, aim.want) < 0.7f && ContactsOf(place) == 0;
  // Progress comes every few substeps, which no branch could foresee.
  const bool progress = anew | (aim.cost < agent.mark - stride);
  agent.fruitless = Choose(progress, 0, agent.fruitless + (turning ? 0 : dt));
  agent.mark = Choose(progress, aim.cost, agent.mark);
  if (stuck && progress) agent.state = AgentState::kMoving;
  const float limit = agent.side != 0 ? kDetourStuckAfter : kStuckAfter;
  const bool newly_stuck = agent.state == AgentState::kMoving && agent.fruitless > limit;
  // A detour that is wedged beside a wall tries the other way.
  if (std::abs(agent.side) == kSideMemory && !plan.clear) {
    const bool halted = Length(agent.velocity) < kWedgedPace * plan.top_speed;
    agent.waited = halted ? agent.waited + dt : 0;
    if (agent.waited > kWedgedAfter) {
      TurnBack(agent.side, agent.rebuffed);
      agent.waited = 0;
    }
  }
  return newly_stuck;
}

bool Motion::MayArrive(uint32_t slot) const {
  const Agent& agent = roster_.agent(slot);
  const Order& order = roster_.order(agent.task.order);
  return aims_[slot].last_leg || order.ranged() || order.follows() || order.settled_area != 0 ||
         agent.side != 0 || roster_.HasQueue(slot);
}

HWY_NOINLINE void Motion::ReportJourney(uint32_t place, float dt, bool stuck, Batch& batch) {
  Outcome outcome{.slot = bins_.slots()[place], .stuck = stuck};
  NoteSignsOfArrival(place, dt, outcome);
  if (outcome.reached || outcome.near_range || outcome.touching || outcome.displaced || stuck) {
    outcome.aim = aims_[outcome.slot];
    batch.outcomes.push_back(outcome);
  }
}

void Motion::NoteSignsOfArrival(uint32_t place, float dt, Outcome& outcome) {
  const Body& body = bodies_[place];
  const Plan& plan = plans_[place];
  const Aim& aim = aims_[body.slot];
  Agent& agent = roster_.agent(body.slot);
  const Order& order = roster_.order(agent.task.order);

  const float step = std::min(plan.top_speed * dt, 1e18f);
  outcome.near_range =
      order.ranged() || order.follows() ? aim.room < 2 * step + agent.radius || aim.in_goal : false;
  outcome.hemmed = plan.hemmed;
  if (aim.last_leg) {
    // In a crowd, or under the game's own physics, the very spot may never be hit.
    const bool loose = (ContactsOf(place) > 0 && !order.keep_shape) || agent.external ||
                       agent.fruitless > kStuckAfter / 2;
    outcome.reached = plan.reached || (loose && aim.room < agent.radius);
  }
  const bool queued = roster_.HasQueue(body.slot);
  if (order.settled_area == 0 && agent.side == 0 && !queued) return;
  outcome.near_range |=
      queued && (aim.in_goal || aim.room * aim.room < 4 * order.crowd_area + step * step);
  ForEachContact(place, [&](Contact contact) {
    const Body& other = bodies_[contact.place];
    const bool mate = other.settled && other.order == body.order;
    if (!mate && contact.share != 1) return;
    const float reach = contact.reach;
    if (Length(at_[contact.place] - at_[place]) > (mate ? kTouch : 1.2f) * reach) return;
    outcome.touching |= mate && other.stance == Stance::kIdle;
    outcome.displaced |= !mate && aim.room < 6 * reach;
  });
  if (outcome.touching) agent.waited += dt;
}

}  // namespace flownav::internal
