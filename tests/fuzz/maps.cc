// The targets for flownav::formats.
#include <zlib.h>

#include <algorithm>
#include <cstdint>
#include <sstream>
#include <string>

#include "flownav/formats/load_map.h"
#include "flownav/formats/moving_ai.h"
#include "flownav/formats/scene.h"
#include "flownav/limits.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/parts.h"
#include "tests/fuzz/targets.h"

namespace flownav::fuzz {
namespace {

// The part "options" holds pairs of words, such as "blocked Walls".
formats::MapOptions OptionsIn(const Parts& parts) {
  formats::MapOptions options = {.tile_classes = true};
  for (const Part& part : parts.named) {
    if (part.name != "options") continue;
    std::istringstream words{std::string(part.bytes)};
    for (std::string key, name; words >> key >> name;) {
      if (key == "blocked") options.rules.blocked.push_back(name);
      if (key == "conventions") options.rules.conventions = name != "off";
      if (key == "slow") options.rules.costs[name] = 3;
      if (key == "boats") options.profiles[1].blocked.push_back(name);
      if (key == "level") options.level = name;
    }
  }
  return options;
}

// Whether the map has few cells at its default cell size. Long, thin tiles take many each.
bool HasFewCells(const formats::MapInfo& info) {
  const auto [thin, wide] = std::minmax(info.tile_size.x, info.tile_size.y);
  return std::max(info.tiles.columns, info.tiles.rows) * wide <= 128 * thin;
}

std::string BigEndian(uint32_t value) {
  std::string bytes;
  for (const int shift : {24, 16, 8, 0}) bytes.push_back(static_cast<char>(value >> shift));
  return bytes;
}

const Bytef* ZlibBytes(std::string_view bytes) {
  return reinterpret_cast<const Bytef*>(bytes.data());
}

std::string Deflated(std::string_view bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  Require(compress(reinterpret_cast<Bytef*>(packed.data()), &size, ZlibBytes(bytes),
                   bytes.size()) == Z_OK,
          "zlib packs any bytes");
  return packed.substr(0, size);
}

bool LoadParts(const Parts& parts) {
  const PartFiles files(parts);
  formats::MapOptions options = OptionsIn(parts);
  options.root = files.folder();

  // A few bytes can describe a huge map, so it is first loaded as one cell to learn its size.
  formats::MapOptions coarse = options;
  coarse.cell_size = kMaxCellSize;
  absl::StatusOr<formats::LoadedMap> map = formats::LoadMap(files.first(), coarse);
  const bool is_moving_ai =
      !map.ok() && map.status().message().find("has a cell_size of 1") != absl::string_view::npos;
  if (is_moving_ai || (map.ok() && HasFewCells(map->info))) {
    map = formats::LoadMap(files.first(), options);
  }
  if (!Accepted(map.status())) return false;
  CheckSave(map->world);
  return true;
}

}  // namespace

bool FuzzMap(std::string_view input) { return LoadParts(SplitParts(input)); }

bool FuzzMovingAi(std::string_view input) {
  const absl::StatusOr<formats::MovingAiMap> map = formats::ParseMovingAiMap(input, "input");
  if (!Accepted(map.status())) {
    return Accepted(formats::ParseMovingAiScenario(input, "input").status());
  }
  const formats::MovingAiMap again =
      Must(formats::ParseMovingAiMap(formats::FormatMovingAiMap(*map), "output"),
           "a written map can be read");
  Require(again == *map, "a written map comes back the same");
  return FuzzMap(input);
}

// The first part goes in as it is. Each other is a chunk, and gets its length and checksum here;
// "rows" is an IDAT chunk before compression.
bool FuzzPng(std::string_view input) {
  const Parts parts = SplitParts(input);
  std::string png = "\x89PNG\r\n\x1a\n" + std::string(parts.first);
  for (const auto& [name, bytes] : parts.named) {
    if (name.size() != 4) continue;
    const std::string chunk =
        name == "rows" ? "IDAT" + Deflated(bytes) : std::string(name).append(bytes);
    png += BigEndian(chunk.size() - name.size());
    png += chunk;
    png += BigEndian(crc32(0, ZlibBytes(chunk), chunk.size()));
  }
  return LoadParts({.first = png});
}

bool FuzzScene(std::string_view input) {
  const absl::StatusOr<formats::EntityScene> scene = formats::ParseScene(input, "input");
  if (!Accepted(scene.status())) return false;

  NavigationManager world =
      Must(NavigationManager::Create({.width = 16, .height = 16}), "a world can be made");
  for (const Obstacle& obstacle : scene->obstacles) {
    Must(world.AddObstacle(obstacle), "a world takes each obstacle of a scene");
  }
  const formats::SceneText written =
      Must(formats::FormatScene(scene->obstacles), "a scene that was read can be written");
  const formats::EntityScene again =
      Must(formats::ParseScene(written.text, "output"), "a written scene can be read");
  // The writer makes up a name for an entity that has none.
  const bool all_named = std::none_of(scene->obstacles.begin(), scene->obstacles.end(),
                                      [](const Obstacle& one) { return one.name.empty(); });
  Require(!all_named || again.obstacles == scene->obstacles, "a scene comes back exactly",
          written.text);
  return true;
}

}  // namespace flownav::fuzz
