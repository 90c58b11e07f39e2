#include "nav/service/http/session.h"

#include <chrono>
#include <nlohmann/json.hpp>
#include <string_view>

#include "nav/service/commands/parse_json.h"
#include "nav/service/commands/read_values.h"

namespace flownav::service {
namespace {

// An op that is in none of the lists below is taken to change everything.
bool IsOneOf(std::string_view op, std::string_view spaced_ops) {
  return spaced_ops.find(" " + std::string(op) + " ") != std::string_view::npos;
}

// These stay out of a scenario, whose replay then writes no file.
bool OnlyReads(std::string_view op) {
  constexpr std::string_view kOps =
      " agent agent_arrays agents agents_in_circle agents_in_rectangle agents_in_sensor"
      " attachment attachments cell cells collider_of colliders distances events goal_cells"
      " ground_height hash is_reachable line_clear live_obstacles map_info nearest_reachable"
      " obstacles obstacles_of picture prefetch preview_obstacle profile_view"
      " push_circle_out_of_box raycast rotate_point sample segment_hits_box sensor_events"
      " sensors shape_bounds shape_cells shape_parts solve stats tile_layers to_logical"
      " to_screen trace_path walkers which_goal ";
  return IsOneOf(op, kOps) || op.starts_with("export_") || op.starts_with("save");
}

bool LeavesObjectsAlone(std::string_view op) {
  return IsOneOf(op, " block edit hold move set_cost set_positions step stop teleport unblock ");
}

bool ChangesOnlyAgents(std::string_view op) {
  return IsOneOf(op, " add_agents remove_agents update_agent ");
}

bool ChangesOnlyObstacles(std::string_view op) {
  return IsOneOf(op, " add_obstacle remove_obstacle update_obstacle ");
}

uint64_t MicrosecondsNow() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::microseconds>(now).count();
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
  std::vector<TileWork> work = world()->fields().TakeWork();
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
  if (OnlyReads(op)) return reply;
  log_.Add(command, *world());

  if (!LeavesObjectsAlone(op)) {
    obstacles_version_ += !ChangesOnlyAgents(op);
    roster_version_ += !ChangesOnlyObstacles(op);
  }
  if (op == "step" && world()->tick() > tick_before) {
    NoteStep(*reply, world()->tick() - tick_before, std::move(work));
  }
  if (op == "move") {
    const absl::StatusOr<Vec2> goal = ReadPoint(Argument(command)["goal"]);
    if (goal.ok()) last_goal_ = *goal;
  }
  return reply;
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
  world()->fields().RecordWork(true);
  ++obstacles_version_;
  ++roster_version_;
  last_step_ = {};
  last_goal_.reset();
}

void Session::NoteStep(const std::string& reply, uint64_t ticks, std::vector<TileWork> work) {
  const absl::StatusOr<nlohmann::json> parsed = ParseJson(reply);
  const float spent = parsed.ok() ? parsed->value("milliseconds", 0.0f) : 0;
  last_step_ = {ticks, spent / static_cast<float>(ticks), std::move(work)};
}

}  // namespace flownav::service
