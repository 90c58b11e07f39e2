// An interpreter, and what the sandbox must know about the commands that went through it.
#pragma once

#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "nav/inspection.h"
#include "nav/service/commands/interpreter.h"
#include "nav/service/http/scenario_log.h"

namespace flownav::service {

class Session {
 public:
  struct LastStep {
    uint64_t ticks = 0;
    float milliseconds = 0;  // For each of them.
    std::vector<internal::TileWork> work = {};
  };

  explicit Session(Interpreter& interpreter);

  // As Interpreter::Run.
  absl::StatusOr<std::string> Run(const nlohmann::json& command);
  // Loads the map of the present world again, with other rules for profile 0, or another level.
  absl::Status ReloadMap(formats::MapRules rules, std::string level);

  Context& context() { return interpreter_.context(); }
  // Null, or FailedPrecondition, before the first.
  NavigationManager* world() { return interpreter_.world(); }
  absl::StatusOr<NavigationManager*> RequireWorld();
  // Commands that make the present world, one to a line.
  absl::StatusOr<std::string> WriteScenario();

  // Differs for each run of the service.
  uint64_t id() const { return first_id_; }
  // Differs for each world, also from those of an earlier service that a page still shows.
  uint64_t world_id() const { return first_id_ + interpreter_.context().worlds_made; }
  // These rise whenever the obstacles, or the list of agents and their options, may have changed.
  uint64_t obstacles_version() const { return obstacles_version_; }
  uint64_t roster_version() const { return roster_version_; }
  const LastStep& last_step() const { return last_step_; }
  // The commands that have changed this world, other than by orders and by time.
  uint64_t edits() const { return edits_; }
  // The goal of the latest order that sent an agent of `profile` to a point.
  std::optional<Vec2> LastGoal(uint8_t profile) const;
  // What the pages tell each other about this world. The service does not read it.
  nlohmann::json& notes() { return notes_; }

 private:
  void BeginWorld();
  void NoteGoal(const Argument& move);
  void NoteStep(const std::string& reply, uint64_t ticks, std::vector<internal::TileWork> work);

  Interpreter& interpreter_;
  ScenarioLog log_;
  uint64_t first_id_;
  uint64_t obstacles_version_ = 0;
  uint64_t roster_version_ = 0;
  LastStep last_step_;
  uint64_t edits_ = 0;
  std::map<uint8_t, Vec2> last_goals_;
  nlohmann::json notes_;
};

}  // namespace flownav::service
