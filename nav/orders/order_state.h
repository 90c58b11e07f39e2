// The simulation state of orders: what is hashed, saved and rolled back. Everything else that
// nav/orders holds is an index or a cache of this. Lengths and areas are in cells, unless they are
// said to be in world units.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "flownav/agents.h"
#include "profiles/member_list.h"

namespace flownav::internal {

inline constexpr uint32_t kNoSquad = 0xffffffff;
inline constexpr uint32_t kNoNode = 0xffffffff;
// In place of the nearest node, for an agent that cannot get out of a wall.
inline constexpr uint32_t kNowhere = kNoNode - 1;

FLOWNAV_MEMBERS(OrderOptions, range, queue, keep_shape)
FLOWNAV_MEMBERS(AgentOrder, goal, target, how)

// Those who have arrived at a goal, while more are coming.
struct Blob {
  Vec2 middle = {};   // In world units: the place that they gather round.
  float filling = 0;  // Seconds for which they still move up.
  Vec2 drift = {};    // From their own middle to that place.
};
FLOWNAV_MEMBERS(Blob, middle, filling, drift)

// The agents that have been given one order.
struct Squad {
  AgentOrder order = {};
  float area = 0;       // Of the discs of the most that were given it at once.
  Vec2 last_seen = {};  // In world units: where its target was when its routes were chosen.
  Blob blob = {};
};
FLOWNAV_MEMBERS(Squad, order, area, last_seen, blob)

// One agent's part in an order.
struct Task {
  uint32_t squad = kNoSquad;
  Vec2 offset = {};  // In world units, from the goal, for a squad that keeps its shape.
};
FLOWNAV_MEMBERS(Task, squad, offset)

// The phases of an agent. It has a task in all but the first.
struct Idle {
  bool holding = false;
};
FLOWNAV_MEMBERS(Idle, holding)

struct Travelling {
  Vec2 moved = {};    // Since it last made progress,
  float stalled = 0;  // and the seconds since then.
  bool stuck = false;
};
FLOWNAV_MEMBERS(Travelling, moved, stalled, stuck)

struct Arrived {
  float rank = 0;  // The area of those who arrived before it.
  float gap = 0;   // From its edge to its goal or target, as it was then.
};
FLOWNAV_MEMBERS(Arrived, rank, gap)

// It has stopped short of its goal, as near as it can get.
struct Stranded {
  float rank = 0;
  float gap = 0;
  uint32_t goal_cells = 0;     // A digest of the nodes at which its route ended, if it had one.
  uint32_t nearest = kNoNode;  // The node that it made for, if it had no route to the goal.
};
FLOWNAV_MEMBERS(Stranded, rank, gap, goal_cells, nearest)

using Phase = std::variant<Idle, Travelling, Arrived, Stranded>;

// All that one agent has been told, and how far it has got.
struct Duty {
  Task task = {};
  Phase phase = {};
  std::optional<Vec2> facing = {};  // In world units: a point to turn to once it is at rest.
  std::vector<Task> queue = {};

  const Travelling* travelling() const { return std::get_if<Travelling>(&phase); }
  bool arrived() const { return std::holds_alternative<Arrived>(phase); }
  bool stranded() const { return std::holds_alternative<Stranded>(phase); }
  bool settled() const { return arrived() || stranded(); }
};
FLOWNAV_MEMBERS(Duty, task, phase, facing, queue)

struct OrderState {
  std::vector<Duty> duties;  // By the agent's slot.
  std::vector<std::optional<Squad>> squads;
  std::vector<uint32_t> free_squads;
};
FLOWNAV_MEMBERS(OrderState, duties, squads, free_squads)

// Checks an order's numbers, and that its options go together.
absl::Status CheckOrder(const AgentOrder& order);

}  // namespace flownav::internal
