#include "nav/service/http/session.h"

#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>

#include "nav/service/commands/agent_values.h"
#include "nav/service/commands/read_values.h"

namespace flownav::service {
namespace {

uint64_t MicrosecondsNow() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::microseconds>(now).count();
}

bool IsEdit(std::string_view op) {
  static const std::vector<Op> kOrdersAndTime = OrderOps();
  return !op.ends_with("snapshot") && std::ranges::count(kOrdersAndTime, op, &Op::name) == 0;
}

}  // namespace

Session::Session(Interpreter& interpreter)
    : interpreter_(interpreter), log_(interpreter.context().folder), first_id_(MicrosecondsNow()) {
  if (world() == nullptr) return;
  BeginWorld();
  log_.StartFrom(*world());
}

absl::StatusOr<std::string> Session::Run(const nlohmann::json& command) {
  const uint64_t world_before = world_id();
  const uint64_t tick_before = world() != nullptr ? world()->tick() : 0;
  absl::StatusOr<std::string> reply = interpreter_.Run(command);
  if (world() == nullptr) return reply;
  // Taken after every command, so that a step is not credited with the work of a `sample`.
  std::vector<internal::TileWork> work = internal::TakeTileWork(*world());
  if (!reply.ok()) return reply;

  const auto& op = command["op"].get_ref<const std::string&>();
  if (world_id() != world_before) {
    BeginWorld();
    // Tile layers may be made from a map's tile classes, which no save holds.
    if (op == "create" || command.value("tile_classes", nlohmann::json()) == true) {
      log_.StartWith(command);
    } else {
      log_.StartFrom(*world());
    }
    return reply;
  }
  FLOWNAV_ASSIGN_OR_RETURN(const Op* const found, interpreter_.FindOp(Argument(command)));
  const Changes changes = found->changes;
  if (changes == Changes::kNothing) return reply;
  // The file may be gone or changed by the time of a replay. But no save holds tile layers.
  if (op == "load_scene" && interpreter_.context().tile_layers.empty()) {
    log_.StartFrom(*world());
  } else {
    log_.Add(command, *world());
  }

  obstacles_version_ += changes == Changes::kObstacles || changes == Changes::kAnything;
  roster_version_ += changes == Changes::kAgents || changes == Changes::kAnything;
  if (op == "step" && world()->tick() > tick_before) {
    NoteStep(*reply, world()->tick() - tick_before, std::move(work));
  }
  if (op == "move") NoteGoal(Argument(command));
  edits_ += IsEdit(op);
  return reply;
}

absl::Status Session::ReloadMap(formats::MapRules rules, std::string level) {
  if (!context().map_info)
    return absl::FailedPreconditionError("the world did not come from a map file");
  formats::MapSource source = context().map_source;
  source.options.profiles.erase(0);
  source.options.rules = std::move(rules);
  source.options.level = std::move(level);
  FLOWNAV_ASSIGN_OR_RETURN(formats::LoadedMap map, source.Load());
  context().ReplaceWorld(std::move(map), std::move(source));
  BeginWorld();
  log_.StartFrom(*world());
  return absl::OkStatus();
}

absl::StatusOr<NavigationManager*> Session::RequireWorld() {
  if (world() != nullptr) return world();
  return absl::FailedPreconditionError(
      "there is no world yet; start with create, load_map or load");
}

absl::StatusOr<std::string> Session::WriteScenario() {
  FLOWNAV_RETURN_IF_ERROR(RequireWorld().status());
  return log_.Write();
}

void Session::BeginWorld() {
  internal::RecordTileWork(*world());
  ++obstacles_version_;
  ++roster_version_;
  last_step_ = {};
  edits_ = 0;
  last_goals_.clear();
  notes_ = nlohmann::json::object();
}

std::optional<Vec2> Session::LastGoal(uint8_t profile) const {
  const auto found = last_goals_.find(profile);
  return found == last_goals_.end() ? std::nullopt : std::optional(found->second);
}

void Session::NoteGoal(const Argument& move) {
  const absl::StatusOr<Vec2> goal = ReadPoint(move["goal"]);
  const absl::StatusOr<std::vector<AgentId>> ids = ReadAgentIds(move["agents"]);
  if (!goal.ok() || !ids.ok()) return;
  for (const AgentId id : *ids) {
    const absl::StatusOr<AgentInfo> agent = world()->agents().Get(id);
    if (agent.ok()) last_goals_[agent->options.profile] = *goal;
  }
}

void Session::NoteStep(const std::string& reply, uint64_t ticks,
                       std::vector<internal::TileWork> work) {
  const float spent = nlohmann::json::parse(reply).value("milliseconds", 0.0f);
  last_step_ = {ticks, spent / static_cast<float>(ticks), std::move(work)};
}

}  // namespace flownav::service
