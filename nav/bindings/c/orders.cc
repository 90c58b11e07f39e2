// Orders, and the events that end them.
#include <functional>

#include "nav/bindings/c/handles.h"
#include "nav/bindings/c/values.h"

namespace flownav::c_api {
namespace {

static_assert(FLOWNAV_EVENT_TARGET_LOST == static_cast<int>(AgentEventType::kTargetLost));
static_assert(FLOWNAV_FORMATION_KEPT - FLOWNAV_FORMATION_BOX ==
              static_cast<int>(FormationShape::kKept));

absl::StatusOr<std::optional<Formation>> ReadFormation(const flownav_order_options& given) {
  if (given.formation > FLOWNAV_FORMATION_KEPT)
    return UnknownConstant("formation", given.formation);
  Formation formation = {.spacing = UnlessZero(given.formation_spacing)};
  if (const Vec2 facing = FromC(given.formation_facing); facing != Vec2{})
    formation.facing = facing;
  if (given.formation != FLOWNAV_FORMATION_NONE) {
    formation.shape = static_cast<FormationShape>(given.formation - FLOWNAV_FORMATION_BOX);
    return formation;
  }
  if (formation == Formation{}) return std::nullopt;
  return absl::InvalidArgumentError(
      "formation_spacing or formation_facing is set, but formation is not");
}

absl::StatusOr<OrderOptions> ReadOrderOptions(const flownav_order_options* options) {
  FLOWNAV_ASSIGN_OR_RETURN(const flownav_order_options given, ReadOptions("options", options, {}));
  OrderOptions how = {.queue = given.queue != 0,
                      .keep_shape = given.keep_shape != 0,
                      .match_speed = given.match_speed != 0,
                      .breach = given.breach != 0,
                      .loop = given.loop != 0};
  FLOWNAV_ASSIGN_OR_RETURN(how.needs_line, ReadNeededLine(given.needs_line));
  FLOWNAV_ASSIGN_OR_RETURN(how.formation, ReadFormation(given));
  FLOWNAV_ASSIGN_OR_RETURN(how.range, ReadFlagged("range", given.has_range, given.range));
  return how;
}

uint32_t NeededLineToC(std::optional<LinePurpose> line) {
  if (!line) return FLOWNAV_LINE_NONE;
  return line == LinePurpose::kSight ? FLOWNAV_LINE_SIGHT : FLOWNAV_LINE_BULLETS;
}

flownav_order_options OrderOptionsToC(const OrderOptions& how) {
  const Formation formation = how.formation.value_or(Formation{});
  const uint32_t shape = FLOWNAV_FORMATION_BOX + static_cast<uint32_t>(formation.shape);
  return {.struct_size = 0,
          .has_range = how.range.has_value(),
          .range = how.range.value_or(0),
          .queue = how.queue,
          .keep_shape = how.keep_shape,
          .match_speed = how.match_speed,
          .formation = how.formation ? shape : uint32_t{FLOWNAV_FORMATION_NONE},
          .formation_spacing = formation.spacing.value_or(0),
          .formation_facing = ToC(formation.facing.value_or(Vec2{})),
          .needs_line = NeededLineToC(how.needs_line),
          .breach = how.breach,
          .loop = how.loop};
}

flownav_result Order(const char* function, flownav_world world, const flownav_agent_id* ids,
                     uint32_t count,
                     absl::FunctionRef<absl::Status(Agents&, absl::Span<const AgentId>)> give) {
  return Call(function, world, [&](World& self) {
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<AgentId> who, ReadAgentIds(ids, count));
    return give(self.nav.agents(), who);
  });
}

}  // namespace

extern "C" {

FLOWNAV_API flownav_result flownav_order_options_init(flownav_order_options* options,
                                                      uint32_t size) {
  return Initialise(__func__, options, size, {});
}

FLOWNAV_API flownav_result flownav_agents_move(flownav_world world, const flownav_agent_id* ids,
                                               uint32_t count, const flownav_goal* goals,
                                               uint32_t goal_count,
                                               const flownav_order_options* options) {
  return Order(__func__, world, ids, count, [&](Agents& agents, absl::Span<const AgentId> who) {
    FLOWNAV_ASSIGN_OR_RETURN(const Goal goal, ReadGoals(goals, goal_count));
    FLOWNAV_ASSIGN_OR_RETURN(const OrderOptions how, ReadOrderOptions(options));
    return agents.Move(who, goal, how);
  });
}

FLOWNAV_API flownav_result flownav_agents_follow(flownav_world world, const flownav_agent_id* ids,
                                                 uint32_t count, flownav_agent_id target,
                                                 const flownav_order_options* options) {
  return Order(__func__, world, ids, count, [&](Agents& agents, absl::Span<const AgentId> who) {
    FLOWNAV_ASSIGN_OR_RETURN(const OrderOptions how, ReadOrderOptions(options));
    return agents.Follow(who, {target}, how);
  });
}

FLOWNAV_API flownav_result flownav_agents_stop(flownav_world world, const flownav_agent_id* ids,
                                               uint32_t count) {
  return Order(__func__, world, ids, count,
               [](Agents& agents, absl::Span<const AgentId> who) { return agents.Stop(who); });
}

FLOWNAV_API flownav_result flownav_agents_hold(flownav_world world, const flownav_agent_id* ids,
                                               uint32_t count) {
  return Order(__func__, world, ids, count,
               [](Agents& agents, absl::Span<const AgentId> who) { return agents.Hold(who); });
}

FLOWNAV_API flownav_result flownav_agents_face(flownav_world world, const flownav_agent_id* ids,
                                               uint32_t count, flownav_vec2 toward) {
  return Order(__func__, world, ids, count, [&](Agents& agents, absl::Span<const AgentId> who) {
    return agents.Face(who, FromC(toward));
  });
}

FLOWNAV_API flownav_result flownav_agent_get_order(flownav_world world, flownav_agent_id id,
                                                   flownav_agent_id* target,
                                                   flownav_order_options* options,
                                                   flownav_goal* goals, uint32_t capacity,
                                                   uint32_t* count) {
  return Call(__func__, world, [&](World& self) {
    if (options != nullptr) FLOWNAV_RETURN_IF_ERROR(CheckStruct("options", options));
    FLOWNAV_ASSIGN_OR_RETURN(const AgentInfo info, self.nav.agents().Get({id}));
    const AgentOrder order = info.order.value_or(AgentOrder{});
    FLOWNAV_RETURN_IF_ERROR(WriteList("goals", self.lent_goal_shapes.Lend(order.goal), goals,
                                      capacity, count, std::identity()));
    if (target != nullptr) *target = ToC(order.target);
    if (options != nullptr) WriteStruct(OrderOptionsToC(order.how), options, SizeOf(options));
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_agents_events(flownav_world world, flownav_agent_event* events,
                                                 uint32_t capacity, uint32_t* count) {
  const auto convert = [](const AgentEvent& event) {
    return flownav_agent_event{event.agent.value, event.user, static_cast<uint32_t>(event.type)};
  };
  return Call(__func__, world, [&](World& self) {
    return WriteList("events", self.nav.agents().events(), events, capacity, count, convert);
  });
}

FLOWNAV_API flownav_result flownav_agents_event_obstacles(flownav_world world,
                                                          flownav_obstacle_id* obstacles,
                                                          uint32_t capacity, uint32_t* count) {
  const auto convert = [](const AgentEvent& event) { return event.obstacle.value; };
  return Call(__func__, world, [&](World& self) {
    return WriteList("obstacles", self.nav.agents().events(), obstacles, capacity, count, convert);
  });
}

}  // extern "C"
}  // namespace flownav::c_api
