// The levels of an LDtk project: where each lies, and which of them to load.
#pragma once

#include <vector>

#include "flownav/formats/load_map.h"
#include "nav/levels/formats/description.h"
#include "nav/levels/formats/node.h"
#include "nav/levels/formats/source_files.h"

namespace flownav::formats {

struct PlacedLevel {
  Node node;
  Extent box;  // In the world that is being made.
};

// Lists all levels in `map.info`, and returns those that `options` pick. `project` may also be the
// file of a single level. A failure is kept in `project`.
std::vector<PlacedLevel> PickLevels(const Node& project, const MapOptions& options,
                                    MapDescription& map);

// The project that has `file` as one of its separate levels. Only that says what the level's
// values and tiles are called. LDtk names the folder of the levels after it.
absl::StatusOr<nlohmann::json> ReadProjectOfLevel(const std::string& file, SourceFiles& files);

}  // namespace flownav::formats
