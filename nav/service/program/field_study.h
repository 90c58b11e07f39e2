// One field, asked about some points and timed. `flownav field` shows this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "flownav/navigation_manager.h"

namespace flownav::service {

struct FieldQuestion {
  FieldRequest request = {};
  std::vector<Vec2> starts = {};
  std::optional<Obstacle> preview = {};
};

struct Route {
  Vec2 from = {};
  FlowSample sample = {};
  std::optional<int> goal = {};  // The part of the goal that it ends at.
  std::vector<Vec2> path = {};
};

struct Effort {
  float milliseconds = 0;
  uint64_t tiles_solved = 0;
};

struct FieldStudy {
  FieldQuestion question = {};
  FlowField field = {};
  std::vector<Route> routes = {};  // One for each start.
  size_t goal_cells = 0;
  std::optional<PlacementPreview> preview = {};
  // Each from an empty cache.
  Effort for_starts = {};
  Effort for_whole_field = {};
};

absl::StatusOr<FieldStudy> StudyField(NavigationManager& world, const FieldQuestion& question);

}  // namespace flownav::service
