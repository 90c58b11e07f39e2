// Counting what a map holds, and listing the names that rules may use.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "nav/levels/formats/description.h"

namespace flownav::formats {

struct KindCount {
  uint32_t kind = kNoTile;
  int64_t tiles = 0;
};
using Census = std::vector<std::vector<KindCount>>;  // The tiles of each sheet.

// Also completes the counts and classes of `map.info`.
Census TakeCensus(MapDescription& map);

std::set<std::string> ClassesOf(const Traits& traits);  // With its aliases.

// What a rule may call a layer, a value, or a tile or an object itself. Some may be empty.
std::vector<std::string> NamesOf(const MapLayer& layer);
std::vector<std::string> NamesOf(const MapValue& value);
std::vector<std::string> NamesOf(const Traits& traits, const MapInfo& info);

// Such as: it has the layers "Ground", "Trees"; the classes "tree"
std::string ListNames(const MapDescription& map);

}  // namespace flownav::formats
