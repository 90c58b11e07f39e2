// Sensors and their events.
#include <utility>

#include "nav/bindings/c/handles.h"
#include "nav/bindings/c/values.h"

namespace flownav::c_api {
namespace {

flownav_sensor DefaultSensor() {
  flownav_sensor sensor = {};
  sensor.groups = ToC(CollisionGroups{});
  return sensor;
}

absl::StatusOr<Sensor> ReadSensor(const flownav_sensor* given) {
  FLOWNAV_ASSIGN_OR_RETURN(const flownav_sensor sensor,
                           ReadStruct("sensor", given, DefaultSensor()));
  FLOWNAV_ASSIGN_OR_RETURN(Shape shape, ReadShape(sensor.shape));
  return Sensor{.position = FromC(sensor.position),
                .shape = std::move(shape),
                .scene = TextOrEmpty(sensor.scene),
                .user = sensor.user,
                .rotation = sensor.rotation,
                .offset = FromC(sensor.offset),
                .groups = FromC(sensor.groups),
                .name = TextOrEmpty(sensor.name)};
}

// The world's `lent_sensor`, pointing into it.
flownav_sensor LendSensor(World& world) {
  const Sensor& sensor = world.lent_sensor;
  return {.struct_size = 0,
          .rotation = sensor.rotation,
          .position = ToC(sensor.position),
          .offset = ToC(sensor.offset),
          .shape = world.lent_sensor_shape.Lend(sensor.shape),
          .groups = ToC(sensor.groups),
          .user = sensor.user,
          .scene = sensor.scene.c_str(),
          .name = sensor.name.c_str()};
}

flownav_sensor_event SensorEventToC(const SensorEvent& event) {
  return {.sensor = event.sensor.value,
          .agent = event.agent.value,
          .sensor_user = event.sensor_user,
          .agent_user = event.agent_user,
          .entered = event.entered};
}

}  // namespace

extern "C" {

FLOWNAV_API flownav_result flownav_sensor_init(flownav_sensor* sensor, uint32_t size) {
  return Initialise(__func__, sensor, size, DefaultSensor());
}

FLOWNAV_API flownav_result flownav_sensor_add(flownav_world world, const flownav_sensor* sensor,
                                              flownav_sensor_id* id) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_REQUIRE(id);
    FLOWNAV_ASSIGN_OR_RETURN(const Sensor wanted, ReadSensor(sensor));
    FLOWNAV_ASSIGN_OR_RETURN(const SensorId added, self.nav.sensors().Add(wanted));
    *id = added.value;
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_sensor_update(flownav_world world, flownav_sensor_id id,
                                                 const flownav_sensor* sensor) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_ASSIGN_OR_RETURN(const Sensor wanted, ReadSensor(sensor));
    return self.nav.sensors().Update({id}, wanted);
  });
}

FLOWNAV_API flownav_result flownav_sensor_remove(flownav_world world, flownav_sensor_id id) {
  return Call(__func__, world, [&](World& self) { return self.nav.sensors().Remove({id}); });
}

FLOWNAV_API flownav_result flownav_sensor_set_cells(flownav_world world, flownav_sensor_id id,
                                                    flownav_rect rect, const uint8_t* held,
                                                    uint32_t count) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_REQUIRE_ARRAY(held, count);
    return self.nav.sensors().SetCells({id}, FromC(rect), {held, count});
  });
}

FLOWNAV_API flownav_result flownav_sensor_get_cells(flownav_world world, flownav_sensor_id id,
                                                    flownav_rect* runs, uint32_t capacity,
                                                    uint32_t* count) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<CellRect> cells, self.nav.sensors().CellsOf({id}));
    return WriteList("runs", cells, runs, capacity, count, kToC);
  });
}

FLOWNAV_API flownav_result flownav_sensor_get(flownav_world world, flownav_sensor_id id,
                                              flownav_sensor* sensor) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_RETURN_IF_ERROR(CheckStruct("sensor", sensor));
    FLOWNAV_ASSIGN_OR_RETURN(self.lent_sensor, self.nav.sensors().Get({id}));
    WriteStruct(LendSensor(self), sensor, SizeOf(sensor));
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_sensor_agents(flownav_world world, flownav_sensor_id id,
                                                 flownav_agent_id* ids, uint32_t capacity,
                                                 uint32_t* count) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<AgentId> inside, self.nav.sensors().AgentsIn({id}));
    return WriteList("ids", inside, ids, capacity, count, kToC);
  });
}

FLOWNAV_API flownav_result flownav_sensors_list(flownav_world world, flownav_sensor_id* ids,
                                                uint32_t capacity, uint32_t* count) {
  return Call(__func__, world, [&](World& self) {
    return WriteList("ids", self.nav.sensors().List(), ids, capacity, count, kToC);
  });
}

FLOWNAV_API flownav_result flownav_sensors_events(flownav_world world, flownav_sensor_event* events,
                                                  uint32_t capacity, uint32_t* count) {
  return Call(__func__, world, [&](World& self) {
    return WriteList("events", self.nav.sensors().events(), events, capacity, count,
                     SensorEventToC);
  });
}

}  // extern "C"
}  // namespace flownav::c_api
