// Units that follow fields, avoid each other and arrive. NavigationManager::Step moves them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "flownav/geometry.h"
#include "flownav/goal.h"
#include "flownav/groups.h"
#include "flownav/ids.h"
#include "flownav/queries.h"

namespace flownav {
namespace internal {
class NearestFinder;
struct Tick;
}  // namespace internal

struct AgentOptions {
  // On the grid. An agent that is put in a wall walks out of it, on its own side of other walls.
  Vec2 position = {};
  float radius = 0.4f;
  float speed = 3;        // World units a second, divided by the cost of the cell under its centre.
  Vec2 heading = {1, 0};  // Any length but zero.
  // Limits on the agent's own effort. Walls and other agents can still stop it or push it.
  std::optional<float> acceleration = {};  // World units a second, each second.
  std::optional<float> turn_rate = {};     // Radians a second. It then only drives along `heading`.
  uint8_t profile = 0;
  // At rest it gives way only to friends that share its order or have at least its priority.
  uint8_t priority = 0;
  uint8_t team = 0;  // At rest it never gives way to another team.
  // The game moves it: positions go in through SetPositions, and its velocity is what it wants.
  bool external = false;
  uint64_t user = 0;  // The game's own value, such as its entity.
  // For sensors and queries. Which obstacles stop it goes by its profile.
  CollisionGroups groups = {};
  // Agents whose groups do not interact here neither push nor avoid each other.
  CollisionGroups push_groups = {};
  // Of two agents in contact, the lighter is moved more. By default it is the area of the disc.
  std::optional<float> mass = {};
  // An inactive agent is out of the world, as cargo or a garrison is: it does not move, and no
  // agent, sensor or query notices it. It keeps its id, and goes on with its orders once active.
  bool active = true;
  // World units: how far it sees for its team. See Vision. On a grid with a side of over
  // kMaxSightCells, it is at most that many cells.
  float sight_range = 0;

  friend bool operator==(const AgentOptions&, const AgentOptions&) = default;
};

enum class AgentState : uint8_t {
  kIdle,  // It has no order, holds its position, or is inactive.
  kMoving,
  kArrived,
  kUnreachable,  // It stopped as near as it can get, and goes on when a way opens.
  kStuck,        // It has a route, but has been held for seconds, and not by a queue that moves.
};

enum class FormationShape : uint8_t {
  kBox,
  kLine,    // Side by side.
  kColumn,  // One behind another.
  kWedge,
  kKept,  // As they stand when the order starts.
};

struct Formation {
  FormationShape shape = FormationShape::kBox;
  // World units from centre to centre, above 0. It is 3 radii by default, and at least 2.4. A shape
  // that is kept has its own.
  std::optional<float> spacing = {};
  // The direction that it faces at its goal, of any length but zero. By default, the way it came.
  std::optional<Vec2> facing = {};

  friend bool operator==(const Formation&, const Formation&) = default;
};

struct OrderOptions {
  // Arrive only within this distance of the goal, edge to edge; for an obstacle, of the cells that
  // it covers. They go to the cheapest place in range, and stand firm there, but move within range
  // for a friend that they hold up. They keep pace with a target that runs, and set off again if
  // the goal gets out of range. Any part of the goal counts, whatever its start cost.
  // With no range, a group packs round its goal.
  std::optional<float> range = {};
  // Carry it out after the agent's other orders, instead of in their place. A waypoint that is out
  // of reach is passed as near as can be, with a kUnreachable event.
  bool queue = false;
  // Each agent goes to its present place in the group, moved to the goal, where there is room. The
  // goal must be one point, with no range.
  bool keep_shape = false;
  // All go at the pace of the slowest, but for stragglers, who catch up.
  bool match_speed = false;
  // They march in ranks at that pace. If the goal is one point, with no range, they also stand so
  // with their middle on it. It is not for Follow, nor with `keep_shape`.
  std::optional<Formation> formation = {};
  // kSight or kBullets, with a range. A place is in range only if such a Ray is clear from there to
  // the target's centre, or to the nearest point of the goal.
  std::optional<LinePurpose> needs_line = {};
  // The route may lead through obstacles that have a `breach_cost`, where that is cheaper. They
  // stop at each with a kUnreachable event that names it, and go on when it is gone.
  bool breach = false;
  // When it is done it goes to the back of the queue, with a kArrived event. If it is the only one
  // with this, so does every order in the queue.
  bool loop = false;

  friend bool operator==(const OrderOptions&, const OrderOptions&) = default;
};

// What was passed to Move or Follow. Its `queue` is always false.
struct AgentOrder {
  Goal goal = {};       // It has no parts for Follow.
  AgentId target = {};  // Zero for Move.
  OrderOptions how = {};

  friend bool operator==(const AgentOrder&, const AgentOrder&) = default;
};

// An agent's way over a link. While it lasts the agent is kMoving, and its position goes along the
// straight line to `exit`. It is out of the world, as cargo is, but those who follow it keep on.
struct LinkCrossing {
  LinkId link = {};  // It may have been removed since.
  Vec2 exit = {};
  float progress = 0;  // From 0 to 1.
  bool held = false;

  friend bool operator==(const LinkCrossing&, const LinkCrossing&) = default;
};

struct AgentInfo {
  AgentOptions options = {};  // With its present position and unit heading.
  Vec2 velocity = {};
  AgentState state = AgentState::kIdle;
  bool holding = false;
  int queued = 0;                        // Orders that wait behind the present one.
  std::optional<AgentOrder> order = {};  // The one that it is carrying out, or rests under.
  std::optional<LinkCrossing> crossing = {};
};

enum class AgentEventType : uint8_t {
  kArrived,  // Waypoints on the way are passed without an event, but for those of a loop.
  kUnreachable,
  kStuck,
  kTargetLost,   // The followed agent, or every obstacle of the goal, is gone or inactive.
  kLinkEntered,  // It is on the link until the next tick at least.
  kLinkLeft,
};

struct AgentEvent {
  AgentEventType type = AgentEventType::kArrived;
  AgentId agent = {};
  uint64_t user = 0;
  ObstacleId obstacle = {};  // For kUnreachable: the one in the way, if it has stopped at one.
  LinkId link = {};          // For the two events of a link.

  friend bool operator==(const AgentEvent&, const AgentEvent&) = default;
};

// One entry for each agent, in the same order in every array. Reuse it, and reading allocates
// nothing.
struct AgentArrays {
  std::vector<AgentId> ids = {};
  std::vector<Vec2> positions = {};
  std::vector<Vec2> velocities = {};
  std::vector<Vec2> headings = {};
  std::vector<AgentState> states = {};
  std::vector<uint64_t> users = {};
  std::vector<uint8_t> active = {};  // 1 or 0.
};

struct NearestOptions {
  // The teams to look among. By default, all but the seeker's own. An empty list finds nobody.
  std::optional<std::vector<uint8_t>> teams = {};
  // kSight or kBullets. Only those count to whom such a Ray is clear, from centre to centre, on
  // the seeker's profile and with the default groups. Agents never block it.
  std::optional<LinePurpose> needs_line = {};
  // Of other teams, only those count whose cells are visible to the seeker's team. See Vision.
  bool only_visible = false;
};

// Calls return InvalidArgument for a number that is not finite or is out of range, OutOfRange for a
// position off the grid, and NotFound for a stale id. One that fails changes nothing, for any
// agent.
class Agents {
 public:
  Agents(internal::Tick& tick, internal::NearestFinder& finder) : tick_(tick), finder_(finder) {}
  Agents(const Agents&) = delete;
  Agents& operator=(const Agents&) = delete;

  // These return ResourceExhausted past kMaxAgents.
  absl::StatusOr<AgentId> Add(const AgentOptions& options);
  absl::StatusOr<std::vector<AgentId>> AddAll(absl::Span<const AgentOptions> options);
  // These three keep its orders. One that had arrived, and is moved or made inactive, becomes idle,
  // unless its order has a range or follows an agent.
  absl::Status Update(AgentId id, const AgentOptions& options);
  absl::Status Teleport(AgentId id, Vec2 position);
  absl::Status SetActive(AgentId id, bool active);
  // Changes nothing but their speed, in world units a second.
  absl::Status SetSpeed(absl::Span<const AgentId> ids, float speed);
  absl::Status Remove(AgentId id);

  // Agents with equal orders are one group, however many calls it took. Those of one profile and
  // size share a field. An id may be named twice.
  //
  // An order equal to the one that an agent is carrying out, or rests under, only drops its queue,
  // unless the agent could now get nearer. So a game may give the same order every tick.
  absl::Status Move(absl::Span<const AgentId> ids, const Goal& goal, const OrderOptions& how = {});
  // They arrive at `target` and set off again whenever it moves away, until it is removed or an
  // order is queued behind this one. The target must not be among `ids`.
  absl::Status Follow(absl::Span<const AgentId> ids, AgentId target, const OrderOptions& how = {});
  // These drop all orders. A holder gives way to nobody, but does leave a building put on top of
  // it.
  absl::Status Stop(absl::Span<const AgentId> ids);
  absl::Status Hold(absl::Span<const AgentId> ids);
  // Turns them on the spot to face a point, within their turn rates. They keep their orders: one
  // that is on its way turns when it stops. An order that sets an agent off cancels this.
  absl::Status Face(absl::Span<const AgentId> ids, Vec2 toward);

  // An agent that is held does not leave its link, though its time runs on. So a game can hold it
  // at kLinkEntered, and let it go when an animation ends. Returns FailedPrecondition for holding
  // one that is on no link.
  absl::Status HoldOnLink(absl::Span<const AgentId> ids, bool held = true);

  // For external agents; any other gives FailedPrecondition. One that is on a link is not moved.
  absl::Status SetPositions(absl::Span<const AgentId> ids, absl::Span<const Vec2> positions);

  size_t size() const;
  absl::StatusOr<AgentInfo> Get(AgentId id) const;
  // Reads every agent. For drawing, `blend` (0 to 1) places them between where they were before the
  // last tick and where they are.
  absl::Status ReadAll(AgentArrays& arrays, float blend = 1) const;
  // What happened in the last tick. The span lasts until the next.
  absl::Span<const AgentEvent> events() const;

  // The active agents whose discs touch an area and that interact with `groups`, in the order of
  // ReadAll.
  absl::StatusOr<std::vector<AgentId>> InCircle(Vec2 center, float radius,
                                                CollisionGroups groups = {}) const;
  absl::StatusOr<std::vector<AgentId>> InBox(Box box, CollisionGroups groups = {}) const;
  // The same, in place of the contents of `ids`. Reuse it, and these allocate nothing.
  absl::Status InCircle(Vec2 center, float radius, std::vector<AgentId>& ids,
                        CollisionGroups groups = {}) const;
  absl::Status InBox(Box box, std::vector<AgentId>& ids, CollisionGroups groups = {}) const;

  // For each of `ids`, the nearest other agent within `radius`, or zero if there is none. Distances
  // are edge to edge, as an order's range is, and ties go to the lower id. An inactive agent finds
  // nobody and is not found. Ask for many in one call, which shares most of the work. No state
  // changes.
  absl::StatusOr<std::vector<AgentId>> Nearest(absl::Span<const AgentId> ids, float radius,
                                               const NearestOptions& options = {});
  // The same, in place of the contents of `found`. Reuse it, and this allocates nothing.
  absl::Status Nearest(absl::Span<const AgentId> ids, float radius, std::vector<AgentId>& found,
                       const NearestOptions& options = {});

  // Up to `count` (0 to kMaxAgents) places where an agent of `radius` would rest, to unload or to
  // spawn: clear of walls, of every active agent and of each other. They are those that can be
  // walked to from `position`, nearest first, whatever the ground costs. If a wall leaves no room
  // there, the walk starts from the nearest room on its side. No state changes.
  absl::StatusOr<std::vector<Vec2>> FreeSpots(Vec2 position, float radius, int64_t count,
                                              uint8_t profile = 0);

 private:
  internal::Tick& tick_;
  internal::NearestFinder& finder_;
};

}  // namespace flownav
