// From a map file to a world in one call. Link flownav::formats.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "flownav/executor.h"
#include "flownav/formats/map_info.h"
#include "flownav/navigation_manager.h"

namespace flownav::formats {

// What blocks and what costs, on top of the usual conventions. Each name is a layer, a tile or
// object class, an IntGrid value, a property that is set, or "property=value". In Tiled it may also
// be a terrain, or a tileset and a tile's id in it, such as "Desert/30". A cost of 1 opens what a
// convention blocks. A name that matches nothing is an error.
struct MapRules {
  std::vector<std::string> blocked = {};
  std::map<std::string, float> costs = {};
  // What stops neither sight nor bullets, besides water, pits and what has `blocks_sight = false`.
  // Tiles that are named here and do not block make whatever blocks their cells see-through.
  std::vector<std::string> see_through = {};
  bool conventions = true;  // If false, only what is named above counts.
};

struct MapOptions {
  // Unset gives one cell to a tile, or finer cells where those would close a way. In a CSV or a PNG
  // each entry is a cell, of this size or 1. A Moving AI map has cells of size 1, and takes no
  // other.
  std::optional<float> cell_size = {};
  // As in WorldOptions.
  size_t field_cache_bytes = WorldOptions{}.field_cache_bytes;
  Executor* executor = nullptr;
  std::shared_ptr<spdlog::logger> logger = {};

  MapRules rules = {};                        // For profile 0.
  std::map<uint8_t, MapRules> profiles = {};  // For other profiles, such as boats.
  // One level or world of an LDtk project. Empty for its first world.
  std::string level = {};
  // If set, no file outside this folder is read, even through a link: that is PermissionDenied.
  std::optional<std::filesystem::path> root = {};
  // Which of an LDtk world's depths to load. Unset takes the one nearest to 0.
  std::optional<int> depth = {};
  bool tile_classes = false;  // Whether to fill LoadedMap::tile_classes, at 4 bytes a cell.
};

struct LoadedMap {
  NavigationManager world;
  std::vector<std::string> warnings = {};  // About content that loaded, but is probably a mistake.
  MapInfo info = {};
  TileClasses tile_classes = {};
};

// Makes a world of the map's size, with its tiles as manual edits and its objects as obstacles. An
// object that no rule or convention picks is inactive. The file may be Tiled, LDtk, Moving AI, a
// CSV grid of tile ids or a PNG of costs, whatever its extension.
//
// Errors name the file, and the layer or line where there is one. They are InvalidArgument for bad
// content or rules, NotFound, PermissionDenied, and ResourceExhausted past a limit.
absl::StatusOr<LoadedMap> LoadMap(const std::filesystem::path& path,
                                  const MapOptions& options = {});

// The bytes of files, by their paths. A name with no folder stands for that file in any folder.
using MapFiles = std::map<std::string, std::string>;

// The same for a map that is in `files`, with the tilesets, templates and levels that it names.
// Nothing is read from the disk.
absl::StatusOr<LoadedMap> LoadMapFromMemory(const std::string& name, MapFiles files,
                                            const MapOptions& options = {});

}  // namespace flownav::formats
