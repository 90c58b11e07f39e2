#include "nav/service/commands/obstacle_values.h"

#include <utility>
#include "nav/service/commands/group_values.h"
#include "nav/service/commands/optional_keys.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/shape_values.h"

namespace flownav::service {
namespace {

absl::Status RequirePositionAndShape(const Argument& object) {
  if (!object["position"].present()) return ReadPoint(object["position"]).status();
  if (!object["shape"].present()) return ReadShape(object["shape"]).status();
  return absl::OkStatus();
}

template <class ObstacleOrSensor>
absl::Status ChangeCommonMembers(const Argument& object, ObstacleOrSensor& thing) {
  if (object["position"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(thing.position, ReadPoint(object["position"]));
  }
  if (object["shape"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(thing.shape, ReadShape(object["shape"]));
  }
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["rotation"], thing.rotation));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["offset"], thing.offset));
  FLOWNAV_ASSIGN_OR_RETURN(thing.groups, ReadGroups(object["groups"], thing.groups));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["scene"], thing.scene));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["name"], thing.name));
  return ChangeOrClear(object["user"], thing.user);
}

template <class ObstacleOrSensor>
void WriteCommonKeys(const ObstacleOrSensor& thing, JsonWriter& json) {
  WriteShape(thing.shape, json.Key("position").Point(thing.position).Key("shape"));
  json.Key("rotation").Float(thing.rotation).Key("offset").Point(thing.offset);
  WriteGroups(thing.groups, json.Key("groups"));
  json.Key("scene").String(thing.scene).Key("name").String(thing.name);
  json.Key("user").Unsigned(thing.user);
}

}  // namespace

absl::StatusOr<Obstacle> ReadObstacle(const Argument& object) {
  FLOWNAV_RETURN_IF_ERROR(RequirePositionAndShape(object));
  return ReadObstacleChanges(object, {});
}

absl::StatusOr<Obstacle> ReadObstacleChanges(const Argument& object, Obstacle obstacle) {
  FLOWNAV_RETURN_IF_ERROR(ChangeCommonMembers(object, obstacle));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["terrain_cost"], obstacle.terrain_cost));
  FLOWNAV_RETURN_IF_ERROR(
      ChangeOrClear(object["profiles"], obstacle.profiles,
                    [](const Argument& value) { return value.List("profiles", ReadProfile); }));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["blocks_sight"], obstacle.blocks_sight, true));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["blocks_bullets"], obstacle.blocks_bullets, true));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["deck"], obstacle.deck, false));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["active"], obstacle.active, true));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["class"], obstacle.class_name));
  FLOWNAV_RETURN_IF_ERROR(
      ChangeOrClear(object["properties"], obstacle.properties,
                    [](const Argument& value) { return value.Table("strings", ReadString); }));
  return obstacle;
}

std::vector<std::string_view> WithObstacleKeys(std::vector<std::string_view> keys) {
  keys = WithSensorKeys(std::move(keys));
  for (const std::string_view key : {"terrain_cost", "profiles", "blocks_sight", "blocks_bullets",
                                     "deck", "active", "class", "properties"}) {
    keys.push_back(key);
  }
  return keys;
}

void WriteObstacleKeys(const Obstacle& obstacle, JsonWriter& json) {
  WriteCommonKeys(obstacle, json);
  json.Key("terrain_cost").FloatOrNull(obstacle.terrain_cost).Key("profiles").BeginArray();
  if (obstacle.profiles.empty()) json.Integer(0);
  for (const uint8_t profile : obstacle.profiles) json.Integer(profile);
  json.EndArray().Key("blocks_sight").Bool(obstacle.blocks_sight);
  json.Key("blocks_bullets").Bool(obstacle.blocks_bullets);
  json.Key("deck").Bool(obstacle.deck).Key("active").Bool(obstacle.active);
  json.Key("class").String(obstacle.class_name).Key("properties").BeginObject();
  for (const auto& [name, value] : obstacle.properties) json.Key(name).String(value);
  json.EndObject();
}

absl::StatusOr<Sensor> ReadSensor(const Argument& object) {
  FLOWNAV_RETURN_IF_ERROR(RequirePositionAndShape(object));
  return ReadSensorChanges(object, {});
}

absl::StatusOr<Sensor> ReadSensorChanges(const Argument& object, Sensor sensor) {
  FLOWNAV_RETURN_IF_ERROR(ChangeCommonMembers(object, sensor));
  return sensor;
}

std::vector<std::string_view> WithSensorKeys(std::vector<std::string_view> keys) {
  for (const std::string_view key :
       {"position", "shape", "rotation", "offset", "groups", "scene", "name", "user"}) {
    keys.push_back(key);
  }
  return keys;
}

void WriteSensorKeys(const Sensor& sensor, JsonWriter& json) { WriteCommonKeys(sensor, json); }

}  // namespace flownav::service
