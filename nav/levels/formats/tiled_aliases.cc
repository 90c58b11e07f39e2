#include "nav/levels/formats/tiled_aliases.h"

#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"

namespace flownav::formats {
namespace {

// Those below `count` in a list, which XML writes as "0,1,,1".
std::set<size_t> IndicesIn(const Node& node, std::string_view key, size_t count) {
  std::set<size_t> indices;
  const nlohmann::json* list = node.Find(key);
  if (list == nullptr) return indices;
  for (const auto item : absl::StrSplit(TextOf(*list), absl::ByAnyChar("[,]"))) {
    size_t index = 0;
    if (absl::SimpleAtoi(item, &index) && index < count) indices.insert(index);
  }
  return indices;
}

// The colours of a Wang tile's edges and corners by turns, from 1. Before Tiled 1.5, XML had them
// as the digits of one hexadecimal number, from the right.
std::vector<size_t> WangColorsOf(const Node& tile) {
  std::vector<size_t> colors;
  const nlohmann::json* id = tile.Find("wangid");
  const std::string text = id != nullptr ? TextOf(*id) : "";
  if (uint32_t digits = 0;
      absl::StartsWithIgnoreCase(text, "0x") && absl::SimpleHexAtoi(text, &digits)) {
    for (; digits != 0; digits >>= 4) colors.push_back(digits & 0xF);
    return colors;
  }
  for (const auto item : absl::StrSplit(text, absl::ByAnyChar("[,]"), absl::SkipEmpty())) {
    if (!absl::SimpleAtoi(item, &colors.emplace_back())) colors.back() = 0;
  }
  return colors;
}

}  // namespace

void ReadOldTerrains(const Node& node, Tileset& tileset) {
  for (const Node& terrain : node.Objects("terrains")) {
    tileset.aliases.push_back(terrain.Text("name"));
  }
}

std::set<size_t> OldTerrainsOf(const Node& tile, const Tileset& tileset) {
  return IndicesIn(tile, "terrain", tileset.aliases.size());
}

void ReadWangSets(const Node& node, Tileset& tileset) {
  for (const Node& set : node.Objects("wangsets")) {
    const auto read_colors = [&](std::string_view key) {
      const size_t first = tileset.aliases.size();
      for (const Node& color : set.Objects(key)) tileset.aliases.push_back(color.Text("name"));
      return std::pair(first, tileset.aliases.size() - first);
    };
    auto edges = read_colors("colors");
    auto corners = edges;
    if (!set.Has("colors")) {  // Before Tiled 1.5, each had a list of its own.
      edges = read_colors("edgecolors");
      corners = read_colors("cornercolors");
    }
    for (const Node& tile : set.Objects("wangtiles")) {
      const std::vector<size_t> colors = WangColorsOf(tile);
      for (size_t i = 0; i < colors.size(); ++i) {
        const auto [first, count] = i % 2 == 0 ? edges : corners;
        if (colors[i] < 1 || colors[i] > count) continue;
        tileset.tiles[tile.Integer("tileid")].aliases.insert(first + colors[i] - 1);
      }
    }
  }
}

void NameTilesById(const Node& node, const std::set<std::string>& rule_names, Tileset& tileset) {
  const std::string prefix = tileset.name + "/";
  for (auto name = rule_names.lower_bound(prefix);
       name != rule_names.end() && name->starts_with(prefix); ++name) {
    uint32_t id = 0;
    if (!absl::SimpleAtoi(name->substr(prefix.size()), &id)) continue;
    // In a collection of images, ids may pass the count. Old files give none.
    if (!tileset.tiles.contains(id) && id >= node.Number("tilecount", kTileNumberBits)) continue;
    tileset.tiles[id].aliases.insert(tileset.aliases.size());
    tileset.aliases.push_back(*name);
  }
}

}  // namespace flownav::formats
