// What was done to a world, as a scenario that `flownav run` replays to the same hash.
//
// The service keeps it, not the page, so that it survives a reload and has every client's commands.
// A world that came from a file starts as a save inside the scenario, which then runs from any
// folder and on any machine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "flownav/navigation_manager.h"

namespace flownav::service {

// A new world with the state of `snapshot`, whose world has `grid`.
absl::StatusOr<NavigationManager> CopyWorld(const GridGeometry& grid, const WorldSnapshot& snapshot,
                                            WorldOptions options = {});

class ScenarioLog {
 public:
  // Relative paths start at `folder`. Past `limit` bytes it starts again from the world as it is.
  explicit ScenarioLog(std::filesystem::path folder, size_t limit = size_t{128} << 20)
      : folder_(std::move(folder)), limit_(limit) {}

  void StartWith(const nlohmann::json& command);
  void StartFrom(NavigationManager& world);
  // Takes a command that succeeded, and the world after it.
  void Add(const nlohmann::json& command, NavigationManager& world);

  // It ends with a `hash`. Returns ResourceExhausted if the save is too long for a command.
  absl::StatusOr<std::string> Write() const;

 private:
  struct Start {
    GridGeometry grid;
    WorldSnapshot snapshot;
  };
  // Steps in a row are one command.
  struct Steps {
    int64_t ticks = 0;
    std::string dt = {};  // As JSON, or empty for the default.

    std::string Line() const;
  };

  void Clear();
  void AddStep(const nlohmann::json& step);
  void AddLine(const nlohmann::json& command);

  std::filesystem::path folder_;
  size_t limit_;
  std::optional<Start> start_;
  std::string lines_;
  Steps steps_;                      // Not in `lines_` yet.
  std::set<std::string> snapshots_;  // Those that a replay will have.
};

}  // namespace flownav::service
