// Loading maps from text, and reading the result as a small picture.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "flownav/formats/load_map.h"
#include "tests/nav/levels/formats/scratch_folder.h"
#include "tests/support/expect.h"

namespace flownav::test {

using formats::LoadedMap;
using formats::MapOptions;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using MapResult = absl::StatusOr<LoadedMap>;

// Rows with '/' between them: '#' blocked, '.' cost 1, '-' less, or the whole cost up to 9.
inline std::string Drawn(MapResult& map, uint8_t profile = 0) {
  if (!map.ok()) return map.status().ToString();
  const GridProfile& cells = map->world.GetProfile(profile);
  std::string text;
  for (int y = 0; y < cells.grid().rows; ++y) {
    if (y > 0) text += '/';
    for (int x = 0; x < cells.grid().columns; ++x) {
      const float cost = cells.GetCost({x, y});
      text += cells.IsBlocked({x, y}) ? '#'
              : cost == 1             ? '.'
                                      : "-123456789"[std::min(9, static_cast<int>(cost))];
    }
  }
  return text;
}
inline std::string Drawn(MapResult&& map) { return Drawn(map); }

inline std::vector<Obstacle> ObstaclesOf(const MapResult& map) {
  std::vector<Obstacle> obstacles;
  for (const ObstacleId id : map.value().world.ListObstacles()) {
    obstacles.push_back(map->world.GetObstacle(id).value());
  }
  return obstacles;
}

inline MapOptions Blocking(std::vector<std::string> names) { return {.rules = {std::move(names)}}; }
inline MapOptions BlockingOnly(std::vector<std::string> names) {
  return {.rules = {.blocked = std::move(names), .conventions = false}};
}

inline constexpr char kSquareTiles[] = "tilewidth='16' tileheight='16'";

inline std::string Tmx(int columns, int rows, const std::string& body,
                       const std::string& attributes = kSquareTiles) {
  return absl::StrCat("<map width='", columns, "' height='", rows, "' ", attributes, ">\n", body,
                      "\n</map>");
}

inline std::string CsvLayer(const std::string& name, const std::string& ids,
                            const std::string& attributes = "") {
  return absl::StrCat("<layer name='", name, "' ", attributes, "><data encoding='csv'>", ids,
                      "</data></layer>");
}

inline std::string TmxProperty(const std::string& name, const std::string& value) {
  return absl::StrCat("<properties><property name='", name, "' value='", value, "'/></properties>");
}

class MapFixture : public testing::Test {
 protected:
  MapResult Load(std::string_view text, const MapOptions& options = {},
                 std::string_view name = "a.tmx") const {
    return formats::LoadMap(folder_.Write(name, text), options);
  }

  ScratchFolder folder_;
};

}  // namespace flownav::test
