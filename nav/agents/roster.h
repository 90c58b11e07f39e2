// The agents and their orders, with the indices over them. Every change of an agent's place in an
// order goes through here, so that the two always agree.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "nav/agents/agent_index.h"
#include "nav/agents/bins.h"
#include "nav/agents/crowd_state.h"
#include "nav/agents/slot_set.h"
#include "profiles/footprints/middle.h"
#include "profiles/grid/slot_ids.h"
#include "profiles/hash_tables.h"

namespace flownav::internal {

inline float AreaOf(const Agent& agent) { return kPi * agent.radius * agent.radius; }

// The radius of the round blob that discs of this area make.
inline float BlobRadius(double area) {
  return static_cast<float>(std::sqrt(area / kPacking / kPi));
}

// Whether a settled agent belongs to the blob round its order's anchor, and not to another.
inline bool IsInBlob(const Agent& agent, const Order& order) {
  const std::vector<GoalPart>& parts = order.goal.parts();
  const auto* area = parts.size() == 1 ? std::get_if<GoalArea>(&parts[0].place) : nullptr;
  const bool one_blob = parts.size() == 1 && (area == nullptr || IsCentred(area->shape));
  return one_blob || Length(agent.position - order.anchor) < 2 * BlobRadius(order.settled_area);
}

class Roster {
 public:
  explicit Roster(const GridGeometry& grid) : cell_size_(grid.cell_size), index_(grid) {}

  const CrowdState& state() const { return state_; }
  void Restore(CrowdState state);
  void CountTick() { ++state_.tick; }

  size_t size() const { return state_.agents.size() - state_.free_agents.size(); }
  Agent& agent(uint32_t slot) { return state_.agents[slot]; }
  const Agent& agent(uint32_t slot) const { return state_.agents[slot]; }
  AgentId IdOf(uint32_t slot) const { return {MakeId(slot, agent(slot).generation)}; }
  // Null for a stale id.
  const Agent* Find(AgentId id) const;

  Order& order(uint32_t index) { return state_.orders[index]; }
  const Order& order(uint32_t index) const { return state_.orders[index]; }
  // Those for whom it is the present order, in no fixed order.
  const HashSet<uint32_t>& members(uint32_t index) const { return crews_[index].members; }
  int settled(uint32_t index) const { return crews_[index].settled; }
  bool HasQueue(uint32_t slot) const { return state_.queues.contains(slot); }

  const AgentIndex& index() const { return index_; }
  // Calls `visit(slot)`, in no fixed order, for each agent whose disc touches `box`, and some more.
  template <class Visit>
  void ForEachNear(Box box, Visit visit) const {
    // Past this size there are more blocks to look in than agents.
    const double across = (double{box.high.x} - box.low.x) / cell_size_ / 8 + 1;
    const double down = (double{box.high.y} - box.low.y) / cell_size_ / 8 + 1;
    if (across * down <= static_cast<double>(size()))
      return index_.ForEachNear(box.low, box.high, 1.01f, visit);
    for (uint32_t slot = 0; slot < state_.agents.size(); ++slot) {
      if (agent(slot).alive) visit(slot);
    }
  }
  const SlotSet& awake() const { return awake_; }
  // By slot. The tick keeps these equal to the agents' own, and sorts from them.
  std::vector<Disc>& discs() { return discs_; }

  // The caller fills in the agent, and then calls Place.
  uint32_t Add();
  void Remove(uint32_t slot);
  // Takes note of an agent's position and radius.
  void Place(uint32_t slot);
  void SetAwake(uint32_t slot, bool awake);

  void SetGroups(uint32_t slot, AgentGroups groups);
  bool AllPushEachOther() const { return choosy_ == 0; }
  bool PushEachOther(uint32_t a, uint32_t b) const {
    return Interact(state_.groups[a].pushed, state_.groups[b].pushed);
  }

  // The live order that is equal to `wanted`, or a new one. Someone must be given it at once.
  uint32_t Enlist(const Order& wanted);
  // Gives an agent `task` after its other orders.
  void Append(uint32_t slot, Assignment task);
  // Gives it `task`, which may be none, in their place.
  void Replace(uint32_t slot, Assignment task);
  // Ends its present order, and starts the next if there is one.
  void Advance(uint32_t slot);
  // Stops it where it is, still under its order; and sets it off again.
  void Settle(uint32_t slot, AgentState state);
  void Resume(uint32_t slot);

  // Rises whenever an agent gets a new task or its order a new goal, so what it knew is void.
  uint32_t briefing(uint32_t slot) const { return briefings_[slot]; }
  void Rebrief(uint32_t slot) { ++briefings_[slot]; }

 private:
  struct Crew {
    HashSet<uint32_t> members;
    int users = 0;  // Members, and places in queues.
    int settled = 0;
  };

  void Start(uint32_t slot, Assignment task);
  void Release(uint32_t index);

  float cell_size_;
  CrowdState state_;
  std::vector<Crew> crews_;  // By order.
  HashMap<size_t, absl::InlinedVector<uint32_t, 1>> orders_by_hash_;
  AgentIndex index_;
  SlotSet awake_;
  std::vector<Disc> discs_;
  std::vector<uint32_t> briefings_;
  int choosy_ = 0;  // The agents whose push groups are not the default.
};

}  // namespace flownav::internal
