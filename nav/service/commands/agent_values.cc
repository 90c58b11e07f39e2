#include "nav/service/commands/agent_values.h"

#include <cstdint>
#include <utility>

#include "nav/service/commands/group_values.h"
#include "nav/service/commands/optional_keys.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/write_values.h"

namespace flownav::service {
namespace {

template <class Number>
absl::Status ChangeWhole(const Argument& value, int64_t most, Number& number) {
  if (!value.present()) return absl::OkStatus();
  FLOWNAV_ASSIGN_OR_RETURN(const int64_t whole, value.Integer(0, most));
  number = static_cast<Number>(whole);
  return absl::OkStatus();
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

std::string_view EventName(AgentEventType type) {
  switch (type) {
    case AgentEventType::kUnreachable:
      return "unreachable";
    case AgentEventType::kStuck:
      return "stuck";
    case AgentEventType::kTargetLost:
      return "target_lost";
    case AgentEventType::kArrived:
      break;
  }
  return "arrived";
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
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["acceleration"], options.acceleration));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["turn_rate"], options.turn_rate));
  FLOWNAV_RETURN_IF_ERROR(ChangeWhole(object["profile"], UINT8_MAX, options.profile));
  FLOWNAV_RETURN_IF_ERROR(ChangeWhole(object["priority"], UINT8_MAX, options.priority));
  FLOWNAV_RETURN_IF_ERROR(ChangeWhole(object["team"], UINT8_MAX, options.team));
  FLOWNAV_ASSIGN_OR_RETURN(options.external, object["external"].BoolOr(options.external));
  FLOWNAV_RETURN_IF_ERROR(ChangeWhole(object["user"], kMaxJsonInteger, options.user));
  FLOWNAV_ASSIGN_OR_RETURN(options.groups, ReadGroups(object["groups"], options.groups));
  FLOWNAV_ASSIGN_OR_RETURN(options.push_groups,
                           ReadGroups(object["push_groups"], options.push_groups));
  return options;
}

std::vector<std::string_view> WithAgentKeys(std::vector<std::string_view> keys) {
  for (const std::string_view key :
       {"radius", "speed", "heading", "acceleration", "turn_rate", "profile", "priority", "team",
        "external", "user", "groups", "push_groups"}) {
    keys.push_back(key);
  }
  return keys;
}

void to_json(Reply& json, AgentState state) { json = StateName(state); }
void to_json(Reply& json, AgentEventType type) { json = EventName(type); }

void to_json(Reply& json, const AgentOptions& options) {
  json = {{"position", options.position},
          {"radius", options.radius},
          {"speed", options.speed},
          {"heading", options.heading},
          {"acceleration", options.acceleration},
          {"turn_rate", options.turn_rate},
          {"profile", options.profile},
          {"priority", options.priority},
          {"team", options.team},
          {"external", options.external},
          {"user", options.user},
          {"groups", options.groups},
          {"push_groups", options.push_groups}};
}

}  // namespace flownav::service
