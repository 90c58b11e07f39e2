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

namespace flownav {
namespace internal {
class Crowd;
}

struct AgentOptions {
  // On the grid. An agent that is put in a wall walks out of it. One that is pinched between walls
  // never crosses either, so it stays if the nearest place with room is beyond one.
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

  friend bool operator==(const AgentOptions&, const AgentOptions&) = default;
};

enum class AgentState : uint8_t {
  kIdle,  // It has no order, or holds its position.
  kMoving,
  kArrived,
  kUnreachable,  // It stopped as near as it can get, and goes on when a way opens.
  kStuck,        // It has a route, but other units or walls have held it for seconds.
};

struct AgentInfo {
  AgentOptions options = {};  // With its present position and unit heading.
  Vec2 velocity = {};
  AgentState state = AgentState::kIdle;
  bool holding = false;
  int queued = 0;  // Orders that wait behind the present one.
};

struct OrderOptions {
  // Arrive only within this distance of the goal, edge to edge; for an obstacle, of the cells that
  // it covers. Those in range stand firm, so the rest spread round them, and they set off again if
  // the goal moves out of range. Any part of the goal counts, whatever its start cost.
  // With no range, a group packs round its goal.
  std::optional<float> range = {};
  // Carry it out after the agent's other orders, instead of in their place. A waypoint that is out
  // of reach is passed as near as can be, with a kUnreachable event.
  bool queue = false;
  // Each agent goes to its present place in the group, moved to the goal, where there is room. The
  // goal must be one point, with no range.
  bool keep_shape = false;
};

enum class AgentEventType : uint8_t {
  kArrived,  // Waypoints on the way are passed without an event.
  kUnreachable,
  kStuck,
  kTargetLost,  // The followed agent, or every obstacle of the goal, is gone. The order ends.
};

struct AgentEvent {
  AgentEventType type = AgentEventType::kArrived;
  AgentId agent = {};
  uint64_t user = 0;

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
};

// Calls return InvalidArgument for a number that is not finite or is out of range, OutOfRange for a
// position off the grid, and NotFound for a stale id. One that fails changes nothing, for any
// agent.
class Agents {
 public:
  explicit Agents(internal::Crowd& crowd) : crowd_(crowd) {}
  Agents(const Agents&) = delete;
  Agents& operator=(const Agents&) = delete;

  // These return ResourceExhausted past kMaxAgents.
  absl::StatusOr<AgentId> Add(const AgentOptions& options);
  absl::StatusOr<std::vector<AgentId>> AddAll(absl::Span<const AgentOptions> options);
  // These two keep its orders. One that had arrived and is moved becomes idle, unless its order has
  // a range or follows an agent.
  absl::Status Update(AgentId id, const AgentOptions& options);
  absl::Status Teleport(AgentId id, Vec2 position);
  absl::Status Remove(AgentId id);

  // Agents with equal orders are one group, however many calls it took. Those of one profile and
  // size share a field. An id may be named twice.
  absl::Status Move(absl::Span<const AgentId> ids, const Goal& goal, const OrderOptions& how = {});
  // They arrive at `target` and set off again whenever it moves away, until it is removed or an
  // order is queued behind this one. The target must not be among `ids`.
  absl::Status Follow(absl::Span<const AgentId> ids, AgentId target, const OrderOptions& how = {});
  // These drop all orders. A holder gives way to nobody, but does leave a building put on top of
  // it.
  absl::Status Stop(absl::Span<const AgentId> ids);
  absl::Status Hold(absl::Span<const AgentId> ids);

  // For external agents; any other gives FailedPrecondition.
  absl::Status SetPositions(absl::Span<const AgentId> ids, absl::Span<const Vec2> positions);

  size_t size() const;
  absl::StatusOr<AgentInfo> Get(AgentId id) const;
  // Reads every agent. For drawing, `blend` (0 to 1) places them between where they were before the
  // last tick and where they are.
  absl::Status ReadAll(AgentArrays& arrays, float blend = 1) const;
  // What happened in the last tick. The span lasts until the next.
  absl::Span<const AgentEvent> events() const;

  // The agents whose discs touch an area and that interact with `groups`, in the order of ReadAll.
  absl::StatusOr<std::vector<AgentId>> InCircle(Vec2 center, float radius,
                                                CollisionGroups groups = {}) const;
  absl::StatusOr<std::vector<AgentId>> InBox(Box box, CollisionGroups groups = {}) const;

 private:
  internal::Crowd& crowd_;
};

}  // namespace flownav
