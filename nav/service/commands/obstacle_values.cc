#include "nav/service/commands/obstacle_values.h"

#include <utility>
#include "nav/service/commands/group_values.h"
#include "nav/service/commands/optional_keys.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/shape_values.h"
#include "nav/service/commands/write_values.h"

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
Reply CommonKeys(const ObstacleOrSensor& thing) {
  return {{"position", thing.position}, {"shape", thing.shape},   {"rotation", thing.rotation},
          {"offset", thing.offset},     {"groups", thing.groups}, {"scene", thing.scene},
          {"name", thing.name},         {"user", thing.user}};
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
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["breach_cost"], obstacle.breach_cost));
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
                                     "deck", "active", "class", "properties", "breach_cost"}) {
    keys.push_back(key);
  }
  return keys;
}

void to_json(Reply& json, const Obstacle& obstacle) {
  json = CommonKeys(obstacle);
  json.update(
      {{"terrain_cost", obstacle.terrain_cost},
       {"profiles", obstacle.profiles.empty() ? std::vector<uint8_t>{0} : obstacle.profiles},
       {"blocks_sight", obstacle.blocks_sight},
       {"blocks_bullets", obstacle.blocks_bullets},
       {"deck", obstacle.deck},
       {"active", obstacle.active},
       {"class", obstacle.class_name},
       {"properties", obstacle.properties},
       {"breach_cost", obstacle.breach_cost}});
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

void to_json(Reply& json, const Sensor& sensor) { json = CommonKeys(sensor); }

}  // namespace flownav::service
