#include "bench/maps.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <random>
#include <stdexcept>
#include <utility>

#include "bench/generators.h"
#include "flownav/formats/moving_ai.h"

namespace flownav::bench {
namespace {

Map ReadMap(const std::filesystem::path& path) {
  const formats::MovingAiMap file = formats::ReadMovingAiMap(path).value();
  Map map = {file.columns, file.rows};
  for (uint32_t index = 0; index < file.tiles.size(); ++index) {
    map.costs.push_back(file.IsBlocked(map.CellOf(index)) ? kWall : 1);
  }
  return map;
}

std::vector<std::filesystem::path> FindMapFiles() {
  const char* data = std::getenv("FLOWNAV_DATA");
  if (data == nullptr || *data == '\0') {
    std::cerr << "FLOWNAV_DATA is not set: skipping the Moving AI maps.\n";
    return {};
  }
  std::vector<std::filesystem::path> paths;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(std::filesystem::path(data) / "movingai")) {
    if (entry.path().extension() == ".map") paths.push_back(entry.path());
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

// A diagonal step needs both cells beside it, so straight steps alone give the same areas.
std::vector<Cell> LargestArea(Map map) {
  std::vector<Cell> largest;
  std::vector<Cell> area;
  for (uint32_t index = 0; index < map.costs.size(); ++index) {
    if (map.costs[index] == kWall) continue;
    map.costs[index] = kWall;
    area = {map.CellOf(index)};
    for (size_t i = 0; i < area.size(); ++i) {
      for (const Cell step : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}}) {
        const Cell next = area[i] + step;
        if (!map.IsOpen(next)) continue;
        map.costs[map.Index(next)] = kWall;
        area.push_back(next);
      }
    }
    if (area.size() > largest.size()) largest.swap(area);
  }
  return largest;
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
                        .make = [path] { return ReadMap(path); }};
    if (source.starcraft) {
      const Map map = source.make();
      source.full_size = map.columns == 1024 && map.rows == 1024;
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
  maps.push_back({.name = "generated/open", .make = [] { return OpenMap(512); }});
  maps.push_back({.name = "generated/noise", .make = [] { return NoiseMap(512, 25); }});
  maps.push_back({.name = "generated/maze", .make = [] { return MazeMap(383); }});
  return maps;
}

NavigationManager MakeWorld(const Map& map, WorldOptions options) {
  options.width = static_cast<float>(map.columns);
  options.height = static_cast<float>(map.rows);
  NavigationManager world = NavigationManager::Create(options).value();
  const absl::Status status = world.GetProfile(0).WriteCells(world.grid().bounds(), map.costs);
  if (!status.ok()) throw std::runtime_error(status.ToString());
  return world;
}

std::vector<Cell> PickCells(const Map& map, size_t count, uint32_t seed) {
  std::vector<Cell> area = LargestArea(map);
  if (area.empty()) throw std::runtime_error("a map has no open cell");
  std::mt19937 random(seed);
  std::vector<Cell> cells;
  for (size_t i = 0; i < count; ++i) {
    const size_t first = i % area.size();
    std::swap(area[first], area[first + random() % (area.size() - first)]);
    cells.push_back(area[first]);
  }
  return cells;
}

}  // namespace flownav::bench
