// JSON scenes of named entities, as entity-component games write them. Link flownav::formats.
//
//   {"Wall": {"components": {"MeshPrimitive": {"position": [x, y, z]},
//                            "Obstacle": {"halfWidth": 2, "halfDepth": 0.5}}}}
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "flownav/obstacle.h"

namespace flownav::formats {

struct EntityScene {
  // A rectangle at (x, z) for each entity with an Obstacle component, in the file's order, under
  // the entity's name. A height other than 0 is kept as the property "y". AddObstacle takes each.
  std::vector<Obstacle> obstacles = {};
  std::vector<std::string> warnings = {};  // One for each entity that was skipped.
};

// Errors name the file, the entity and the key. `name` stands for the text in them, and `root` is
// as in MapOptions.
absl::StatusOr<EntityScene> ParseScene(std::string_view text, std::string_view name);
absl::StatusOr<EntityScene> ReadScene(const std::filesystem::path& path,
                                      const std::optional<std::filesystem::path>& root = {});

struct SceneText {
  std::string text = {};
  std::vector<std::string> warnings = {};  // About what the format could not hold.
};

// The format holds only solid, upright rectangles. Another shape is written as its bounds, and
// terrain, decks and inactive obstacles are left out, each with a warning. A name that is empty or
// taken gets a number. Returns InvalidArgument for a bad shape or position.
absl::StatusOr<SceneText> FormatScene(absl::Span<const Obstacle> obstacles);

}  // namespace flownav::formats
