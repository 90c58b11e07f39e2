#include "nav/service/commands/field_values.h"

#include <utility>
#include <variant>

#include "nav/service/commands/agent_values.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/shape_values.h"
#include "nav/service/commands/write_values.h"

namespace flownav::service {
namespace {

absl::StatusOr<Metric> ReadMetric(const Argument& value) {
  if (!value.present()) return FieldRequest{}.metric;
  FLOWNAV_ASSIGN_OR_RETURN(const size_t choice, value.Choice({MetricName(Metric::kAnyAngle),
                                                              MetricName(Metric::kOctile)}));
  return choice == 0 ? Metric::kAnyAngle : Metric::kOctile;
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

Reply PlaceReply(const GoalPoint& point) { return {{"position", point.position}}; }
Reply PlaceReply(const GoalArea& area) {
  return {{"position", area.position}, {"shape", area.shape}};
}
Reply PlaceReply(const GoalRim& rim) { return {{"obstacle", rim.obstacle}}; }
Reply PlaceReply(const GoalRetreat& retreat) {
  return {{"away_from", retreat.from}, {"distance", retreat.distance}};
}

Reply GoalPartReply(const GoalPart& part) {
  const auto* const point = std::get_if<GoalPoint>(&part.place);
  if (point != nullptr && part.start_cost == 0) return point->position;
  Reply json = std::visit([](const auto& place) { return PlaceReply(place); }, part.place);
  if (part.start_cost != 0) json["start_cost"] = part.start_cost;
  return json;
}

}  // namespace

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

void to_json(Reply& json, const Goal& goal) {
  if (goal.parts().size() == 1) {
    json = GoalPartReply(goal.parts().front());
    return;
  }
  for (const GoalPart& part : goal.parts()) json["any"].push_back(GoalPartReply(part));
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

}  // namespace flownav::service
