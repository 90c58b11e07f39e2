// The map that a subcommand takes, and its rules as they were typed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>
#include "absl/status/statusor.h"
#include "flownav/formats/load_map.h"
#include "nav/levels/formats/map_source.h"
#include "nav/service/program/console.h"

namespace flownav::service {

struct MapFlags {
  std::string path;
  std::vector<std::string> blocked;      // NAME
  std::vector<std::string> costs;        // NAME=COST
  std::vector<std::string> blocked_for;  // PROFILE:NAME
  std::vector<std::string> costs_for;    // PROFILE:NAME=COST
  std::vector<std::string> see_through;  // NAME
  bool no_conventions = false;
  std::vector<int> no_conventions_for;  // Profiles.
  std::string level;
  std::optional<int> depth;
  std::optional<float> cell_size;
};

// Of `options`, the members that have no flag are used.
absl::StatusOr<formats::MapSource> ReadMapFlags(const MapFlags& flags, formats::MapOptions options);

// These print the map's warnings.
absl::StatusOr<formats::LoadedMap> OpenMap(const formats::MapSource& source,
                                           const Console& console);
absl::StatusOr<formats::LoadedMap> OpenMap(const MapFlags& flags, const Console& console,
                                           formats::MapOptions options = {});

// A profile other than 0 is all open unless it has rules of its own.
void WarnOfProfileWithoutRules(const formats::LoadedMap& map, uint8_t profile,
                               const Console& console);

// A PNG can be a map, and any map could be named by mistake.
absl::Status RefusePictureOverMap(const MapFlags& flags, const std::optional<std::string>& png);

}  // namespace flownav::service
