// Keeping orders in step with a world that changes under them.
#include <algorithm>

#include "nav/agents/arrival.h"
#include "nav/agents/reach.h"

namespace flownav::internal {
namespace {

// The fewest cells that a target strays before its followers get a new field.
constexpr float kLeastStray = 4;

}  // namespace

void Arrivals::Review(bool world_changed, absl::Span<const uint32_t> touched) {
  events_.reserve(roster_.size());
  suspects_.reserve(2 * roster_.size());
  EndLostOrders();
  pilot_.routes().ForgetOrders();
  KeepUpWithTargets();
  suspects_.insert(suspects_.end(), touched.begin(), touched.end());
  for (uint32_t index = 0; world_changed && index < roster_.state().orders.size(); ++index) {
    if (!roster_.order(index).live) continue;
    for (const uint32_t slot : roster_.members(index)) {
      const bool waits = roster_.agent(slot).state == AgentState::kUnreachable;
      if (waits || roster_.order(index).ranged()) suspects_.push_back(slot);
    }
  }
  ResumeSuspects();
}

void Arrivals::EndLostOrders() {
  // The next order in a queue may be lost as well.
  for (std::vector<uint32_t> losers;; losers.clear()) {
    for (uint32_t index = 0; index < roster_.state().orders.size(); ++index) {
      const Order& order = roster_.order(index);
      if (!order.live || !IsLost(order, roster_, obstacles_)) continue;
      losers.insert(losers.end(), roster_.members(index).begin(), roster_.members(index).end());
    }
    if (losers.empty()) return;
    SortUnique(losers);
    for (const uint32_t slot : losers) {
      Report(AgentEventType::kTargetLost, slot);
      roster_.Advance(slot);
    }
  }
}

// The farther off the followers are, the farther their target may stray from their field's goal.
void Arrivals::KeepUpWithTargets() {
  for (uint32_t index = 0; index < roster_.state().orders.size(); ++index) {
    const Order& order = roster_.order(index);
    if (!order.follows() || roster_.members(index).empty()) continue;
    float nearest = kInfinity;
    for (const uint32_t slot : roster_.members(index)) {
      const Agent& agent = roster_.agent(slot);
      nearest = std::min(nearest, Length(agent.position - order.anchor));
      if (agent.settled()) suspects_.push_back(slot);
    }
    const float strayed = Length(roster_.Find(order.target)->position - order.anchor);
    if (strayed > std::max(kLeastStray * grid_.cell_size, nearest / 3)) MoveAnchor(index);
  }
}

void Arrivals::MoveAnchor(uint32_t index) {
  Order& order = roster_.order(index);
  order.anchor = roster_.Find(order.target)->position;
  pilot_.routes().ForgetOrders();
  for (const uint32_t slot : roster_.members(index)) roster_.Rebrief(slot);
}

void Arrivals::ResumeSuspects() {
  std::erase_if(suspects_, [&](uint32_t slot) { return !ShouldResume(slot); });
  SortUnique(suspects_);
  for (const uint32_t slot : suspects_) roster_.Resume(slot);
  suspects_.clear();
}

bool Arrivals::ShouldResume(uint32_t slot) {
  const Agent& agent = roster_.agent(slot);
  if (!agent.settled()) return false;
  const Order& order = roster_.order(agent.task.order);
  const bool by_gap = order.ranged() || order.follows();
  const float gap = by_gap ? GapOf(agent) : 0;
  if (agent.state == AgentState::kArrived) {
    if (order.ranged()) return gap > order.range;
    return order.follows() && gap > Positive(agent.hit) + 2 * agent.radius;
  }
  if (order.ranged() && gap <= order.range) return true;
  const Aim aim = pilot_.Ask(slot, agent.position);
  if (aim.nearest != agent.nearest) return aim.cost < kNoRoom;
  if (agent.nearest != kNoNode) return false;
  // It stopped on the goal's nodes, out of range. Have they, or the target, moved?
  const float slack = 2 * (grid_.cell_size + agent.radius);
  const float to_goal = aim.cost - Positive(gap - order.range);
  return std::abs(gap - agent.hit) > slack ||
         (aim.cost < kNoRoom && to_goal > slack + 4 * std::sqrt(agent.rank + AreaOf(agent)));
}

}  // namespace flownav::internal
