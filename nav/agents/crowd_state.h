// All the simulation state of the agents: what is hashed, saved and rolled back. Everything else
// that a crowd holds is an index or a cache of this.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "absl/status/status.h"
#include "flownav/agents.h"
#include "flownav/geometry.h"
#include "flownav/goal.h"
#include "profiles/member_list.h"

namespace flownav::internal {

inline constexpr uint32_t kNoOrder = 0xffffffff;
inline constexpr uint32_t kNoNode = 0xffffffff;

// An order, and one agent's place in it.
struct Assignment {
  uint32_t order = kNoOrder;
  Vec2 offset;  // From the goal, for a group that keeps its shape.
};

struct Agent {
  Vec2 position;
  Vec2 previous;  // Before the last tick.
  Vec2 velocity;
  Vec2 drive;  // The velocity that it chose, before any push.
  Vec2 heading = {1, 0};
  float radius = 0;
  float speed = 0;
  float acceleration = 0;  // These two are 0 for no limit.
  float turn_rate = 0;
  uint64_t user = 0;
  uint32_t generation = 0;
  Assignment task;

  float rank = 0;       // At rest: the area of those that arrived before it.
  float waited = 0;     // Seconds spent against mates that have arrived, or wedged on a detour.
  float mark = 0;       // The cost of its route when it last made progress.
  float fruitless = 0;  // Seconds since then. At rest: seconds for which it has been jostled.
  float hit = 0;  // The cost of its route where its detour began. At rest: its gap to a target.
  uint32_t nearest = kNoNode;  // The node that it settled for, short of an unreachable goal.

  uint8_t profile = 0;
  uint8_t priority = 0;
  uint8_t team = 0;
  AgentState state = AgentState::kIdle;
  // Of its detour: above 0 turns +x toward +y. It fades to 0 while it is away from all obstacles.
  int8_t side = 0;
  bool rebuffed = false;  // The other side of its detour is known to end at a wall.
  bool alive = false;
  bool awake = false;
  bool stirred = false;  // Changed from outside, so it must wake its neighbours.
  bool holding = false;
  bool external = false;

  bool moving() const { return state == AgentState::kMoving || state == AgentState::kStuck; }
  bool settled() const {
    return state == AgentState::kArrived || state == AgentState::kUnreachable;
  }
};

static_assert(sizeof(Agent) <= 128, "a tick reads every agent several times, in no useful order");

// Kept apart from Agent, which must fit in two cache lines, as most ticks never read these.
struct AgentGroups {
  CollisionGroups seen;
  CollisionGroups pushed;
};

struct Order {
  bool live = false;
  Goal goal;         // Empty when it follows `target`.
  AgentId target;    // Zero for none.
  float range = -1;  // Negative for none.
  bool keep_shape = false;

  // Where the target was when its field was last chosen, or the middle of the goal's part where
  // someone last arrived.
  Vec2 anchor;
  float crowd_area = 0;  // Of the discs of the largest group that was given it.
  double settled_area = 0;
  float filling = 0;  // Seconds for which those that have arrived still move up.
  Vec2 drift;         // From their middle to the goal.

  bool follows() const { return target.value != 0; }
  bool ranged() const { return range >= 0; }
};

struct CrowdState {
  uint64_t tick = 0;
  std::vector<Agent> agents;  // By slot.
  std::vector<uint32_t> free_agents;
  std::vector<Order> orders;
  std::vector<uint32_t> free_orders;
  std::map<uint32_t, std::vector<Assignment>> queues;  // By slot; none is empty.
  std::vector<AgentGroups> groups;                     // By slot.
};

FLOWNAV_MEMBERS(Assignment, order, offset)
FLOWNAV_FLATTENED_MEMBERS(Agent, Assignment, position, previous, velocity, drive, heading, radius,
                          speed, acceleration, turn_rate, user, generation, task, rank, waited,
                          mark, fruitless, hit, nearest, profile, priority, team, state, side,
                          rebuffed, alive, awake, stirred, holding, external)
FLOWNAV_FLATTENED_MEMBERS(AgentGroups, CollisionGroups, seen, pushed)
FLOWNAV_MEMBERS(Order, live, goal, target, range, keep_shape, anchor, crowd_area, settled_area,
                filling, drift)
FLOWNAV_MEMBERS(CrowdState, tick, agents, free_agents, orders, free_orders, queues, groups)

// Whether a state that came from outside is one that a crowd on `grid` can safely run.
absl::Status CheckCrowdState(const CrowdState& state, const GridGeometry& grid);

}  // namespace flownav::internal
