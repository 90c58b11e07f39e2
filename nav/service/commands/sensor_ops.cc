// The ops that add, change, remove and read sensors.
#include <utility>
#include <vector>
#include "nav/service/commands/obstacle_values.h"
#include "nav/service/commands/op.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/write_values.h"

namespace flownav::service {
namespace {

absl::StatusOr<SensorId> ReadSensorId(const Argument& value) {
  FLOWNAV_ASSIGN_OR_RETURN(const int64_t id, value.Integer(0, kMaxJsonInteger));
  return SensorId{static_cast<uint64_t>(id)};
}

absl::Status AddSensorOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const Sensor sensor, ReadSensor(command));
  FLOWNAV_ASSIGN_OR_RETURN(const SensorId id, context.world->sensors().Add(sensor));
  reply["id"] = id;
  return absl::OkStatus();
}

absl::Status UpdateSensorOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const SensorId id, ReadSensorId(command["id"]));
  FLOWNAV_ASSIGN_OR_RETURN(Sensor before, context.world->sensors().Get(id));
  FLOWNAV_ASSIGN_OR_RETURN(const Sensor after, ReadSensorChanges(command, std::move(before)));
  return context.world->sensors().Update(id, after);
}

absl::Status RemoveSensorOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const SensorId id, ReadSensorId(command["id"]));
  return context.world->sensors().Remove(id);
}

absl::StatusOr<uint8_t> ReadHeld(const Argument& value) {
  FLOWNAV_ASSIGN_OR_RETURN(const int64_t held, value.Integer(0, 1));
  return static_cast<uint8_t>(held);
}

absl::Status SetSensorCellsOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const SensorId id, ReadSensorId(command["id"]));
  FLOWNAV_ASSIGN_OR_RETURN(const CellRect rect, ReadCellRect(command));
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<uint8_t> held,
                           command["held"].List("0 or 1 for each cell", ReadHeld));
  return context.world->sensors().SetCells(id, rect, held);
}

absl::Status SensorCellsOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const SensorId id, ReadSensorId(command["id"]));
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<CellRect> runs, context.world->sensors().CellsOf(id));
  reply["runs"] = runs;
  return absl::OkStatus();
}

absl::Status SensorsOp(Context& context, const Argument& command, Reply& reply) {
  const Sensors& sensors = context.world->sensors();
  std::vector<SensorId> ids;
  if (command["ids"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(ids, command["ids"].List("ids", ReadSensorId));
  } else {
    ids = sensors.List();
  }
  Reply& list = reply["sensors"] = Reply::array();
  for (const SensorId id : ids) {
    FLOWNAV_ASSIGN_OR_RETURN(const Sensor sensor, sensors.Get(id));
    list.push_back(Joined({{"id", id}}, sensor));
  }
  return absl::OkStatus();
}

absl::Status AgentsInSensorOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const SensorId id, ReadSensorId(command["id"]));
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<AgentId> ids, context.world->sensors().AgentsIn(id));
  reply["ids"] = ids;
  return absl::OkStatus();
}

absl::Status SensorEventsOp(Context& context, const Argument& /*command*/, Reply& reply) {
  Reply& events = reply["events"] = Reply::array();
  for (const auto& [tick, event] : context.sensor_events.kept) {
    events.push_back({{"tick", tick},
                      {"type", event.entered ? "entered" : "left"},
                      {"sensor", event.sensor},
                      {"agent", event.agent},
                      {"sensor_user", event.sensor_user},
                      {"agent_user", event.agent_user}});
  }
  reply["dropped"] = context.sensor_events.dropped;
  return absl::OkStatus();
}

}  // namespace

std::vector<Op> SensorOps() {
  using enum Changes;
  return {
      {"add_sensor", WithSensorKeys({}), AddSensorOp, kNoList},
      {"update_sensor", WithSensorKeys({"id"}), UpdateSensorOp, kNoList},
      {"remove_sensor", {"id"}, RemoveSensorOp, kNoList},
      {"set_sensor_cells", {"id", "cell", "size", "held"}, SetSensorCellsOp, kNoList},
      {"sensor_cells", {"id"}, SensorCellsOp, kNothing},
      {"sensors", {"ids"}, SensorsOp, kNothing},
      {"agents_in_sensor", {"id"}, AgentsInSensorOp, kNothing},
      {"sensor_events", {}, SensorEventsOp, kNothing},
  };
}

}  // namespace flownav::service
