#include "bench/maps/catalogue.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "bench/maps/generators.h"
#include "flownav/formats/moving_ai.h"

namespace flownav::bench {
namespace {

Map ReadMap(const std::filesystem::path& path) {
  const formats::MovingAiMap file = formats::ReadMovingAiMap(path).value();
  Map map(file.columns, file.rows);
  for (uint32_t index = 0; index < file.tiles.size(); ++index) {
    if (file.IsBlocked(map.CellOf(index))) map.Set(map.CellOf(index), Map::kWallShade);
  }
  return map;
}

std::vector<std::filesystem::path> FindMapFiles() {
  const char* data = std::getenv("FLOWNAV_DATA");
  if (data == nullptr || *data == '\0') return {};
  const std::filesystem::path folder = std::filesystem::path(data) / "movingai";
  if (!std::filesystem::is_directory(folder)) {
    throw std::runtime_error("FLOWNAV_DATA: there is no folder " + folder.string());
  }
  std::vector<std::filesystem::path> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".map") paths.push_back(entry.path());
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

}  // namespace

std::vector<MapSource> ListMaps() {
  std::vector<MapSource> maps;
  for (const std::filesystem::path& path : FindMapFiles()) {
    const std::string family = path.parent_path().filename().string();
    MapSource source = {.name = family + "/" + path.stem().string(),
                        .published = true,
                        .starcraft = family == "sc1",
                        .game_like = family == "sc1",
                        .make = [path] { return ReadMap(path); },
                        .scenario = path.string() + ".scen"};
    if (source.starcraft) {
      const Map map = source.make();
      source.full_size = map.columns() == 1024 && map.rows() == 1024;
    }
    maps.push_back(source);
    if (!source.full_size) continue;
    maps.push_back({.name = "terrain/" + path.stem().string(),
                    .game_like = true,
                    .full_size = true,
                    .with_costs = true,
                    .make = [path] { return WithTerrain(ReadMap(path)); }});
  }
  maps.push_back({.name = "generated/cliffs", .game_like = true, .full_size = true, .make = [] {
                    return CliffMap(1024);
                  }});
  maps.push_back({.name = "generated/terrain", .game_like = true, .with_costs = true, .make = [] {
                    return WithTerrain(CliffMap(512));
                  }});
  maps.push_back({.name = "generated/open", .make = [] { return Map(512, 512); }});
  maps.push_back({.name = "generated/noise", .make = [] { return NoiseMap(512, 25); }});
  maps.push_back({.name = "generated/maze", .make = [] { return NarrowMazeMap(383); }});
  return maps;
}

}  // namespace flownav::bench
