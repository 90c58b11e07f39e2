// Adding, changing and reading agents.
#include "flownav/limits.h"
#include "nav/agent_columns.h"
#include "nav/bindings/c/handles.h"
#include "nav/bindings/c/values.h"

namespace flownav::c_api {
namespace {

static_assert(FLOWNAV_AGENT_STUCK == static_cast<int>(AgentState::kStuck));

flownav_agent AgentToC(const AgentOptions& options) {
  return {.struct_size = 0,
          .position = ToC(options.position),
          .heading = ToC(options.heading),
          .radius = options.radius,
          .speed = options.speed,
          .acceleration = options.acceleration.value_or(0),
          .turn_rate = options.turn_rate.value_or(0),
          .profile = options.profile,
          .team = options.team,
          .priority = options.priority,
          .user = options.user,
          .groups = ToC(options.groups),
          .push_groups = ToC(options.push_groups),
          .external = options.external,
          .reserved = 0,
          .mass = options.mass.value_or(0),
          .inactive = !options.active,
          .sight_range = options.sight_range,
          .reserved2 = 0};
}

absl::StatusOr<AgentOptions> ReadAgent(const flownav_agent* given) {
  FLOWNAV_ASSIGN_OR_RETURN(const flownav_agent agent, ReadStruct("agent", given, AgentToC({})));
  AgentOptions options = {.position = FromC(agent.position),
                          .radius = agent.radius,
                          .speed = agent.speed,
                          .heading = FromC(agent.heading),
                          .acceleration = UnlessZero(agent.acceleration),
                          .turn_rate = UnlessZero(agent.turn_rate),
                          .external = agent.external != 0,
                          .user = agent.user,
                          .groups = FromC(agent.groups),
                          .push_groups = FromC(agent.push_groups),
                          .mass = UnlessZero(agent.mass),
                          .active = agent.inactive == 0,
                          .sight_range = agent.sight_range};
  FLOWNAV_ASSIGN_OR_RETURN(options.profile, ReadByte("profile", agent.profile));
  FLOWNAV_ASSIGN_OR_RETURN(options.team, ReadByte("team", agent.team));
  FLOWNAV_ASSIGN_OR_RETURN(options.priority, ReadByte("priority", agent.priority));
  return options;
}

absl::StatusOr<NearestOptions> ReadNearestOptions(const flownav_nearest_options* options) {
  FLOWNAV_ASSIGN_OR_RETURN(const flownav_nearest_options given,
                           ReadOptions("options", options, {}));
  NearestOptions result = {.only_visible = given.only_visible != 0};
  FLOWNAV_ASSIGN_OR_RETURN(result.needs_line, ReadNeededLine(given.needs_line));
  if (given.has_teams != 0) {
    const auto read = [](uint32_t team) { return ReadByte("team", team); };
    FLOWNAV_ASSIGN_OR_RETURN(result.teams,
                             ReadArray<uint8_t>("teams", given.teams, given.team_count, read));
  } else if (given.team_count != 0) {
    return absl::InvalidArgumentError("team_count is set, but has_teams is not");
  }
  return result;
}

flownav_agent_arrays DefaultArrays() {
  flownav_agent_arrays arrays = {};
  arrays.blend = 1;
  return arrays;
}

internal::AgentColumns ColumnsOf(const flownav_agent_arrays& arrays) {
  return {.ids = arrays.ids,
          .positions = reinterpret_cast<float*>(arrays.positions),
          .velocities = reinterpret_cast<float*>(arrays.velocities),
          .headings = reinterpret_cast<float*>(arrays.headings),
          .states = arrays.states,
          .users = arrays.users,
          .active = arrays.active};
}

}  // namespace

extern "C" {

FLOWNAV_API flownav_result flownav_agent_init(flownav_agent* agent, uint32_t size) {
  return Initialise(__func__, agent, size, AgentToC({}));
}

FLOWNAV_API flownav_result flownav_agents_add(flownav_world world, const flownav_agent* agents,
                                              uint32_t count, flownav_agent_id* ids) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_REQUIRE_ARRAY(ids, count);
    if (count > kMaxAgents) {
      return absl::ResourceExhaustedError(
          absl::StrCat("count is ", count, ", but a world holds at most ", kMaxAgents, " agents"));
    }
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<AgentOptions> all,
                             ReadStructArray("agents", agents, count, ReadAgent));
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<AgentId> added, self.nav.agents().AddAll(all));
    std::transform(added.begin(), added.end(), ids, kToC);
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_agent_update(flownav_world world, flownav_agent_id id,
                                                const flownav_agent* agent) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_ASSIGN_OR_RETURN(const AgentOptions options, ReadAgent(agent));
    return self.nav.agents().Update({id}, options);
  });
}

FLOWNAV_API flownav_result flownav_agent_teleport(flownav_world world, flownav_agent_id id,
                                                  flownav_vec2 position) {
  return Call(__func__, world,
              [&](World& self) { return self.nav.agents().Teleport({id}, FromC(position)); });
}

FLOWNAV_API flownav_result flownav_agent_set_active(flownav_world world, flownav_agent_id id,
                                                    flownav_bool active) {
  return Call(__func__, world,
              [&](World& self) { return self.nav.agents().SetActive({id}, active != 0); });
}

FLOWNAV_API flownav_result flownav_agents_set_speed(flownav_world world,
                                                    const flownav_agent_id* ids, uint32_t count,
                                                    float speed) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<AgentId> who, ReadAgentIds(ids, count));
    return self.nav.agents().SetSpeed(who, speed);
  });
}

FLOWNAV_API flownav_result flownav_agent_remove(flownav_world world, flownav_agent_id id) {
  return Call(__func__, world, [&](World& self) { return self.nav.agents().Remove({id}); });
}

FLOWNAV_API flownav_result flownav_agents_set_positions(flownav_world world,
                                                        const flownav_agent_id* ids, uint32_t count,
                                                        const flownav_vec2* positions) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<AgentId> who, ReadAgentIds(ids, count));
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<Vec2> to, ReadPoints("positions", positions, count));
    return self.nav.agents().SetPositions(who, to);
  });
}

FLOWNAV_API flownav_result flownav_agent_get(flownav_world world, flownav_agent_id id,
                                             flownav_agent* agent,
                                             flownav_agent_progress* progress) {
  return Call(__func__, world, [&](World& self) {
    if (agent != nullptr) FLOWNAV_RETURN_IF_ERROR(CheckStruct("agent", agent));
    FLOWNAV_ASSIGN_OR_RETURN(const AgentInfo info, self.nav.agents().Get({id}));
    if (agent != nullptr) WriteStruct(AgentToC(info.options), agent, SizeOf(agent));
    if (progress != nullptr) {
      *progress = {.state = static_cast<uint32_t>(info.state),
                   .velocity = ToC(info.velocity),
                   .holding = info.holding,
                   .queued = static_cast<uint32_t>(info.queued)};
    }
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_agent_arrays_init(flownav_agent_arrays* arrays, uint32_t size) {
  return Initialise(__func__, arrays, size, DefaultArrays());
}

FLOWNAV_API flownav_result flownav_agents_read(flownav_world world,
                                               const flownav_agent_arrays* arrays,
                                               uint32_t capacity, uint32_t* count) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_REQUIRE_ARRAY(arrays, capacity);
    FLOWNAV_REQUIRE(count);
    if (arrays == nullptr) {
      *count = self.nav.agents().size();
      return absl::OkStatus();
    }
    FLOWNAV_ASSIGN_OR_RETURN(const flownav_agent_arrays target,
                             ReadStruct("arrays", arrays, DefaultArrays()));
    FLOWNAV_RETURN_IF_ERROR(internal::CheckBlend(target.blend));
    *count = self.nav.agents().size();
    FLOWNAV_RETURN_IF_ERROR(CheckCapacity("each array", capacity, *count));
    internal::ReadAgentColumns(self.nav, ColumnsOf(target), target.blend);
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_agents_in_circle(flownav_world world, flownav_vec2 center,
                                                    float radius, flownav_groups groups,
                                                    flownav_agent_id* ids, uint32_t capacity,
                                                    uint32_t* count) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_RETURN_IF_ERROR(
        self.nav.agents().InCircle(FromC(center), radius, self.agent_ids, FromC(groups)));
    return WriteList("ids", self.agent_ids, ids, capacity, count, kToC);
  });
}

FLOWNAV_API flownav_result flownav_agents_in_box(flownav_world world, flownav_box box,
                                                 flownav_groups groups, flownav_agent_id* ids,
                                                 uint32_t capacity, uint32_t* count) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_RETURN_IF_ERROR(self.nav.agents().InBox(FromC(box), self.agent_ids, FromC(groups)));
    return WriteList("ids", self.agent_ids, ids, capacity, count, kToC);
  });
}

FLOWNAV_API flownav_result flownav_nearest_options_init(flownav_nearest_options* options,
                                                        uint32_t size) {
  return Initialise(__func__, options, size, {});
}

FLOWNAV_API flownav_result flownav_agents_nearest(flownav_world world, const flownav_agent_id* ids,
                                                  uint32_t count, float radius,
                                                  const flownav_nearest_options* options,
                                                  flownav_agent_id* found) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_REQUIRE_ARRAY(found, count);
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<AgentId> who, ReadAgentIds(ids, count));
    FLOWNAV_ASSIGN_OR_RETURN(const NearestOptions how, ReadNearestOptions(options));
    FLOWNAV_RETURN_IF_ERROR(self.nav.agents().Nearest(who, radius, self.agent_ids, how));
    std::transform(self.agent_ids.begin(), self.agent_ids.end(), found, kToC);
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_agents_free_spots(flownav_world world, flownav_vec2 position,
                                                     flownav_mover mover, uint32_t wanted,
                                                     flownav_vec2* spots, uint32_t capacity,
                                                     uint32_t* count) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_ASSIGN_OR_RETURN(const uint8_t profile, ReadByte("profile", mover.profile));
    FLOWNAV_ASSIGN_OR_RETURN(
        const std::vector<Vec2> found,
        self.nav.agents().FreeSpots(FromC(position), mover.radius, wanted, profile));
    return WriteList("spots", found, spots, capacity, count, kToC);
  });
}

}  // extern "C"
}  // namespace flownav::c_api
