// The phase that reads each agent and its aim, and sets out its body and its plan.
#include <algorithm>
#include <new>
#include <optional>

#include "nav/agents/motion.h"

namespace flownav::internal {
namespace {

Body BodyOf(const Agent& agent, uint32_t slot, Stance stance, uint32_t target, const Aim& aim) {
  const bool moving = stance == Stance::kMoving;
  return {
      .position = agent.position,
      .velocity = agent.velocity,
      .want = IsResting(agent) ? Vec2{} : aim.want,
      .rank = RankOf(stance, agent.priority, moving ? aim.cost : agent.rank, slot),
      .radius = agent.radius,
      .speed = agent.speed,
      .order = agent.task.order,
      .target = target,
      .slot = slot,
      .stance = stance,
      .team = agent.team,
      .priority = agent.priority,
      .settled = !moving && agent.settled(),
      .rebuffed = agent.rebuffed,
      .side = agent.side,
  };
}

}  // namespace

// Short enough that neither a wall nor a neighbour can be jumped.
float Motion::StrideOf(const Agent& agent) const {
  const float cell = profiles_.geometry().cell_size;
  return std::clamp(kStride * agent.radius, cell / 32, 0.45f * cell);
}

// Most agents in most substeps are still on the node of the last. With all of their case inlined
// here, the rest of it folds away.
HWY_FLATTEN void Motion::EmbodyAll(uint32_t begin, uint32_t end, float dt, Batch& batch) {
  const uint32_t* places = bins_.places().data();
  for (uint32_t i = begin; i < end; ++i) {
    const uint32_t ahead = std::min(i + kAhead, end - 1);
    hwy::Prefetch(&bodies_[places[ahead]]);
    hwy::Prefetch(&plans_[places[ahead]]);
    ExpectSlot(slots_[ahead]);
    pilot_.Expect(slots_[ahead]);
    const uint32_t slot = slots_[i];
    const uint32_t place = places[i];
    const Agent& agent = roster_.agent(slot);
    Aim aim;
    if (agent.moving() && pilot_.Recall(slot, agent.position, aim)) {
      SetOut(slot, place, Stance::kMoving, kNoSlot, aim, dt);
    } else if (!Embody(slot, place, dt, false)) {
      batch.deferred.push_back(place);
    }
  }
}

HWY_NOINLINE bool Motion::Embody(uint32_t slot, uint32_t place, float dt, bool may_solve) {
  const Agent& agent = roster_.agent(slot);
  if (agent.awake && !pilot_.IsPrepared(slot)) {
    if (!may_solve) return false;
    pilot_.Prepare(slot);
  }
  const std::optional<Aim> aim = !agent.moving() ? Aim{}
                                 : may_solve     ? pilot_.Ask(slot, agent.position)
                                                 : pilot_.Peek(slot, agent.position);
  if (!aim) return false;
  const Order* order = agent.task.order == kNoOrder ? nullptr : &roster_.order(agent.task.order);
  Stance stance = agent.moving()  ? Stance::kMoving
                  : agent.holding ? Stance::kHolding
                                  : Stance::kIdle;
  if (agent.state == AgentState::kArrived && order->ranged()) stance = Stance::kInRange;
  const bool follows = order != nullptr && order->follows();
  SetOut(slot, place, stance, follows ? SlotOf(order->target.value) : kNoSlot, *aim, dt);
  return true;
}

HWY_INLINE void Motion::SetOut(uint32_t slot, uint32_t place, Stance stance, uint32_t target,
                               const Aim& aim, float dt) {
  const Agent& agent = roster_.agent(slot);
  Plan& plan = plans_[place];
  aims_[slot] = aim;
  // Made in place. A copy would read narrow stores with wide loads, and wait for them to land.
  Body& body = *new (&bodies_[place]) Body(BodyOf(agent, slot, stance, target, aim));
  if (!agent.awake) {
    plan = {.base = agent.position, .stance = stance};
    return;
  }

  const float cell = profiles_.geometry().cell_size;
  const float stride = StrideOf(agent);
  const float longest = kShove * stride;
  const bool known =
      aim.open_cost > 0 && 2.1f * agent.radius < cell && agent.radius + longest < cell;
  const Walls::Probe probe =
      known ? Walls::Probe{aim.open_cost, true} : WallsFor(agent).Look(agent.position, longest);
  if (!probe.clear && agent.state == AgentState::kStuck) NoteJam(agent, body);
  const float top_speed = std::min(agent.speed / probe.cost, 1e18f);
  const bool unlimited = agent.acceleration + agent.turn_rate <= 0;
  plan = {.base = agent.position,
          .most = std::min(kShove * top_speed * dt, longest),
          .top_speed = top_speed,
          .room = aim.room,
          .slack = aim.last_leg ? kRest * agent.radius : -1,
          .stance = stance,
          .awake = true,
          .plain = body.IsFreeMover() && probe.clear && agent.side == 0 && unlimited &&
                   top_speed * dt <= stride,
          .clear = probe.clear,
          .trapped = !probe.clear && WallsFor(agent).Traps(agent.position)};
}

}  // namespace flownav::internal
