// The ops that add, change, remove and read agents.
#include <vector>

#include "flownav/limits.h"
#include "nav/service/commands/agent_values.h"
#include "nav/service/commands/group_values.h"
#include "nav/service/commands/op.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/write_values.h"

namespace flownav::service {
namespace {

absl::Status AddAgentsOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<Vec2> positions, ReadPoints(command["positions"]));
  for (const std::string_view key : {"radius", "speed"}) {
    if (!command[key].present()) return command[key].Expected("a number");
  }
  FLOWNAV_ASSIGN_OR_RETURN(const AgentOptions shared, ReadAgentChanges(command, {}));
  std::vector<AgentOptions> options(positions.size(), shared);
  for (size_t i = 0; i < positions.size(); ++i) options[i].position = positions[i];
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<AgentId> ids, context.world->agents().AddAll(options));
  reply["ids"] = ids;
  return absl::OkStatus();
}

absl::Status UpdateAgentOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const AgentId id, ReadAgentId(command["id"]));
  FLOWNAV_ASSIGN_OR_RETURN(const AgentInfo before, context.world->agents().Get(id));
  FLOWNAV_ASSIGN_OR_RETURN(const AgentOptions after, ReadAgentChanges(command, before.options));
  FLOWNAV_RETURN_IF_ERROR(context.world->agents().Update(id, after));
  if (after.position != before.options.position || !after.active) context.trails.Forget(id);
  return absl::OkStatus();
}

absl::Status TeleportOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const AgentId id, ReadAgentId(command["id"]));
  FLOWNAV_ASSIGN_OR_RETURN(const Vec2 position, ReadPoint(command["position"]));
  FLOWNAV_RETURN_IF_ERROR(context.world->agents().Teleport(id, position));
  context.trails.Forget(id);
  return absl::OkStatus();
}

absl::Status SetSpeedOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<AgentId> ids, ReadAgentIds(command["agents"]));
  FLOWNAV_ASSIGN_OR_RETURN(const float speed, command["speed"].Float());
  return context.world->agents().SetSpeed(ids, speed);
}

absl::Status RemoveAgentsOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<AgentId> ids, ReadAgentIds(command["agents"]));
  Agents& agents = context.world->agents();
  for (const AgentId id : ids) FLOWNAV_RETURN_IF_ERROR(agents.Get(id).status());
  // All were there, so one that fails now was only named twice.
  for (const AgentId id : ids) agents.Remove(id).IgnoreError();
  return absl::OkStatus();
}

absl::Status SetPositionsOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<AgentId> ids, ReadAgentIds(command["agents"]));
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<Vec2> positions, ReadPoints(command["positions"]));
  return context.world->agents().SetPositions(ids, positions);
}

absl::Status AgentsOp(Context& context, const Argument& /*command*/, Reply& reply) {
  AgentArrays all;
  FLOWNAV_RETURN_IF_ERROR(context.world->agents().ReadAll(all));
  Reply& agents = reply["agents"] = Reply::array();
  for (size_t i = 0; i < all.ids.size(); ++i) {
    agents.push_back({{"id", all.ids[i]},
                      {"position", all.positions[i]},
                      {"velocity", all.velocities[i]},
                      {"state", all.states[i]}});
  }
  return absl::OkStatus();
}

absl::Status AgentOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const AgentId id, ReadAgentId(command["id"]));
  FLOWNAV_ASSIGN_OR_RETURN(const AgentInfo agent, context.world->agents().Get(id));
  reply.update(agent.options);
  reply["velocity"] = agent.velocity;
  reply["state"] = agent.state;
  reply["holding"] = agent.holding;
  reply["queued"] = agent.queued;
  reply["order"] = agent.order;
  if (agent.crossing) reply["crossing"] = *agent.crossing;
  return absl::OkStatus();
}

absl::Status AgentArraysOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const float blend, command["blend"].FloatOr(1));
  AgentArrays all;
  FLOWNAV_RETURN_IF_ERROR(context.world->agents().ReadAll(all, blend));
  reply["ids"] = all.ids;
  reply["positions"] = all.positions;
  reply["velocities"] = all.velocities;
  reply["headings"] = all.headings;
  reply["states"] = all.states;
  reply["users"] = all.users;
  reply["active"] = std::vector<bool>(all.active.begin(), all.active.end());
  return absl::OkStatus();
}

absl::Status AgentsInCircleOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const Vec2 center, ReadPoint(command["position"]));
  FLOWNAV_ASSIGN_OR_RETURN(const float radius, command["radius"].Float());
  FLOWNAV_ASSIGN_OR_RETURN(const CollisionGroups groups, ReadGroups(command["groups"]));
  FLOWNAV_ASSIGN_OR_RETURN(const auto ids,
                           context.world->agents().InCircle(center, radius, groups));
  reply["ids"] = ids;
  return absl::OkStatus();
}

absl::Status AgentsInBoxOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const Box box, ReadBox(command["box"]));
  FLOWNAV_ASSIGN_OR_RETURN(const CollisionGroups groups, ReadGroups(command["groups"]));
  FLOWNAV_ASSIGN_OR_RETURN(const auto ids, context.world->agents().InBox(box, groups));
  reply["ids"] = ids;
  return absl::OkStatus();
}

absl::Status NearestAgentsOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<AgentId> ids, ReadAgentIds(command["agents"]));
  FLOWNAV_ASSIGN_OR_RETURN(const float radius, command["radius"].Float());
  NearestOptions options;
  if (command["teams"].given()) {
    FLOWNAV_ASSIGN_OR_RETURN(options.teams, command["teams"].List("teams", ReadTeam));
  }
  FLOWNAV_ASSIGN_OR_RETURN(options.needs_line, ReadNeededLine(command["needs_line"]));
  FLOWNAV_ASSIGN_OR_RETURN(options.only_visible, command["only_visible"].BoolOr(false));
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<AgentId> found,
                           context.world->agents().Nearest(ids, radius, options));
  Reply& list = reply["ids"] = Reply::array();
  for (const AgentId id : found) list.push_back(id == AgentId{} ? Reply() : Reply(id));
  return absl::OkStatus();
}

absl::Status FreeSpotsOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const Vec2 position, ReadPoint(command["position"]));
  FLOWNAV_ASSIGN_OR_RETURN(const float radius, command["radius"].Float());
  FLOWNAV_ASSIGN_OR_RETURN(const int64_t count, command["count"].Integer(0, kMaxAgents));
  FLOWNAV_ASSIGN_OR_RETURN(const uint8_t profile, ReadProfile(command["profile"]));
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<Vec2> spots,
                           context.world->agents().FreeSpots(position, radius, count, profile));
  reply["positions"] = spots;
  return absl::OkStatus();
}

}  // namespace

std::vector<Op> AgentOps() {
  using enum Changes;
  return {
      {"add_agents", WithAgentKeys({"positions"}), AddAgentsOp, kAgents},
      {"update_agent", WithAgentKeys({"id", "position"}), UpdateAgentOp, kAgents},
      {"teleport", {"id", "position"}, TeleportOp, kNoList},
      {"set_speed", {"agents", "speed"}, SetSpeedOp, kAgents},
      {"remove_agents", {"agents"}, RemoveAgentsOp, kAgents},
      {"set_positions", {"agents", "positions"}, SetPositionsOp, kNoList},
      {"agents", {}, AgentsOp, kNothing},
      {"agent", {"id"}, AgentOp, kNothing},
      {"agent_arrays", {"blend"}, AgentArraysOp, kNothing},
      {"agents_in_circle", {"position", "radius", "groups"}, AgentsInCircleOp, kNothing},
      {"agents_in_box", {"box", "groups"}, AgentsInBoxOp, kNothing},
      {"nearest_agents",
       {"agents", "radius", "teams", "needs_line", "only_visible"},
       NearestAgentsOp,
       kNothing},
      {"free_spots", {"position", "radius", "count", "profile"}, FreeSpotsOp, kNothing},
  };
}

}  // namespace flownav::service
