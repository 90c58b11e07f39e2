// Orders, and the events that end them.
#include <functional>

#include "nav/bindings/c/handles.h"
#include "nav/bindings/c/values.h"

namespace flownav::c_api {
namespace {

static_assert(FLOWNAV_EVENT_TARGET_LOST == static_cast<int>(AgentEventType::kTargetLost));

absl::StatusOr<OrderOptions> ReadOrderOptions(const flownav_order_options* options) {
  FLOWNAV_ASSIGN_OR_RETURN(const flownav_order_options given, ReadOptions("options", options, {}));
  OrderOptions how = {.queue = given.queue != 0, .keep_shape = given.keep_shape != 0};
  if (given.has_range != 0) {
    how.range = given.range;
  } else if (given.range != 0) {
    return absl::InvalidArgumentError("range is set, but has_range is not");
  }
  return how;
}

flownav_order_options OrderOptionsToC(const OrderOptions& how) {
  return {.struct_size = 0,
          .has_range = how.range.has_value(),
          .range = how.range.value_or(0),
          .queue = how.queue,
          .keep_shape = how.keep_shape};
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

}  // extern "C"
}  // namespace flownav::c_api
