#include "nav/service/commands/agent_values.h"

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>

#include "nav/crowd/options.h"
#include "nav/service/commands/field_values.h"
#include "nav/service/commands/group_values.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/write_values.h"
#include "nav/vision/vision_state.h"

namespace flownav::service {
namespace {

// In the order of FormationShape.
constexpr std::array<std::string_view, 5> kFormationShapes = {"box", "line", "column", "wedge",
                                                              "kept"};
static_assert(kFormationShapes.size() == static_cast<size_t>(FormationShape::kKept) + 1);

// One for each type of option. `value` is present, and only an optional or groups may be null.
absl::StatusOr<float> ReadOption(const Argument& value, float /*old*/) { return value.Float(); }
absl::StatusOr<bool> ReadOption(const Argument& value, bool /*old*/) { return value.Bool(); }
absl::StatusOr<Vec2> ReadOption(const Argument& value, Vec2 /*old*/) { return ReadPoint(value); }
absl::StatusOr<CollisionGroups> ReadOption(const Argument& value, CollisionGroups old) {
  return ReadGroups(value, old);
}
template <std::unsigned_integral Whole>
absl::StatusOr<Whole> ReadOption(const Argument& value, Whole /*old*/) {
  constexpr auto kMost = std::min<uint64_t>(std::numeric_limits<Whole>::max(), kMaxJsonInteger);
  FLOWNAV_ASSIGN_OR_RETURN(const int64_t whole, value.Integer(0, kMost));
  return static_cast<Whole>(whole);
}
template <class T>
absl::StatusOr<std::optional<T>> ReadOption(const Argument& value, std::optional<T> old) {
  if (value.is_null()) return std::optional<T>();
  FLOWNAV_ASSIGN_OR_RETURN(const T given, ReadOption(value, old.value_or(T{})));
  return std::optional(given);
}

template <class T>
absl::Status ChangeOption(const Argument& value, T& option) {
  if (!value.present()) return absl::OkStatus();
  FLOWNAV_ASSIGN_OR_RETURN(option, ReadOption(value, option));
  return absl::OkStatus();
}

template <class Record>
absl::StatusOr<Record> ReadMemberChanges(const Argument& object, Record record) {
  absl::Status status;
  internal::ForEachNamedMember(record, [&](std::string_view key, auto& member) {
    status.Update(ChangeOption(object[key], member));
  });
  FLOWNAV_RETURN_IF_ERROR(status);
  return record;
}

template <class Record>
void WriteMembers(const Record& record, Reply& json) {
  internal::ForEachNamedMember(
      record, [&](std::string_view key, const auto& member) { json[std::string(key)] = member; });
}

absl::StatusOr<Formation> ReadFormation(const Argument& value) {
  if (!value.is_object()) return value.Expected(R"(an object such as {"shape": "box"}, or null)");
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"shape", "spacing", "facing"}));
  FLOWNAV_ASSIGN_OR_RETURN(const size_t shape, value["shape"].Choice(kFormationShapes));
  Formation formation = {.shape = static_cast<FormationShape>(shape)};
  FLOWNAV_RETURN_IF_ERROR(ChangeOption(value["spacing"], formation.spacing));
  FLOWNAV_RETURN_IF_ERROR(ChangeOption(value["facing"], formation.facing));
  return formation;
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
    case AgentEventType::kLinkEntered:
      return "link_entered";
    case AgentEventType::kLinkLeft:
      return "link_left";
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

absl::StatusOr<uint8_t> ReadTeam(const Argument& value) {
  FLOWNAV_ASSIGN_OR_RETURN(const int64_t team, value.Integer(0, UINT8_MAX));
  return static_cast<uint8_t>(team);
}

absl::StatusOr<AgentOptions> ReadAgentChanges(const Argument& object, AgentOptions options) {
  return ReadMemberChanges(object, options);
}

absl::StatusOr<Viewer> ReadViewerChanges(const Argument& object, Viewer viewer) {
  return ReadMemberChanges(object, viewer);
}

std::vector<std::string_view> WithViewerKeys(std::vector<std::string_view> keys) {
  const Viewer viewer;
  internal::ForEachNamedMember(
      viewer, [&](std::string_view key, const auto& /*member*/) { keys.push_back(key); });
  return keys;
}

std::vector<std::string_view> WithAgentKeys(std::vector<std::string_view> keys) {
  const AgentOptions options;
  internal::ForEachNamedMember(options, [&](std::string_view key, const auto& /*option*/) {
    if (key != "position") keys.push_back(key);
  });
  return keys;
}

absl::StatusOr<std::optional<LinePurpose>> ReadNeededLine(const Argument& value) {
  if (!value.given()) return std::nullopt;
  FLOWNAV_ASSIGN_OR_RETURN(const size_t choice, value.Choice({"sight", "bullets"}));
  return choice == 0 ? LinePurpose::kSight : LinePurpose::kBullets;
}

absl::StatusOr<OrderOptions> ReadOrderOptions(const Argument& command) {
  OrderOptions how;
  FLOWNAV_RETURN_IF_ERROR(ChangeOption(command["range"], how.range));
  FLOWNAV_RETURN_IF_ERROR(ChangeOption(command["queue"], how.queue));
  FLOWNAV_RETURN_IF_ERROR(ChangeOption(command["keep_shape"], how.keep_shape));
  FLOWNAV_RETURN_IF_ERROR(ChangeOption(command["match_speed"], how.match_speed));
  FLOWNAV_ASSIGN_OR_RETURN(how.needs_line, ReadNeededLine(command["needs_line"]));
  FLOWNAV_RETURN_IF_ERROR(ChangeOption(command["breach"], how.breach));
  FLOWNAV_RETURN_IF_ERROR(ChangeOption(command["loop"], how.loop));
  if (command["formation"].given()) {
    FLOWNAV_ASSIGN_OR_RETURN(how.formation, ReadFormation(command["formation"]));
  }
  return how;
}

void to_json(Reply& json, AgentState state) { json = StateName(state); }
void to_json(Reply& json, AgentEventType type) { json = EventName(type); }

void to_json(Reply& json, const AgentOptions& options) { WriteMembers(options, json); }
void to_json(Reply& json, const Viewer& viewer) { WriteMembers(viewer, json); }

void to_json(Reply& json, const LinkCrossing& crossing) {
  json = {{"link", crossing.link},
          {"exit", crossing.exit},
          {"progress", crossing.progress},
          {"held", crossing.held}};
}

void to_json(Reply& json, const Formation& formation) {
  json["shape"] = kFormationShapes[static_cast<size_t>(formation.shape)];
  json["spacing"] = formation.spacing;
  json["facing"] = formation.facing;
}

void to_json(Reply& json, const AgentOrder& order) {
  json["goal"] = order.target == AgentId{} ? Reply(order.goal) : Reply{{"agent", order.target}};
  json["range"] = order.how.range;
  json["keep_shape"] = order.how.keep_shape;
  json["match_speed"] = order.how.match_speed;
  json["formation"] = order.how.formation;
  json["needs_line"] = nullptr;
  if (order.how.needs_line)
    json["needs_line"] = order.how.needs_line == LinePurpose::kSight ? "sight" : "bullets";
  json["breach"] = order.how.breach;
  json["loop"] = order.how.loop;
}

}  // namespace flownav::service
