// From a map file to a world in one call. Link flownav::formats.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "flownav/executor.h"
#include "flownav/navigation_manager.h"

namespace flownav::formats {

struct MapOptions {
  // The file decides when this is unset. A Moving AI map has cells of size 1, and takes no other.
  std::optional<float> cell_size = {};
  // As in WorldOptions.
  size_t field_cache_bytes = WorldOptions{}.field_cache_bytes;
  Executor* executor = nullptr;
  std::shared_ptr<spdlog::logger> logger = {};
};

struct LoadedMap {
  NavigationManager world;
  std::vector<std::string> warnings = {};  // What loaded, but is probably not what was meant.
};

// Makes a world of the map's size, with its tiles as the manual edits of profile 0. The format is
// Moving AI. Errors name the file, and the line where there is one.
absl::StatusOr<LoadedMap> LoadMap(const std::filesystem::path& path,
                                  const MapOptions& options = {});

}  // namespace flownav::formats
