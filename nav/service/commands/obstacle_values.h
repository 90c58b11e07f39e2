// Obstacles and sensors in the command language. They have most of their keys in common.
#pragma once

#include <string_view>
#include <vector>
#include "absl/status/statusor.h"
#include "flownav/obstacle.h"
#include "flownav/sensors.h"
#include "nav/service/commands/argument.h"
#include "nav/service/commands/reply.h"

namespace flownav::service {

// The Changes functions give their second argument with the keys that `object` has changed. Null
// clears a key that is optional. `to_json` gives every key, so that it can be edited and sent back.

absl::StatusOr<Obstacle> ReadObstacle(const Argument& object);
absl::StatusOr<Obstacle> ReadObstacleChanges(const Argument& object, Obstacle obstacle);
std::vector<std::string_view> WithObstacleKeys(std::vector<std::string_view> keys);
void to_json(Reply& json, const Obstacle& obstacle);

absl::StatusOr<Sensor> ReadSensor(const Argument& object);
absl::StatusOr<Sensor> ReadSensorChanges(const Argument& object, Sensor sensor);
std::vector<std::string_view> WithSensorKeys(std::vector<std::string_view> keys);
void to_json(Reply& json, const Sensor& sensor);

}  // namespace flownav::service
