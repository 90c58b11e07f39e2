// The ops that give orders to agents, and those that let time pass.
#include <chrono>
#include <vector>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/service/commands/agent_values.h"
#include "nav/service/commands/field_values.h"
#include "nav/service/commands/op.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/write_values.h"

namespace flownav::service {
namespace {

constexpr int64_t kMaxTicksOfAStep = 10'000'000;
constexpr size_t kMaxEventsOfAStep = 1'000'000;

// An order follows only one agent, and would otherwise go to where a listed one once stood.
absl::Status RefuseListedAgents(const Argument& goal) {
  if (goal["agent"].present()) return goal.Error("an agent to follow must be the whole goal");
  const Argument parts = goal["any"];
  for (size_t i = 0; i < parts.size(); ++i)
    FLOWNAV_RETURN_IF_ERROR(RefuseListedAgents(parts.At(i)));
  return absl::OkStatus();
}

absl::Status MoveOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<AgentId> ids, ReadAgentIds(command["agents"]));
  FLOWNAV_ASSIGN_OR_RETURN(const OrderOptions how, ReadOrderOptions(command));
  const Argument goal = command["goal"];
  if (goal["agent"].present()) {
    FLOWNAV_RETURN_IF_ERROR(goal.AllowKeys({"agent"}));
    FLOWNAV_ASSIGN_OR_RETURN(const AgentId target, ReadAgentId(goal["agent"]));
    return context.world->agents().Follow(ids, target, how);
  }
  FLOWNAV_RETURN_IF_ERROR(RefuseListedAgents(goal));
  FLOWNAV_ASSIGN_OR_RETURN(const Goal place, ReadGoal(*context.world, goal));
  return context.world->agents().Move(ids, place, how);
}

absl::Status StopOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<AgentId> ids, ReadAgentIds(command["agents"]));
  return context.world->agents().Stop(ids);
}

absl::Status HoldOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<AgentId> ids, ReadAgentIds(command["agents"]));
  return context.world->agents().Hold(ids);
}

absl::Status FaceOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<AgentId> ids, ReadAgentIds(command["agents"]));
  FLOWNAV_ASSIGN_OR_RETURN(const Vec2 toward, ReadPoint(command["toward"]));
  return context.world->agents().Face(ids, toward);
}

template <class Event>
void KeepEvents(uint64_t tick, absl::Span<const Event> latest, StepEvents<Event>& events) {
  for (const Event& event : latest) {
    if (events.kept.size() < kMaxEventsOfAStep) {
      events.kept.emplace_back(tick, event);
    } else {
      ++events.dropped;
    }
  }
}

absl::Status StepOp(Context& context, const Argument& command, Reply& reply) {
  int64_t ticks = 1;
  if (command["ticks"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(ticks, command["ticks"].Integer(0, kMaxTicksOfAStep));
  }
  FLOWNAV_ASSIGN_OR_RETURN(const float dt, command["dt"].FloatOr(0.05f));
  // Checked here as well as by Step, so that it is refused even for no ticks.
  if (dt < 0 || dt > kMaxStepSeconds) {
    return command["dt"].Expected(absl::StrFormat("seconds from 0 to %g", kMaxStepSeconds));
  }

  NavigationManager& world = *context.world;
  context.events = {};
  context.sensor_events = {};
  context.trails.Start(world);
  std::chrono::duration<double, std::milli> spent(0);
  for (int64_t i = 0; i < ticks; ++i) {
    const auto start = std::chrono::steady_clock::now();
    FLOWNAV_RETURN_IF_ERROR(world.Step(dt));
    spent += std::chrono::steady_clock::now() - start;
    KeepEvents(world.tick(), world.agents().events(), context.events);
    KeepEvents(world.tick(), world.sensors().events(), context.sensor_events);
    context.trails.Extend(world);
  }
  reply["tick"] = world.tick();
  reply["hash"] = HashText(world.StateHash());
  reply["milliseconds"] = static_cast<float>(spent.count());
  return absl::OkStatus();
}

absl::Status EventsOp(Context& context, const Argument& /*command*/, Reply& reply) {
  Reply& events = reply["events"] = Reply::array();
  for (const auto& [tick, event] : context.events.kept) {
    events.push_back(
        {{"tick", tick}, {"type", event.type}, {"agent", event.agent}, {"user", event.user}});
    if (event.link != LinkId{}) events.back()["link"] = event.link;
    if (event.type != AgentEventType::kUnreachable) continue;
    events.back()["obstacle"] = event.obstacle != ObstacleId{} ? Reply(event.obstacle) : Reply();
  }
  reply["dropped"] = context.events.dropped;
  return absl::OkStatus();
}

}  // namespace

std::vector<Op> OrderOps() {
  using enum Changes;
  return {
      {"move",
       {"agents", "goal", "range", "queue", "keep_shape", "match_speed", "formation", "needs_line",
        "breach", "loop"},
       MoveOp,
       kNoList},
      {"stop", {"agents"}, StopOp, kNoList},
      {"hold", {"agents"}, HoldOp, kNoList},
      {"face", {"agents", "toward"}, FaceOp, kNoList},
      {"step", {"ticks", "dt"}, StepOp, kNoList},
      {"events", {}, EventsOp, kNothing},
  };
}

}  // namespace flownav::service
