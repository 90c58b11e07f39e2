// Ending a journey. Setting off again is in review.cc.
#include "nav/agents/arrival.h"

#include <algorithm>
#include <cmath>
#include <variant>

#include "nav/agents/reach.h"

namespace flownav::internal {
namespace {

// Whether the goal is ground to be on, rather than a spot to gather round.
bool IsGround(const Goal& goal) {
  return std::any_of(goal.parts().begin(), goal.parts().end(), [](const GoalPart& part) {
    return std::holds_alternative<GoalArea>(part.place) ||
           std::holds_alternative<GoalRetreat>(part.place);
  });
}

// The middle of the nearest point or area of a goal. Stand-ins have none to move toward.
std::optional<Vec2> MiddleNear(const Goal& goal, Vec2 position, Route* route) {
  std::optional<Vec2> nearest;
  for (int i = 0; i < std::ssize(goal.parts()); ++i) {
    const std::optional<Vec2> middle = GatheringPoint(goal.parts()[i], position);
    if (!middle || (route != nullptr && !route->field().cells().IsExact(i))) continue;
    if (!nearest || Length(*middle - position) < Length(*nearest - position)) nearest = middle;
  }
  return nearest;
}

}  // namespace

void Arrivals::Conclude(absl::Span<const Outcome> outcomes, float dt) {
  for (const Outcome& outcome : outcomes) {
    if (!outcome.jostled) Decide(outcome);
    if (roster_.agent(outcome.slot).settled()) suspects_.push_back(outcome.slot);
  }
  for (uint32_t index = 0; index < roster_.state().orders.size(); ++index) {
    if (roster_.order(index).filling > 0) Drift(index, dt);
  }
  pilot_.routes().ForgetOrders();
  EndLostOrders();
  KeepUpWithTargets();
  ResumeSuspects();
}

void Arrivals::Decide(const Outcome& outcome) {
  const uint32_t slot = outcome.slot;
  Agent& agent = roster_.agent(slot);
  const Order& order = roster_.order(agent.task.order);
  const Aim& aim = outcome.aim;
  const bool queued = roster_.HasQueue(slot);
  const bool cut_off = aim.nearest != kNoNode;
  bool there = outcome.reached ||
               (outcome.displaced && !order.ranged() && !order.follows() && IsTaken(slot, aim)) ||
               (outcome.touching && FitsInBlob(agent, order, aim));

  if (order.ranged() && GapOf(agent) <= order.range) return Finish(slot, AgentState::kArrived, aim);
  if (order.follows() && aim.route != nullptr) {
    // It has come to where the target was, and still has no clear line to it.
    const float strayed = Length(roster_.Find(order.target)->position - order.anchor);
    if (there && strayed > grid_.cell_size / 2 && !cut_off) return MoveAnchor(agent.task.order);
  }
  if (cut_off) {
    if (there) return Finish(slot, AgentState::kUnreachable, aim);
  } else if (order.ranged()) {
    // Walls keep it out of range even on the goal's own nodes.
    const bool walled_off = aim.in_goal && !outcome.hemmed && agent.fruitless > 1;
    if (walled_off || (outcome.touching && there))
      return Finish(slot, AgentState::kUnreachable, aim);
  } else if (order.follows()) {
    there |= GapOf(agent) < agent.radius / 4;
    const Agent& target = *roster_.Find(order.target);
    const bool target_rests = !target.moving() || Length(target.velocity) < target.speed / 4;
    if (there && (target_rests || queued)) return Finish(slot, AgentState::kArrived, aim);
  } else {
    // A group passes a waypoint as wide as it is.
    const float wide = BlobRadius(Positive(order.crowd_area - AreaOf(agent)));
    there |= queued && (aim.in_goal ? IsGround(order.goal) || wide > 0
                                    : !order.keep_shape && aim.cost < wide);
    if (there) return Finish(slot, AgentState::kArrived, aim);
  }
  if (outcome.stuck) {
    agent.state = AgentState::kStuck;
    Report(AgentEventType::kStuck, slot);
  }
}

// Whether someone who will not make way stands on the very spot that the agent is going to. If that
// is not the one it has met, it first tries for a while to get nearer.
bool Arrivals::IsTaken(uint32_t self, const Aim& aim) const {
  const Agent& agent = roster_.agent(self);
  bool taken = false;
  const Vec2 margin{agent.radius, agent.radius};
  roster_.index().ForEachNear(aim.end - margin, aim.end + margin, 1, [&](uint32_t slot) {
    const Agent& other = roster_.agent(slot);
    const float reach = agent.radius + other.radius;
    const bool firm =
        other.holding || other.team != agent.team ||
        (other.priority > agent.priority && other.task.order != agent.task.order) ||
        (other.state == AgentState::kArrived && roster_.order(other.task.order).ranged());
    taken |= firm && !other.moving() && roster_.PushEachOther(self, slot) &&
             Length(other.position - aim.end) < reach &&
             (agent.fruitless > 1 || Length(other.position - agent.position) < 1.2f * reach);
  });
  return taken;
}

// For an agent that touches a settled mate: whether it is within the ground that the group needs.
// That is measured in the cost of the field, so that it is right beside walls.
bool Arrivals::FitsInBlob(const Agent& agent, const Order& order, const Aim& aim) {
  const double usual_area = order.settled_area / std::max(1, roster_.settled(agent.task.order));
  const float usual = std::min(agent.radius, static_cast<float>(std::sqrt(usual_area / kPi)));
  const float patience = kPatience * usual;
  if (order.keep_shape && aim.route == nullptr) return aim.cost < patience * (agent.waited - 2);
  const bool round = aim.route == nullptr || aim.last_leg;
  // A follower's cost is measured from edge to edge.
  float room = BlobRadius(order.settled_area) - (order.follows() ? agent.radius + usual : 0);
  if (!round) {
    const float start =
        aim.route->field().cells().least_start() / kDistancePerCell * grid_.cell_size;
    room = pilot_.routes().CostOfRoom(*aim.route, order.settled_area / kPacking) - start;
  }
  // Where it should be on the goal's own ground, it tries for some time to get there.
  const bool outside = !aim.in_goal && aim.nearest == kNoNode && room == 0 && IsGround(order.goal);
  const float terrain =
      round ? 1 : aim.route->field().ground().grid().Cost(*grid_.CellAt(agent.position));
  const float slack =
      outside ? patience * (agent.waited - 4) : agent.radius + patience * agent.waited;
  return aim.cost < room + slack * terrain;
}

void Arrivals::Finish(uint32_t slot, AgentState state, const Aim& aim) {
  if (roster_.HasQueue(slot)) {
    if (state == AgentState::kUnreachable) Report(AgentEventType::kUnreachable, slot);
    return roster_.Advance(slot);
  }
  Agent& agent = roster_.agent(slot);
  Order& order = roster_.order(agent.task.order);
  roster_.Settle(slot, state);
  agent.nearest = state == AgentState::kUnreachable ? aim.nearest : kNoNode;
  agent.hit = order.follows() || order.ranged() ? std::min(GapOf(agent), 1e30f) : 0;

  if (!order.ranged() && state == AgentState::kArrived &&
      roster_.members(agent.task.order).size() > 1) {
    if (const std::optional<Vec2> middle = MiddleNear(order.goal, agent.position, aim.route)) {
      order.anchor = *middle;
      order.filling = order.keep_shape ? kLongestFilling : kFilling;
    }
  }
  Report(state == AgentState::kArrived ? AgentEventType::kArrived : AgentEventType::kUnreachable,
         slot);
}

// While a blob fills from one side, it moves up so as to end centred on its goal.
void Arrivals::Drift(uint32_t index, float dt) {
  Order& order = roster_.order(index);
  order.filling = Positive(order.filling - dt);
  // Whole numbers add up alike in any order.
  const double scale = 1024 / double{grid_.cell_size};
  int64_t x = 0;
  int64_t y = 0;
  int64_t count = 0;
  for (const uint32_t slot : roster_.members(index)) {
    const Agent& agent = roster_.agent(slot);
    if (!agent.settled() || !IsInBlob(agent, order)) continue;
    x += static_cast<int64_t>(agent.position.x * scale);
    y += static_cast<int64_t>(agent.position.y * scale);
    ++count;
    roster_.SetAwake(slot, true);
  }
  const auto mean = [&](int64_t sum) {
    return static_cast<float>(static_cast<double>(sum) / static_cast<double>(count) / scale);
  };
  const bool drifts = count > 0 && order.filling > 0 && grid_.CellAt(order.anchor);
  order.drift = drifts ? order.anchor - Vec2{mean(x), mean(y)} : Vec2{};
}

float Arrivals::GapOf(const Agent& agent) const {
  return GapToGoal(roster_, obstacles_, grid_, agent, agent.position).distance;
}

void Arrivals::Report(AgentEventType type, uint32_t slot) {
  events_.push_back({type, roster_.IdOf(slot), roster_.agent(slot).user});
}

}  // namespace flownav::internal
