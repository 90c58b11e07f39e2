#include "nav/agents/roster.h"

#include <algorithm>
#include <utility>

#include "nav/fields/field_cache.h"

namespace flownav::internal {
namespace {

size_t HashOf(const Order& order) { return HashGoal(order.goal) ^ order.target.value; }

bool AreEqual(const Order& a, const Order& b) {
  return a.target == b.target && a.range == b.range && a.keep_shape == b.keep_shape &&
         a.goal == b.goal;
}

bool IsChoosy(const AgentGroups& groups) { return groups.pushed != CollisionGroups{}; }

// Takes the last of `free`, or grows `all`.
template <class T>
uint32_t TakeSlot(std::vector<T>& all, std::vector<uint32_t>& free) {
  if (free.empty()) {
    all.emplace_back();
    return static_cast<uint32_t>(all.size() - 1);
  }
  const uint32_t slot = free.back();
  free.pop_back();
  return slot;
}

}  // namespace

void Roster::Restore(CrowdState state) {
  state_ = std::move(state);
  choosy_ = static_cast<int>(std::count_if(state_.groups.begin(), state_.groups.end(), IsChoosy));
  crews_.assign(state_.orders.size(), {});
  orders_by_hash_.clear();
  for (uint32_t index = 0; index < state_.orders.size(); ++index) {
    if (order(index).live) orders_by_hash_[HashOf(order(index))].push_back(index);
  }
  index_.Clear();
  awake_.Clear();
  awake_.Reserve(state_.agents.size());
  discs_.resize(state_.agents.size());
  briefings_.resize(std::max(briefings_.size(), state_.agents.size()));
  for (uint32_t& briefing : briefings_) ++briefing;
  for (uint32_t slot = 0; slot < state_.agents.size(); ++slot) {
    const Agent& one = agent(slot);
    if (!one.alive) continue;
    Place(slot);
    awake_.Set(slot, one.awake);
    if (one.task.order == kNoOrder) continue;
    Crew& crew = crews_[one.task.order];
    crew.members.insert(slot);
    ++crew.users;
    crew.settled += static_cast<int>(one.settled());
  }
  for (const auto& [slot, queue] : state_.queues) {
    for (const Assignment& task : queue) ++crews_[task.order].users;
  }
}

const Agent* Roster::Find(AgentId id) const {
  const uint32_t slot = SlotOf(id.value);
  const bool live = slot < state_.agents.size() && agent(slot).alive && IdOf(slot) == id;
  return live ? &agent(slot) : nullptr;
}

uint32_t Roster::Add() {
  const uint32_t slot = TakeSlot(state_.agents, state_.free_agents);
  state_.groups.resize(state_.agents.size());
  awake_.Reserve(state_.agents.size());
  discs_.resize(state_.agents.size());
  briefings_.resize(std::max(briefings_.size(), state_.agents.size()));
  agent(slot).alive = true;
  return slot;
}

void Roster::Remove(uint32_t slot) {
  Replace(slot, {});
  SetAwake(slot, false);
  index_.Remove(slot);
  SetGroups(slot, {});
  Agent next;
  next.generation = agent(slot).generation + 1;
  agent(slot) = next;
  state_.free_agents.push_back(slot);
}

void Roster::Place(uint32_t slot) {
  index_.Place(slot, agent(slot));
  discs_[slot] = {agent(slot).position, agent(slot).radius};
}

void Roster::SetAwake(uint32_t slot, bool awake) {
  agent(slot).awake = awake;
  awake_.Set(slot, awake);
}

void Roster::SetGroups(uint32_t slot, AgentGroups groups) {
  choosy_ += static_cast<int>(IsChoosy(groups)) - static_cast<int>(IsChoosy(state_.groups[slot]));
  state_.groups[slot] = groups;
}

uint32_t Roster::Enlist(const Order& wanted) {
  auto& alike = orders_by_hash_[HashOf(wanted)];
  for (const uint32_t index : alike) {
    if (!AreEqual(order(index), wanted)) continue;
    order(index).crowd_area = std::max(order(index).crowd_area, wanted.crowd_area);
    return index;
  }
  const uint32_t index = TakeSlot(state_.orders, state_.free_orders);
  crews_.resize(state_.orders.size());
  order(index) = wanted;
  order(index).live = true;
  alike.push_back(index);
  return index;
}

void Roster::Append(uint32_t slot, Assignment task) {
  // An agent that has arrived has nothing left to wait for.
  if (agent(slot).task.order == kNoOrder || agent(slot).state == AgentState::kArrived) {
    return Replace(slot, task);
  }
  ++crews_[task.order].users;
  state_.queues[slot].push_back(task);
  if (agent(slot).settled()) Advance(slot);
}

void Roster::Replace(uint32_t slot, Assignment task) {
  if (task.order != kNoOrder) ++crews_[task.order].users;
  if (const auto queue = state_.queues.extract(slot)) {
    for (const Assignment& dropped : queue.mapped()) Release(dropped.order);
  }
  Start(slot, task);
}

void Roster::Advance(uint32_t slot) {
  const auto queue = state_.queues.find(slot);
  if (queue == state_.queues.end()) return Start(slot, {});
  const Assignment next = queue->second.front();
  queue->second.erase(queue->second.begin());
  if (queue->second.empty()) state_.queues.erase(queue);
  Start(slot, next);
}

void Roster::Start(uint32_t slot, Assignment task) {
  Agent& one = agent(slot);
  Resume(slot);
  if (one.task.order != kNoOrder) {
    crews_[one.task.order].members.erase(slot);
    Release(one.task.order);
  }
  one.task = task;
  one.holding = false;
  if (task.order == kNoOrder) {
    one.state = AgentState::kIdle;
  } else {
    crews_[task.order].members.insert(slot);
  }
}

void Roster::Settle(uint32_t slot, AgentState state) {
  Agent& one = agent(slot);
  Order& present = order(one.task.order);
  one.state = state;
  one.rank = static_cast<float>(present.settled_area);
  one.side = 0;
  one.rebuffed = false;
  one.waited = one.fruitless = 0;
  present.settled_area += AreaOf(one);
  ++crews_[one.task.order].settled;
}

void Roster::Resume(uint32_t slot) {
  Agent& one = agent(slot);
  if (one.settled()) {
    double& area = order(one.task.order).settled_area;
    area = --crews_[one.task.order].settled == 0 ? 0 : std::max(0.0, area - AreaOf(one));
  }
  one.state = AgentState::kMoving;
  one.side = 0;
  one.rebuffed = false;
  one.rank = one.waited = one.mark = one.fruitless = one.hit = 0;
  one.nearest = kNoNode;
  SetAwake(slot, true);
  Rebrief(slot);
}

void Roster::Release(uint32_t index) {
  if (--crews_[index].users > 0) return;
  const auto alike = orders_by_hash_.find(HashOf(order(index)));
  alike->second.erase(std::find(alike->second.begin(), alike->second.end(), index));
  if (alike->second.empty()) orders_by_hash_.erase(alike);
  order(index) = {};
  crews_[index] = {};
  state_.free_orders.push_back(index);
}

}  // namespace flownav::internal
