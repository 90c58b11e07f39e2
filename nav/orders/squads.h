// The squads, and each agent's place in one. Every change of an agent's task or phase goes through
// here, so that the two always agree.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "nav/crowd/roster.h"
#include "nav/orders/goal_index.h"
#include "nav/orders/order_state.h"
#include "nav/routes/route.h"
#include "profiles/hash_tables.h"

namespace flownav::internal {

class Kind;

// Some agents, counted in whole numbers so that the order in which they came cannot matter.
class Tally {
 public:
  void Add(const Build& build, int times) {
    count_ += times;
    area_ += times * static_cast<int64_t>(build.area() * kScale + 1);
  }
  int count() const { return count_; }
  double area() const { return static_cast<double>(area_) / kScale; }

 private:
  static constexpr double kScale = 1 << 20;
  int count_ = 0;
  int64_t area_ = 0;
};

// Where a field that members follow leads.
struct LegEnd {
  uint32_t node = kNoNode;  // Or else the squad's goal.
  bool passing = false;     // It is a waypoint.

  friend bool operator==(LegEnd, LegEnd) = default;
};

// What follows from the state for one squad.
struct Crew {
  struct Lease {
    LegEnd end;
    std::shared_ptr<Route> route;
    uint64_t asked = 0;  // The last substep in which anyone chose it.
  };

  const Kind* kind = nullptr;
  HashSet<uint32_t> members;                       // The active agents whose present order it is.
  int users = 0;                                   // All who have the order, also in their queues.
  std::map<std::pair<uint8_t, int>, Tally> sizes;  // The members, by profile and width in cells.
  Tally arrived;
  Tally stranded;
  absl::InlinedVector<int, 2> marching;  // How many members each march has.
  absl::InlinedVector<Lease, 1> routes;
  bool pressed = false;  // In this substep, by a member that its blob has no room for.

  // For a goal of many parts. CatchUp makes it, and `index` is null unless it is up to date.
  std::shared_ptr<GoalIndex> goal_index;
  const GoalIndex* index() const {
    return goal_index && goal_index->IsCurrent() ? goal_index.get() : nullptr;
  }

  int settled() const { return arrived.count() + stranded.count(); }
};

class Squads {
 public:
  explicit Squads(Roster& roster) : roster_(roster) {}

  const OrderState& state() const { return state_; }
  // The roster must already be that of the same moment.
  void Restore(OrderState state);

  // The tick changes the data of a phase in place. Which phase it is goes through the calls below.
  Duty& duty(uint32_t slot) { return state_.duties[slot]; }
  const Duty& duty(uint32_t slot) const { return state_.duties[slot]; }
  Squad& squad(uint32_t index) { return *state_.squads[index]; }
  const Squad& squad(uint32_t index) const { return *state_.squads[index]; }
  Crew& crew(uint32_t index) { return crews_[index]; }
  const Crew& crew(uint32_t index) const { return crews_[index]; }
  // Calls `visit(index)` for each squad. It may end squads, but not start any.
  template <class Visit>
  void ForEach(Visit visit) const {
    for (uint32_t index = 0; index < state_.squads.size(); ++index) {
      if (state_.squads[index]) visit(index);
    }
  }

  template <class Holds>
  bool Any(Holds holds) const {
    for (uint32_t index = 0; index < state_.squads.size(); ++index) {
      if (state_.squads[index] && holds(index)) return true;
    }
    return false;
  }
  void CountBeat() { ++state_.beat; }
  std::map<uint64_t, PastChunk>& past_chunks() { return state_.past_chunks; }

  // Call this for each agent that is added to the roster.
  void Admit(uint32_t slot);
  // Calls `change`, which changes the agent's options in the roster.
  void Refit(uint32_t slot, absl::FunctionRef<void()> change);

  // The squad that has the order of `wanted`, or a new one. Someone must be given it at once.
  uint32_t Enlist(const Squad& wanted);
  // Gives an agent `task` after its other orders.
  void Append(uint32_t slot, Task task);
  // Gives it `task`, which may be none, in their place.
  void Replace(uint32_t slot, Task task);
  void DropQueue(uint32_t slot);
  // Ends its present order, and starts the next if there is one. `again` puts it at the back.
  void Advance(uint32_t slot, bool again);
  // Whether its present order is part of a loop.
  bool Loops(uint32_t slot) const;
  // Whether an order that is queued for it must wait: it is travelling, or breaching an obstacle.
  bool IsUnderWay(uint32_t slot) const;
  // Keeps its task, and wakes it.
  void Enter(uint32_t slot, const Phase& phase);
  // Says that a squad's goal is another point, so that its fields are void.
  void Redirect(uint32_t index);
  // Has the squad look again at each way that no field to its goal keeps up to date.
  void DoubtGoal(uint32_t index);
  // Has it look again, if it may breach, at whether that is the cheaper way.
  void DoubtBreach(uint32_t index);

  // Someone must be put in a new march at once.
  uint32_t AddMarch(uint32_t index, March march);
  // For a travelling agent. `march` may be kNoMarch.
  void SetMarch(uint32_t slot, uint32_t march);
  // Returns the march, for a change to the way of its members.
  March& ChangeMarch(uint32_t index, uint32_t march);

  // An errand ends with any change to the agent's task or phase.
  void StartErrand(uint32_t slot, Errand errand);
  void EndErrand(uint32_t slot);
  Errand& errand(uint32_t slot) { return state_.errands.find(slot)->second; }
  const Errand& errand(uint32_t slot) const { return state_.errands.find(slot)->second; }
  const SlotSet& away() const { return away_; }  // Those who have one.

  // Has an agent turn along a unit vector once it is at rest, unless it has a point to face.
  void FaceAlong(uint32_t slot, Vec2 heading);

  // The squads that match their speed or have a formation, in rising order.
  const std::set<uint32_t>& kept_together() const { return kept_together_; }
  // Those at rest who may have to set off again.
  const SlotSet& watchful() const { return watchful_; }
  // Those for whom all that was known of their way is void. The caller empties it.
  SlotSet& unbriefed() { return unbriefed_; }

 private:
  void MakeRoom();
  void Start(uint32_t slot, Task task);
  void Release(uint32_t index);
  void EndMarchIfEmpty(uint32_t index, uint32_t march);
  void OfferRoom(uint32_t index, int leaving);
  void ForgetManoeuvres(uint32_t slot);
  void Unbrief(const Crew& crew);
  // These add an agent to the indices `times` times: 1, or -1 to take it out.
  void CountMember(uint32_t slot, int times);
  void CountPhase(uint32_t slot, int times);

  Roster& roster_;
  OrderState state_;
  std::vector<Crew> crews_;  // By squad.
  HashMap<size_t, absl::InlinedVector<uint32_t, 1>> by_hash_;
  std::set<uint32_t> kept_together_;
  SlotSet watchful_;
  SlotSet away_;
  SlotSet unbriefed_;
};

}  // namespace flownav::internal
