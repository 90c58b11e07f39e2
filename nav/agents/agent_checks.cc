#include "nav/agents/agent_checks.h"

#include <cmath>
#include <type_traits>
#include <variant>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/agents/tuning.h"
#include "nav/agents/vec.h"
#include "nav/fields/goal_cells.h"
#include "nav/fields/terrain.h"
#include "profiles/grid/checks.h"

namespace flownav::internal {
namespace {

absl::Status Require(bool holds, std::string_view what, size_t index, std::string_view fault) {
  if (holds) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat("%s %d %s", what, index, fault));
}

// Whether every number among some members is finite.
struct AllFinite {
  template <class... Members>
  void operator()(const Members&... members) {
    (Check(members), ...);
  }
  template <class Member>
  void Check(const Member& member) {
    if constexpr (std::is_floating_point_v<Member>) finite &= std::isfinite(member);
    if constexpr (std::is_same_v<Member, Vec2>) (*this)(member.x, member.y);
  }
  bool finite = true;
};

// Each slot is either in use or listed once as free.
template <class T, class InUse>
absl::Status CheckFreeList(const std::vector<T>& all, const std::vector<uint32_t>& free,
                           std::string_view what, InUse in_use) {
  std::vector<bool> listed(all.size());
  for (const uint32_t slot : free) {
    FLOWNAV_RETURN_IF_ERROR(
        Require(slot < all.size() && !listed[slot], what, slot, "is freed wrongly"));
    listed[slot] = true;
  }
  for (size_t slot = 0; slot < all.size(); ++slot) {
    FLOWNAV_RETURN_IF_ERROR(
        Require(listed[slot] != in_use(all[slot]), what, slot, "is freed wrongly"));
  }
  return absl::OkStatus();
}

// No more than the discs of all agents could cover. A tick's sums overflow on far greater ones.
bool IsArea(double area, const GridGeometry& grid) {
  const double widest = double{grid.cell_size} * kMaxUnitCells;
  return area >= 0 && area <= widest * widest * kMaxAgents;
}

bool IsSound(const Assignment& task, const CrowdState& state, const GridGeometry& grid) {
  return task.order < state.orders.size() && state.orders[task.order].live &&
         std::abs(task.offset.x) + std::abs(task.offset.y) <= 4.f * kMaxGridSide * grid.cell_size;
}

absl::Status CheckStoredAgent(const CrowdState& state, const GridGeometry& grid, size_t slot) {
  const Agent& agent = state.agents[slot];
  const auto require = [&](bool holds, std::string_view fault) {
    return Require(holds, "agent slot", slot, fault);
  };
  AllFinite numbers;
  VisitMembers(agent, numbers);
  FLOWNAV_RETURN_IF_ERROR(require(numbers.finite, "has a number that is not finite"));
  const bool ordered = agent.task.order != kNoOrder;
  FLOWNAV_RETURN_IF_ERROR(
      require(agent.state <= AgentState::kStuck && ordered == (agent.state != AgentState::kIdle) &&
                  (agent.alive || (!ordered && !agent.awake)) && (agent.awake || !agent.moving()) &&
                  !(ordered && agent.holding) && std::abs(agent.side) <= kSideMemory,
              "is in a state that cannot be"));
  if (!agent.alive) return absl::OkStatus();
  FLOWNAV_RETURN_IF_ERROR(CheckAgent(grid, OptionsOf(agent)));
  FLOWNAV_RETURN_IF_ERROR(
      require(std::min({agent.acceleration, agent.turn_rate, agent.fruitless, agent.waited}) >= 0 &&
                  IsArea(agent.rank, grid) && std::abs(Length(agent.heading) - 1) < 0.01f &&
                  std::isfinite(Length(agent.velocity) + Length(agent.drive)),
              "has a number out of range"));
  if (!ordered) return absl::OkStatus();
  FLOWNAV_RETURN_IF_ERROR(
      require(IsSound(agent.task, state, grid), "has an order that is not there"));
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckPosition(const GridGeometry& grid, Vec2 position) {
  FLOWNAV_RETURN_IF_ERROR(CheckFinite("the agent's position", position));
  if (grid.CellAt(position)) return absl::OkStatus();
  return absl::OutOfRangeError(
      absl::StrFormat("the agent's position (%g, %g) is off the grid", position.x, position.y));
}

absl::Status CheckAgent(const GridGeometry& grid, const AgentOptions& options) {
  FLOWNAV_RETURN_IF_ERROR(CheckPosition(grid, options.position));
  FLOWNAV_RETURN_IF_ERROR(CheckPositive("radius", options.radius));
  FLOWNAV_RETURN_IF_ERROR(UnitSize::ForRadius(options.radius, grid.cell_size).status());
  FLOWNAV_RETURN_IF_ERROR(CheckPositive("speed", options.speed));
  FLOWNAV_RETURN_IF_ERROR(CheckFinite("heading", options.heading));
  if (options.heading == Vec2{}) return absl::InvalidArgumentError("heading must not be zero");
  FLOWNAV_RETURN_IF_ERROR(CheckPositive("acceleration", options.acceleration.value_or(1)));
  return CheckPositive("turn_rate", options.turn_rate.value_or(1));
}

absl::Status CheckOrder(const Order& order) {
  if (!order.follows()) FLOWNAV_RETURN_IF_ERROR(CheckGoalNumbers(order.goal));
  const auto& parts = order.goal.parts();
  if (order.follows() && !parts.empty()) {
    return absl::InvalidArgumentError("an order has both a goal and a target");
  }
  const bool one_point = parts.size() == 1 && std::holds_alternative<GoalPoint>(parts[0].place);
  if (order.keep_shape && (order.ranged() || !one_point)) {
    return absl::InvalidArgumentError("keep_shape needs a goal that is one point, and no range");
  }
  return absl::OkStatus();
}

AgentOptions OptionsOf(const Agent& agent) {
  const auto limit = [](float value) { return value > 0 ? std::optional(value) : std::nullopt; };
  return {agent.position,
          agent.radius,
          agent.speed,
          agent.heading,
          limit(agent.acceleration),
          limit(agent.turn_rate),
          agent.profile,
          agent.priority,
          agent.team,
          agent.external,
          agent.user};
}

absl::Status CheckCrowdState(const CrowdState& state, const GridGeometry& grid) {
  if (state.agents.size() > kMaxAgents) {
    return absl::InvalidArgumentError(
        absl::StrFormat("there are more agents than the limit of %d", kMaxAgents));
  }
  if (state.groups.size() != state.agents.size()) {
    return absl::InvalidArgumentError("there are not as many collision groups as agents");
  }
  FLOWNAV_RETURN_IF_ERROR(CheckFreeList(state.agents, state.free_agents, "agent slot",
                                        [](const Agent& agent) { return agent.alive; }));
  FLOWNAV_RETURN_IF_ERROR(CheckFreeList(state.orders, state.free_orders, "order",
                                        [](const Order& order) { return order.live; }));
  for (size_t index = 0; index < state.orders.size(); ++index) {
    const Order& order = state.orders[index];
    AllFinite numbers;
    VisitMembers(order, numbers);
    const bool sound = numbers.finite && std::isfinite(Length(order.drift)) &&
                       IsArea(order.settled_area, grid) && IsArea(order.crowd_area, grid) &&
                       order.filling >= 0 && order.filling <= kLongestFilling &&
                       (order.live || (!order.follows() && order.filling == 0));
    FLOWNAV_RETURN_IF_ERROR(Require(sound, "order", index, "has a number out of range"));
    if (order.live) FLOWNAV_RETURN_IF_ERROR(CheckOrder(order));
  }
  for (size_t slot = 0; slot < state.agents.size(); ++slot) {
    FLOWNAV_RETURN_IF_ERROR(CheckStoredAgent(state, grid, slot));
  }
  for (const auto& [slot, queue] : state.queues) {
    const bool sound =
        slot < state.agents.size() && state.agents[slot].moving() && !queue.empty() &&
        std::all_of(queue.begin(), queue.end(),
                    [&](const Assignment& task) { return IsSound(task, state, grid); });
    FLOWNAV_RETURN_IF_ERROR(Require(sound, "agent slot", slot, "has a queue that cannot be"));
  }
  return absl::OkStatus();
}

}  // namespace flownav::internal
