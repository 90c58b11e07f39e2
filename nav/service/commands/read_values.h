// From the values of a command to the library's types.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "flownav/flow_field.h"
#include "flownav/geometry.h"
#include "flownav/goal.h"
#include "flownav/ids.h"
#include "flownav/obstacle.h"
#include "flownav/queries.h"
#include "nav/service/commands/argument.h"
#include "nav/service/commands/op.h"

namespace flownav::service {

absl::StatusOr<Vec2> ReadPoint(const Argument& value);
absl::StatusOr<std::vector<Vec2>> ReadPoints(const Argument& value);
absl::StatusOr<Cell> ReadCell(const Argument& value);
absl::StatusOr<uint8_t> ReadProfile(const Argument& value);  // 0 when it is missing.
absl::StatusOr<ObstacleId> ReadObstacleId(const Argument& value);
absl::StatusOr<size_t> ReadByteCount(const Argument& value);
absl::StatusOr<Shape> ReadShape(const Argument& value);
// An agent in it stands for the point where that agent is now.
absl::StatusOr<Goal> ReadGoal(NavigationManager& world, const Argument& value);

// Every file that a command names goes through here.
absl::StatusOr<std::filesystem::path> ReadPath(const Context& context, const Argument& value);

// The key "field_cache_bytes" of `object`, or its default.
absl::StatusOr<size_t> ReadCacheBytes(const Argument& object);

// These read several keys of `object`. The With functions add those keys to an op's others.
absl::StatusOr<Mover> ReadMover(const Argument& object);
std::vector<std::string_view> WithMoverKeys(std::vector<std::string_view> keys);

absl::StatusOr<FieldRequest> ReadFieldRequest(NavigationManager& world, const Argument& object);
std::vector<std::string_view> WithFieldKeys(std::vector<std::string_view> keys);

absl::StatusOr<Obstacle> ReadObstacle(const Argument& object);
// `obstacle` with the keys that `object` has changed. Null clears a key that is optional.
absl::StatusOr<Obstacle> ReadObstacleChanges(const Argument& object, Obstacle obstacle);
std::vector<std::string_view> WithObstacleKeys(std::vector<std::string_view> keys);

}  // namespace flownav::service
