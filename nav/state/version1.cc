#include "nav/state/version1.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <variant>
#include <vector>

#include "nav/orders/choose_route.h"
#include "nav/orders/guides.h"
#include "nav/orders/kind.h"
#include "nav/state/check_agents.h"

namespace flownav::internal {
namespace version1 {

// The records as they were. All lengths are in world units.
struct Assignment {
  uint32_t order;
  Vec2 offset;
};
FLOWNAV_MEMBERS(Assignment, order, offset)

struct Agent {
  Vec2 position, previous, velocity, drive, heading;
  float radius, speed;
  float acceleration, turn_rate;  // 0 for no limit.
  uint64_t user;
  uint32_t generation, order;
  Vec2 offset;
  float rank, waited, mark, fruitless;
  float hit;  // At rest, its gap to its goal.
  uint32_t nearest;
  uint8_t profile, priority, team;
  AgentState state;
  int8_t side;
  bool rebuffed, alive, awake, stirred, holding, external;
};
FLOWNAV_MEMBERS(Agent, position, previous, velocity, drive, heading, radius, speed, acceleration,
                turn_rate, user, generation, order, offset, rank, waited, mark, fruitless, hit,
                nearest, profile, priority, team, state, side, rebuffed, alive, awake, stirred,
                holding, external)

struct Order {
  bool live;
  Goal goal;
  AgentId target;
  float range;  // Negative for none.
  bool keep_shape;
  Vec2 anchor;  // Where its target was last seen, or else the middle of its blob.
  float crowd_area;
  double settled_area;
  float filling;
  Vec2 drift;
};
FLOWNAV_MEMBERS(Order, live, goal, target, range, keep_shape, anchor, crowd_area, settled_area,
                filling, drift)

struct Groups {
  uint32_t membership, filter, push_membership, push_filter;
};
FLOWNAV_MEMBERS(Groups, membership, filter, push_membership, push_filter)

namespace {

// Version 1 did not bound speeds, so a velocity may be more than a tick can now take.
Vec2 InCells(Vec2 value, double cell_size) {
  const auto bounded = [&](float part) {
    return static_cast<float>(
        std::clamp<double>(part / cell_size, -kGreatestStored, kGreatestStored));
  };
  return {bounded(value.x), bounded(value.y)};
}

internal::Agent AgentOf(const Agent& old, const Groups& groups, float cell_size) {
  if (!old.alive) return {.generation = old.generation};
  const auto limit = [](float value) { return value != 0 ? std::optional(value) : std::nullopt; };
  return {.generation = old.generation,
          .alive = true,
          .awake = old.awake,
          .stirred = old.stirred,
          .velocity = InCells(old.velocity, cell_size),
          .drive = InCells(old.drive, cell_size),
          .previous = old.previous,
          .options = {.position = old.position,
                      .radius = old.radius,
                      .speed = old.speed,
                      .heading = old.heading,
                      .acceleration = limit(old.acceleration),
                      .turn_rate = limit(old.turn_rate),
                      .profile = old.profile,
                      .priority = old.priority,
                      .team = old.team,
                      .external = old.external,
                      .user = old.user,
                      .groups = {groups.membership, groups.filter},
                      .push_groups = {groups.push_membership, groups.push_filter}}};
}

Phase PhaseOf(const Agent& old, float cell_size) {
  const float rank = old.rank / (cell_size * cell_size);
  const auto gap = static_cast<float>(std::clamp(double{old.hit} / cell_size, -1e30, 1e30));
  if (old.state == AgentState::kIdle) return Idle{old.holding};
  if (old.state == AgentState::kArrived) return Arrived{rank, gap};
  if (old.state == AgentState::kUnreachable) return Stranded{rank, gap, 0, old.nearest};
  // Only a stuck agent that has just made progress has not stalled at all.
  const bool stuck = old.state == AgentState::kStuck;
  return Travelling{.stalled = stuck ? old.fruitless : 0, .stuck = stuck};
}

std::optional<Squad> SquadOf(const Order& old, float cell_size) {
  if (!old.live) return std::nullopt;
  const std::optional<float> range = old.range < 0 ? std::nullopt : std::optional(old.range);
  return Squad{.order = {old.goal, old.target, {.range = range, .keep_shape = old.keep_shape}},
               .area = old.crowd_area / (cell_size * cell_size),
               .last_seen = old.anchor,
               .blob = {old.anchor, old.filling, InCells(old.drift, cell_size)}};
}

}  // namespace
}  // namespace version1

void TakeVersion1Agents(Decoder& in, const GridGeometry& grid, CrowdState& crowd,
                        OrderState& orders) {
  constexpr uint64_t kMembers = 7;
  if (in.Count("the number of members of a record", kMembers) != kMembers)
    in.Fail("a record is cut short");
  in.Get(crowd.tick);
  const auto agents = in.TakeByAgent<version1::Agent>();
  in.Get(crowd.free_agents);
  const auto old_orders = in.Take<std::vector<version1::Order>>();
  in.Get(orders.free_squads);
  const auto queues = in.Take<std::map<uint32_t, std::vector<version1::Assignment>>>();
  const auto groups = in.Take<std::vector<version1::Groups>>();
  if (groups.size() != agents.size()) in.Fail("there are not as many collision groups as agents");
  if (!queues.empty() && queues.rbegin()->first >= agents.size()) in.Fail("a queue has no agent");
  if (!in.ok()) return;

  for (size_t slot = 0; slot < agents.size(); ++slot) {
    const version1::Agent& old = agents[slot];
    if (old.state > AgentState::kStuck) return in.Fail("an agent is in a state that cannot be");
    crowd.agents.push_back(version1::AgentOf(old, groups[slot], grid.cell_size));
    orders.duties.push_back(
        {.task = {old.order, old.offset}, .phase = version1::PhaseOf(old, grid.cell_size)});
  }
  for (const auto& [slot, queue] : queues) {
    for (const version1::Assignment& task : queue)
      orders.duties[slot].queue.push_back({task.order, task.offset});
  }
  for (const version1::Order& old : old_orders)
    orders.squads.push_back(version1::SquadOf(old, grid.cell_size));
}

// Version 1 did not record at which of its goal's nodes a stranded agent had stopped. Without them,
// one that is still by those nodes would set off, and report again.
void FinishVersion1Agents(Tick& tick) {
  // The world may have been edited since the last tick.
  tick.squads.ForEach([&](uint32_t index) { tick.squads.DoubtGoal(index); });
  std::vector<uint32_t> slots;
  for (uint32_t slot = 0; slot < tick.roster.SlotCount(); ++slot) {
    const auto* stranded = std::get_if<Stranded>(&tick.squads.duty(slot).phase);
    if (stranded != nullptr && stranded->nearest == kNoNode) slots.push_back(slot);
  }
  if (slots.empty()) return;
  CatchUp(tick);
  Survey(tick, slots);
  for (const uint32_t slot : slots) {
    const Member member{tick, slot};
    auto& stranded = std::get<Stranded>(tick.squads.duty(slot).phase);
    // The nodes may have moved since the last tick. Past this distance, 0.1.0 would have gone on.
    const float by_goal =
        2 * (1 + member.build().radius) + 4 * std::sqrt(stranded.rank + member.build().area());
    const Way& way = member.guide().way;
    if (way.cost <= by_goal * way.weight) stranded.goal_cells = DigestOfGoal(tick, slot);
  }
}

}  // namespace flownav::internal
