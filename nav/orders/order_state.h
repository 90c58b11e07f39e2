// The simulation state of orders: what is hashed, saved and rolled back. Everything else that
// nav/orders holds is an index or a cache of this. Lengths and areas are in cells, unless they are
// said to be in world units.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "flownav/agents.h"
#include "nav/routes/prices.h"
#include "profiles/member_list.h"

namespace flownav::internal {

inline constexpr uint32_t kNoSquad = 0xffffffff;
inline constexpr uint32_t kNoNode = 0xffffffff;
inline constexpr uint32_t kNoMarch = 0xffffffff;
// In place of the nearest node, for an agent that cannot get out of a wall.
inline constexpr uint32_t kNowhere = kNoNode - 1;

FLOWNAV_MEMBERS(Formation, shape, spacing, facing)
FLOWNAV_MEMBERS(OrderOptions, range, queue, keep_shape, match_speed, formation, needs_line, breach,
                loop)
FLOWNAV_MEMBERS(AgentOrder, goal, target, how)

// Those who have arrived at a goal, while more are coming. With a range, only `filling` counts: the
// rest keep asking for room while it lasts.
struct Blob {
  Vec2 middle = {};   // In world units: the place that they gather round.
  float filling = 0;  // Seconds for which they still move up.
  Vec2 drift = {};    // From their own middle to that place.
};
FLOWNAV_MEMBERS(Blob, middle, filling, drift)

// A place on a route, in the coordinates of Ground::ToNodes.
struct Waypoint {
  Vec2 at = {};
  float rest = 0;     // The cost of the route from here.
  uint8_t level = 0;  // Of the sector through which the route comes to it.

  friend bool operator==(const Waypoint&, const Waypoint&) = default;
};
FLOWNAV_MEMBERS(Waypoint, at, rest, level)

// Why a march must look at its route again, from the least reason to the greatest.
enum class Doubt : uint8_t {
  kNone,
  kShortcut,  // A cheaper way may have opened.
  kBroken,    // The route, or its end, may no longer be what it was.
};

// Where a route ends short of its goal.
struct Stop {
  uint32_t node = kNoNode;   // With none, it goes all the way.
  ObstacleId obstacle = {};  // That is in the way there, if one is.

  friend bool operator==(Stop, Stop) = default;
};

// Members of a squad who share a route. It lasts for as long as it has any.
struct March {
  uint8_t profile = 0;
  int32_t width = 1;           // Of their square, in cells.
  uint32_t nearest = kNoNode;  // The node that they make for, if the goal is out of their reach.
  std::vector<Waypoint> waypoints = {};  // The present one is the last. With none, it is the end.
  Vec2 end = {};                         // Within a tile of where the route ends.
  float lead = 0;  // The waypoint moves on when a member comes this near to it.
  // A member whose way to the waypoint costs more than this has lost the march, and needs another.
  float limit = std::numeric_limits<float>::infinity();
  Doubt doubt = Doubt::kNone;
  Prices prices = {};
  bool plugged = false;      // Even the best way from its front leads through a plug.
  ObstacleId obstacle = {};  // That is in its way at `nearest`.

  Stop stop() const { return {nearest, obstacle}; }
  void StopAt(Stop at) {
    nearest = at.node;
    obstacle = at.obstacle;
  }
  bool IsFor(uint8_t on, int cells) const { return profile == on && width == cells; }
  // It takes in all who can reach its end, from however far.
  bool is_horde() const { return limit == std::numeric_limits<float>::infinity(); }
  // Otherwise it follows a field to the goal itself, which keeps up with every change.
  bool may_doubt() const { return !waypoints.empty() || nearest != kNoNode; }
};
FLOWNAV_MEMBERS(March, profile, width, nearest, waypoints, end, lead, limit, doubt, prices, plugged,
                obstacle)

// One member's place in a formation, as in formation_layout.h.
struct FormationSlot {
  uint32_t agent = 0;
  Vec2 wide = {};
  Vec2 narrow = {};  // The same, unless the formation has narrowed.
};
FLOWNAV_MEMBERS(FormationSlot, agent, wide, narrow)

// A formation that has formed. See formation.h.
struct Ranks {
  std::vector<FormationSlot> slots = {};  // In rising order of agent.
  std::vector<Vec2> line = {};  // About a cell apart, from behind its tail to beyond its front.
  float ahead = 0;              // How far its front is past a point of that, up to 1.
  float pace = 0;               // Cells a second.
  float cost = 0;               // Of the route from its front.
  int32_t astray = 0;           // Grows while the line gets no nearer to the goal.
  float width = std::numeric_limits<float>::infinity();  // That it has narrowed to,
  float past_gap = 0;     // and how far its front is past the last gap that needs it.
  bool deployed = false;  // Its members make for their own places at the goal,
  Vec2 facing = {};       // where they turn this way.
};
FLOWNAV_MEMBERS(Ranks, slots, line, ahead, pace, cost, astray, width, past_gap, deployed, facing)

// The agents that have been given one order.
struct Squad {
  AgentOrder order = {};
  float area = 0;       // Of the discs of the most that were given it at once.
  Vec2 last_seen = {};  // In world units: where its target was when its routes were chosen.
  Blob blob = {};
  std::vector<std::optional<March>> marches = {};
  uint32_t obstacles = 0;        // A digest of those at its goal, as they were last seen.
  bool doubts_stranded = false;  // Its stranded members may have somewhere else to go.
  float waited = 0;              // Seconds for which it has been waiting for a search.
  float respite = 0;             // Seconds until its doubts may be served again.
  std::optional<Ranks> ranks = {};
  float seen_radius = 0;      // In world units: that of its target, as it was last seen.
  uint32_t breach_costs = 0;  // A digest of all, if it may breach, as they were last seen.
  int32_t most_in_range = 0;  // Since one last left its order.

  bool is_in_ranks() const { return ranks && !ranks->line.empty(); }
  bool is_forming() const { return order.how.formation && !(ranks && ranks->deployed); }
};
FLOWNAV_MEMBERS(Squad, order, area, last_seen, blob, marches, obstacles, doubts_stranded, waited,
                respite, ranks, seen_radius, breach_costs, most_in_range)

// One agent's part in an order.
struct Task {
  uint32_t squad = kNoSquad;
  Vec2 offset =
      {};  // In world units, from the goal, for a squad that keeps its shape or has deployed.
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
  uint32_t march = kNoMarch;  // Of its squad. With none, it is waiting for one or needs none.
  float lost = 0;             // The share of its speed that others have lately cost it.
  float excused = 0;          // The part of `stalled` that passed while its queue was moving.
  float nearest = std::numeric_limits<float>::infinity();  // Its least cost since it met a plug,
                                                           // until it has got past.
  bool ousted = false;  // It had arrived under this order, and its goal stood still.
  float best = std::numeric_limits<float>::infinity();  // Its least cost under this order,
  float jammed = 0;  // and the seconds for which it has been held up since it had that.
};
FLOWNAV_MEMBERS(Travelling, moved, stalled, stuck, march, lost, excused, nearest, ousted, best,
                jammed)

struct Arrived {
  float rank = 0;  // The area of those who arrived before it.
  float gap =
      0;  // To its goal, as it was then: along its route, or from its edge if it keeps watch.
};
FLOWNAV_MEMBERS(Arrived, rank, gap)

// It has stopped short of its goal, as near as it can get.
struct Stranded {
  float rank = 0;
  float gap = 0;
  uint32_t goal_cells = 0;     // A digest of the nodes at which its route ended, if it had one.
  uint32_t nearest = kNoNode;  // The node that it made for, if it had no route to the goal,
  ObstacleId obstacle = {};    // and what is in its way there.

  Stop stop() const { return {nearest, obstacle}; }
};
FLOWNAV_MEMBERS(Stranded, rank, gap, goal_cells, nearest, obstacle)

using Phase = std::variant<Idle, Travelling, Arrived, Stranded>;

// All that one agent has been told, and how far it has got.
struct Duty {
  Task task = {};
  Phase phase = {};
  std::optional<Vec2> facing = {};  // In world units: a point to turn to once it is at rest.
  std::vector<Task> queue = {};

  const Travelling* travelling() const { return std::get_if<Travelling>(&phase); }
  uint32_t march() const { return travelling() != nullptr ? travelling()->march : kNoMarch; }
  bool arrived() const { return std::holds_alternative<Arrived>(phase); }
  bool stranded() const { return std::holds_alternative<Stranded>(phase); }
  bool settled() const { return arrived() || stranded(); }
};
FLOWNAV_MEMBERS(Duty, task, phase, facing, queue)

// The way back to its place, for an agent at rest that has made way. See errands.h.
struct Errand {
  std::vector<Vec2> trail = {};  // In world units. Its place is the first.
  uint32_t mark = 0;             // The point of it that it makes for.
  Vec2 heading = {};             // As it was there.
  float calm = 0;                // Seconds since anyone was passing.
  float nearest =
      std::numeric_limits<float>::infinity();  // The least that has been left of its way,
  float stalled = 0;                           // and the seconds since then.
};
FLOWNAV_MEMBERS(Errand, trail, mark, heading, calm, nearest, stalled)

// What a chunk of a profile was at the last tick.
struct PastChunk {
  std::vector<uint32_t> blocked = {};      // A word for each row.
  std::vector<float> costs = {};           // One for each cell in row order, or one for all.
  std::vector<uint32_t> see_through = {};  // As `blocked`, and only where that is set.

  bool operator==(const PastChunk&) const = default;
};
FLOWNAV_MEMBERS(PastChunk, blocked, costs, see_through)

struct OrderState {
  std::vector<Duty> duties;  // By the agent's slot.
  std::vector<std::optional<Squad>> squads;
  std::vector<uint32_t> free_squads;
  // Those that differ now, by their profile in the high word and their KeyOf in the low one.
  std::map<uint64_t, PastChunk> past_chunks = {};
  std::map<uint32_t, Errand> errands = {};  // By slot.
  uint64_t beat =
      0;  // Counts the substeps in which anyone was awake. Turns to look round go by it.
};
FLOWNAV_MEMBERS(OrderState, duties, squads, free_squads, past_chunks, errands, beat)

inline bool KeepsTogether(const OrderOptions& how) { return how.match_speed || how.formation; }

// Checks an order's numbers, and that its options go together.
absl::Status CheckOrder(const AgentOrder& order);

}  // namespace flownav::internal
