// The maps of the fixed scenes: Moving AI's, and seeded ones that need no data.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "bench/maps/map.h"

namespace flownav::bench {

// A map is only made when a benchmark needs it, so that a filtered run starts at once.
struct MapSource {
  std::string name = {};
  bool published = false;   // As its authors made it.
  bool starcraft = false;   // A published StarCraft map.
  bool game_like = false;   // Wide ground between cliffs: StarCraft, or made to resemble it.
  bool full_size = false;   // Game-like and 1024x1024.
  bool with_costs = false;  // Has terrain of other costs than 1.
  std::function<Map()> make = {};
  std::filesystem::path scenario = {};  // Where the problems of a published map would be.
};

// The maps under $FLOWNAV_DATA/movingai when that is set, then the generated ones.
std::vector<MapSource> ListMaps();

}  // namespace flownav::bench
