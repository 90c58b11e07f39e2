#include "nav/service/commands/agent_values.h"

#include <cstdint>
#include <optional>
#include <utility>

#include "nav/service/commands/read_values.h"

namespace flownav::service {
namespace {

absl::Status ChangeLimit(const Argument& value, std::optional<float>& limit) {
  if (value.is_null()) {
    limit.reset();
  } else if (value.present()) {
    FLOWNAV_ASSIGN_OR_RETURN(limit, value.Float());
  }
  return absl::OkStatus();
}

template <class Number>
absl::Status ChangeWhole(const Argument& value, int64_t most, Number& number) {
  if (!value.present()) return absl::OkStatus();
  FLOWNAV_ASSIGN_OR_RETURN(const int64_t whole, value.Integer(0, most));
  number = static_cast<Number>(whole);
  return absl::OkStatus();
}

void WriteLimit(std::optional<float> limit, JsonWriter& json) {
  if (limit) {
    json.Float(*limit);
  } else {
    json.Null();
  }
}

}  // namespace

absl::StatusOr<AgentId> ReadAgentId(const Argument& value) {
  FLOWNAV_ASSIGN_OR_RETURN(const int64_t id, value.Integer(0, kMaxJsonInteger));
  return AgentId{static_cast<uint64_t>(id)};
}

absl::StatusOr<std::vector<AgentId>> ReadAgentIds(const Argument& value) {
  return value.List("agent ids", ReadAgentId);
}

absl::StatusOr<AgentOptions> ReadAgentChanges(const Argument& object, AgentOptions options) {
  FLOWNAV_ASSIGN_OR_RETURN(options.radius, object["radius"].FloatOr(options.radius));
  FLOWNAV_ASSIGN_OR_RETURN(options.speed, object["speed"].FloatOr(options.speed));
  if (object["heading"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(options.heading, ReadPoint(object["heading"]));
  }
  FLOWNAV_RETURN_IF_ERROR(ChangeLimit(object["acceleration"], options.acceleration));
  FLOWNAV_RETURN_IF_ERROR(ChangeLimit(object["turn_rate"], options.turn_rate));
  FLOWNAV_RETURN_IF_ERROR(ChangeWhole(object["profile"], UINT8_MAX, options.profile));
  FLOWNAV_RETURN_IF_ERROR(ChangeWhole(object["priority"], UINT8_MAX, options.priority));
  FLOWNAV_RETURN_IF_ERROR(ChangeWhole(object["team"], UINT8_MAX, options.team));
  FLOWNAV_ASSIGN_OR_RETURN(options.external, object["external"].BoolOr(options.external));
  FLOWNAV_RETURN_IF_ERROR(ChangeWhole(object["user"], kMaxJsonInteger, options.user));
  return options;
}

std::vector<std::string_view> WithAgentKeys(std::vector<std::string_view> keys) {
  for (const std::string_view key : {"radius", "speed", "heading", "acceleration", "turn_rate",
                                     "profile", "priority", "team", "external", "user"}) {
    keys.push_back(key);
  }
  return keys;
}

std::string_view StateName(AgentState state) {
  switch (state) {
    case AgentState::kMoving:
      return "moving";
    case AgentState::kArrived:
      return "arrived";
    case AgentState::kUnreachable:
      return "unreachable";
    case AgentState::kStuck:
      return "stuck";
    case AgentState::kIdle:
      break;
  }
  return "idle";
}

std::string_view EventName(EventType type) {
  switch (type) {
    case EventType::kUnreachable:
      return "unreachable";
    case EventType::kStuck:
      return "stuck";
    case EventType::kTargetLost:
      return "target_lost";
    case EventType::kArrived:
      break;
  }
  return "arrived";
}

void WriteAgentIds(absl::Span<const AgentId> ids, JsonWriter& json) {
  json.BeginArray();
  for (const AgentId id : ids) json.Unsigned(id.value);
  json.EndArray();
}

void WriteAgentKeys(const AgentOptions& options, JsonWriter& json) {
  json.Key("position").Point(options.position).Key("radius").Float(options.radius);
  json.Key("speed").Float(options.speed).Key("heading").Point(options.heading);
  WriteLimit(options.acceleration, json.Key("acceleration"));
  WriteLimit(options.turn_rate, json.Key("turn_rate"));
  json.Key("profile").Integer(options.profile).Key("priority").Integer(options.priority);
  json.Key("team").Integer(options.team).Key("external").Bool(options.external);
  json.Key("user").Unsigned(options.user);
}

}  // namespace flownav::service
