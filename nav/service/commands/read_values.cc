#include "nav/service/commands/read_values.h"

#include <algorithm>
#include <limits>
#include <string>
#include <utility>

#include "flownav/limits.h"
#include "nav/service/commands/agent_values.h"
#include "nav/service/commands/write_values.h"
#include "profiles/formats/confine.h"

namespace flownav::service {
namespace {

absl::StatusOr<Metric> ReadMetric(const Argument& value) {
  if (!value.present()) return FieldRequest{}.metric;
  const absl::StatusOr<std::string> name = value.String();
  for (const Metric metric : {Metric::kAnyAngle, Metric::kOctile}) {
    if (name.ok() && *name == MetricName(metric)) return metric;
  }
  return value.Expected(R"("any_angle" or "octile")");
}

// A goal written as an object, less its start cost.
absl::StatusOr<Goal> ReadPlace(NavigationManager& world, const Argument& value) {
  if (value["any"].present()) {
    FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"any", "start_cost"}));
    const auto read = [&](const Argument& goal) { return ReadGoal(world, goal); };
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<Goal> goals, value["any"].List("goals", read));
    if (goals.empty()) return value["any"].Error("the list needs at least one goal");
    return Goal::AnyOf(goals);
  }
  if (value["obstacle"].present()) {
    FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"obstacle", "start_cost"}));
    FLOWNAV_ASSIGN_OR_RETURN(const ObstacleId id, ReadObstacleId(value["obstacle"]));
    return Goal::RimOf(id);
  }
  if (value["away_from"].present()) {
    FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"away_from", "distance", "start_cost"}));
    FLOWNAV_ASSIGN_OR_RETURN(const Vec2 from, ReadPoint(value["away_from"]));
    FLOWNAV_ASSIGN_OR_RETURN(const float distance, value["distance"].Float());
    return Goal::AwayFrom(from, distance);
  }
  if (value["position"].present()) {
    FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"position", "shape", "start_cost"}));
    FLOWNAV_ASSIGN_OR_RETURN(const Vec2 position, ReadPoint(value["position"]));
    if (!value["shape"].present()) return Goal::At(position);
    FLOWNAV_ASSIGN_OR_RETURN(const Shape shape, ReadShape(value["shape"]));
    return Goal::Within(position, shape);
  }
  if (value["agent"].present()) {
    FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"agent", "start_cost"}));
    FLOWNAV_ASSIGN_OR_RETURN(const AgentId id, ReadAgentId(value["agent"]));
    FLOWNAV_ASSIGN_OR_RETURN(const AgentInfo agent, world.agents().Get(id));
    return Goal::At(agent.options.position);
  }
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys(
      {"position", "shape", "obstacle", "agent", "away_from", "distance", "any", "start_cost"}));
  return value.Error(
      R"(a goal needs one of "position", "obstacle", "agent", "away_from" and "any")");
}

// Sets `target` from an optional key: left alone when that is missing, and cleared by null.
template <class T, class Read>
absl::Status ChangeOrClear(const Argument& value, T& target, Read read) {
  if (value.is_null()) {
    target = T{};
  } else if (value.present()) {
    FLOWNAV_ASSIGN_OR_RETURN(target, read(value));
  }
  return absl::OkStatus();
}

// These keys are part of the language, but the library has nothing behind them. Ignoring them
// would give a world that differs from what the scenario says.
absl::Status RefuseUnsupportedObstacleKeys(const Argument& object) {
  if (const Argument rotation = object["rotation"]; rotation.present() && !rotation.is_null()) {
    FLOWNAV_ASSIGN_OR_RETURN(const float radians, rotation.Float());
    if (radians != 0) return rotation.Error("rotated obstacles are not supported; it must be 0");
  }
  for (const std::string_view key : {"blocks_sight", "blocks_bullets"}) {
    if (const Argument flag = object[key]; flag.present() && !flag.is_null()) {
      return flag.Error("sight and bullet queries are not supported");
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Vec2> ReadPoint(const Argument& value) {
  if (value.size() != 2) return value.Expected("a point [x, y]");
  FLOWNAV_ASSIGN_OR_RETURN(const float x, value.At(0).Float());
  FLOWNAV_ASSIGN_OR_RETURN(const float y, value.At(1).Float());
  return Vec2{x, y};
}

absl::StatusOr<std::vector<Vec2>> ReadPoints(const Argument& value) {
  return value.List("points [[x, y], ...]", ReadPoint);
}

absl::StatusOr<Cell> ReadCell(const Argument& value) {
  if (value.size() != 2) return value.Expected("a pair [column, row]");
  FLOWNAV_ASSIGN_OR_RETURN(const int64_t x, value.At(0).Integer(INT32_MIN, INT32_MAX));
  FLOWNAV_ASSIGN_OR_RETURN(const int64_t y, value.At(1).Integer(INT32_MIN, INT32_MAX));
  return Cell{static_cast<int>(x), static_cast<int>(y)};
}

absl::StatusOr<uint8_t> ReadProfile(const Argument& value) {
  if (!value.present()) return uint8_t{0};
  FLOWNAV_ASSIGN_OR_RETURN(const int64_t profile, value.Integer(0, kMaxProfiles - 1));
  return static_cast<uint8_t>(profile);
}

absl::StatusOr<ObstacleId> ReadObstacleId(const Argument& value) {
  FLOWNAV_ASSIGN_OR_RETURN(const int64_t id, value.Integer(0, kMaxJsonInteger));
  return ObstacleId{static_cast<uint64_t>(id)};
}

absl::StatusOr<size_t> ReadByteCount(const Argument& value) {
  FLOWNAV_ASSIGN_OR_RETURN(const int64_t bytes, value.Integer(0, kMaxJsonInteger));
  return static_cast<size_t>(std::min<uint64_t>(bytes, std::numeric_limits<size_t>::max()));
}

absl::StatusOr<size_t> ReadCacheBytes(const Argument& object) {
  const Argument bytes = object["field_cache_bytes"];
  return bytes.present() ? ReadByteCount(bytes) : WorldOptions{}.field_cache_bytes;
}

absl::StatusOr<Shape> ReadShape(const Argument& value) {
  if (!value.is_object()) return value.Expected(R"(a shape {"type": ...})");
  FLOWNAV_ASSIGN_OR_RETURN(const std::string type, value["type"].String());
  if (type == "rectangle") {
    FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"type", "width", "height"}));
    FLOWNAV_ASSIGN_OR_RETURN(const float width, value["width"].Float());
    FLOWNAV_ASSIGN_OR_RETURN(const float height, value["height"].Float());
    return Shape(Rectangle{width, height});
  }
  if (type == "circle") {
    FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"type", "radius"}));
    FLOWNAV_ASSIGN_OR_RETURN(const float radius, value["radius"].Float());
    return Shape(Circle{radius});
  }
  return value["type"].Expected(R"(a supported shape, "rectangle" or "circle")");
}

absl::StatusOr<Goal> ReadGoal(NavigationManager& world, const Argument& value) {
  if (value.is_array()) {
    FLOWNAV_ASSIGN_OR_RETURN(const Vec2 point, ReadPoint(value));
    return Goal::At(point);
  }
  if (!value.is_object()) return value.Expected("a point [x, y] or a goal object");
  FLOWNAV_ASSIGN_OR_RETURN(const Goal goal, ReadPlace(world, value));
  FLOWNAV_ASSIGN_OR_RETURN(const float start_cost, value["start_cost"].FloatOr(0));
  // Nested start costs add up, so the library could not tell that one of them was negative.
  if (start_cost < 0) return value["start_cost"].Expected("a number of 0 or more");
  return goal.WithStartCost(start_cost);
}

absl::StatusOr<std::filesystem::path> ReadPath(const Context& context, const Argument& value) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::string path, value.String());
  // The system would stop at a zero byte, and open another file than the one named.
  if (path.empty() || path.find('\0') != std::string::npos) return value.Expected("a file name");
  return formats::Confine(context.folder / path, context.root);
}

absl::StatusOr<Mover> ReadMover(const Argument& object) {
  Mover mover;
  FLOWNAV_ASSIGN_OR_RETURN(mover.profile, ReadProfile(object["profile"]));
  FLOWNAV_ASSIGN_OR_RETURN(mover.radius, object["radius"].FloatOr(0));
  return mover;
}

std::vector<std::string_view> WithMoverKeys(std::vector<std::string_view> keys) {
  for (const std::string_view key : {"profile", "radius"}) keys.push_back(key);
  return keys;
}

absl::StatusOr<FieldRequest> ReadFieldRequest(NavigationManager& world, const Argument& object) {
  FLOWNAV_ASSIGN_OR_RETURN(Goal goal, ReadGoal(world, object["goal"]));
  FLOWNAV_ASSIGN_OR_RETURN(const Mover mover, ReadMover(object));
  FLOWNAV_ASSIGN_OR_RETURN(const Metric metric, ReadMetric(object["metric"]));
  return FieldRequest{
      .goal = std::move(goal), .profile = mover.profile, .radius = mover.radius, .metric = metric};
}

std::vector<std::string_view> WithFieldKeys(std::vector<std::string_view> keys) {
  for (const std::string_view key : {"goal", "metric"}) keys.push_back(key);
  return WithMoverKeys(std::move(keys));
}

absl::StatusOr<Obstacle> ReadObstacle(const Argument& object) {
  if (!object["position"].present()) return object["position"].Expected("a point [x, y]");
  if (!object["shape"].present()) return object["shape"].Expected(R"(a shape {"type": ...})");
  return ReadObstacleChanges(object, {});
}

absl::StatusOr<Obstacle> ReadObstacleChanges(const Argument& object, Obstacle obstacle) {
  FLOWNAV_RETURN_IF_ERROR(RefuseUnsupportedObstacleKeys(object));
  if (object["position"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(obstacle.position, ReadPoint(object["position"]));
  }
  if (object["shape"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(obstacle.shape, ReadShape(object["shape"]));
  }
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["terrain_cost"], obstacle.terrain_cost,
                                        [](const Argument& value) { return value.Float(); }));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["scene"], obstacle.scene,
                                        [](const Argument& value) { return value.String(); }));
  FLOWNAV_RETURN_IF_ERROR(
      ChangeOrClear(object["profiles"], obstacle.profiles,
                    [](const Argument& value) { return value.List("profiles", ReadProfile); }));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["user"], obstacle.user, [](const Argument& value) {
    return value.Integer(0, kMaxJsonInteger);
  }));
  return obstacle;
}

std::vector<std::string_view> WithObstacleKeys(std::vector<std::string_view> keys) {
  for (const std::string_view key : {"position", "shape", "terrain_cost", "scene", "profiles",
                                     "user", "rotation", "blocks_sight", "blocks_bullets"}) {
    keys.push_back(key);
  }
  return keys;
}

}  // namespace flownav::service
