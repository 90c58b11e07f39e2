// All that it takes to load a map, and to load it again with other rules.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "flownav/formats/load_map.h"

namespace flownav::formats {

// Files that a user picked in a browser: their bytes, by their paths in lexically normal form.
// Those of a picked folder have its name first. Of the others a browser tells only the name.
using PickedFiles = std::map<std::string, std::string>;

struct MapSource {
  std::filesystem::path path = {};
  MapOptions options = {};
  std::shared_ptr<const PickedFiles> picked = {};  // If set, nothing is read from the disk.

  absl::StatusOr<LoadedMap> Load() const;
};

}  // namespace flownav::formats
