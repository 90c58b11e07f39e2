#include "nav/levels/formats/tiled_aliases.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"

namespace flownav::formats {
namespace {

// Those from `least` to `most` in a list, which XML writes as "0,1,,1".
std::set<size_t> IndicesIn(const Node& node, std::string_view key, size_t least, size_t most) {
  std::set<size_t> indices;
  const nlohmann::json* list = node.Find(key);
  if (list == nullptr) return indices;
  for (const auto item : absl::StrSplit(TextOf(*list), absl::ByAnyChar("[,]"))) {
    size_t index = 0;
    if (absl::SimpleAtoi(item, &index) && index >= least && index <= most) indices.insert(index);
  }
  return indices;
}

}  // namespace

void ReadOldTerrains(const Node& node, Tileset& tileset) {
  for (const Node& terrain : node.Objects("terrains")) {
    tileset.aliases.push_back(terrain.Text("name"));
  }
}

std::set<size_t> OldTerrainsOf(const Node& tile, const Tileset& tileset) {
  if (tileset.aliases.empty()) return {};
  return IndicesIn(tile, "terrain", 0, tileset.aliases.size() - 1);
}

void ReadWangSets(const Node& node, Tileset& tileset) {
  for (const Node& set : node.Objects("wangsets")) {
    const size_t first = tileset.aliases.size();
    for (const Node& color : set.Objects("colors")) tileset.aliases.push_back(color.Text("name"));
    for (const Node& tile : set.Objects("wangtiles")) {
      for (const size_t color : IndicesIn(tile, "wangid", 1, tileset.aliases.size() - first)) {
        tileset.tiles[tile.Integer("tileid")].aliases.insert(first + color - 1);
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
