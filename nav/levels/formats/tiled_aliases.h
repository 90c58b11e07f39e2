// The names that rules have for tiles with no class: their terrains, and "tileset/id".
#pragma once

#include <set>
#include <string>

#include "nav/levels/formats/node.h"
#include "nav/levels/formats/tiled_files.h"

namespace flownav::formats {

// Before Tiled 1.5 a tileset listed its terrains, and each tile those at its corners. They must be
// the tileset's first aliases.
void ReadOldTerrains(const Node& node, Tileset& tileset);
std::set<size_t> OldTerrainsOf(const Node& tile, const Tileset& tileset);

// Since then terrains are the colours of Wang sets.
void ReadWangSets(const Node& node, Tileset& tileset);

// Only the tiles that a rule asks for are named, so that all other plain tiles stay one kind.
void NameTilesById(const Node& node, const std::set<std::string>& rule_names, Tileset& tileset);

}  // namespace flownav::formats
