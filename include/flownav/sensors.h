// Shapes that block nothing, and report the agents that enter and leave them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "flownav/geometry.h"
#include "flownav/groups.h"
#include "flownav/ids.h"
#include "flownav/shape.h"

namespace flownav {
namespace internal {
class SensorSet;
}

// An agent is inside while its disc overlaps the shape, or one of the sensor's cells, and their
// groups interact. The members are those of Obstacle, in the same order.
struct Sensor {
  Vec2 position = {};
  Shape shape = {};
  std::string scene = {};
  uint64_t user = 0;
  float rotation = 0;
  Vec2 offset = {};
  CollisionGroups groups = {};
  std::string name = {};

  friend bool operator==(const Sensor&, const Sensor&) = default;
};

struct SensorEvent {
  bool entered = true;  // False when it left.
  SensorId sensor = {};
  AgentId agent = {};
  uint64_t sensor_user = 0;
  uint64_t agent_user = 0;

  friend bool operator==(const SensorEvent&, const SensorEvent&) = default;
};

// Calls return InvalidArgument for a number that is not finite or a bad shape, and NotFound for a
// stale id. What a call causes is reported by the next tick.
class Sensors {
 public:
  explicit Sensors(internal::SensorSet& set) : set_(set) {}
  Sensors(const Sensors&) = delete;
  Sensors& operator=(const Sensors&) = delete;

  // Returns ResourceExhausted past kMaxSensors.
  absl::StatusOr<SensorId> Add(const Sensor& sensor);
  absl::Status Update(SensorId id, const Sensor& sensor);
  // Each agent inside it gets an event for leaving.
  absl::Status Remove(SensorId id);

  // A sensor can cover cells as well as its shape, such as all the lava of a tile map. They stay
  // where they are when it moves. `held` has a value for each cell of `rect`, row by row: 0 takes
  // the cell out of the sensor, and any other value puts it in. An empty `held` takes out all of
  // `rect`. Returns OutOfRange unless `rect` is on the grid.
  absl::Status SetCells(SensorId id, CellRect rect, absl::Span<const uint8_t> held);
  // The cells that SetCells has put in it, as runs of one row each, in row order.
  absl::StatusOr<std::vector<CellRect>> CellsOf(SensorId id) const;

  absl::StatusOr<Sensor> Get(SensorId id) const;
  std::vector<SensorId> List() const;
  // The agents that have entered and not left, in the order of Agents::ReadAll.
  absl::StatusOr<std::vector<AgentId>> AgentsIn(SensorId id) const;
  // The same, in place of the contents of `ids`. Reuse it, and these allocate nothing.
  void List(std::vector<SensorId>& ids) const;
  absl::Status AgentsIn(SensorId id, std::vector<AgentId>& ids) const;

  // What happened in the last tick. The span lasts until the next. For one agent and one sensor,
  // entering and leaving alternate, even when the agent crosses within a tick or either is removed.
  //
  // First come the events of removals and SetPositions, in the order of the calls; then those of
  // all other changes; and then those of each substep. Within each of these they go by agent, in
  // the order of ReadAll, and along its way. At one spot leaving comes first, and then the lower
  // sensor.
  absl::Span<const SensorEvent> events() const;

 private:
  internal::SensorSet& set_;
};

}  // namespace flownav
