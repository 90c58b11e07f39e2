// Seeded square maps, the same on every machine.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "bench/maps/map.h"

namespace flownav::bench {

// Each makes one connected area, with features of the same size whatever the side.
Map OpenMap(int side, uint32_t seed);      // Plain ground with a few rocks.
Map RtsMap(int side, uint32_t seed);       // Bases with ramps, among cliffs.
Map RoomsMap(int side, uint32_t seed);     // 12 to 40 cells a side, with doors 3 wide.
Map MazeMap(int side, uint32_t seed);      // Corridors 3 wide, with a few loops.
Map WeightedMap(int side, uint32_t seed);  // Rocks, and patches that cost 0.7 to 8.

inline constexpr int kLeastGeneratedSide = 32;

struct MapKind {
  std::string_view name;
  Map (*generate)(int side, uint32_t seed);
  int usual_side = kMaxGridSide;  // Larger ones would take too much of a default run.
};

inline constexpr std::array<MapKind, 5> kMapKinds = {{{"open", OpenMap, 8192},
                                                      {"rts", RtsMap},
                                                      {"rooms", RoomsMap, 8192},
                                                      {"maze", MazeMap, 8192},
                                                      {"weighted", WeightedMap, 8192}}};

// Winding cliffs and lakes on open ground, about as dense as on a StarCraft map. They may enclose
// pockets.
Map CliffMap(int side, uint32_t seed = 1);
// Each cell is a wall with a chance of `percent` in 100.
Map NoiseMap(int side, int percent);
// Corridors one cell wide, with no loops.
Map NarrowMazeMap(int side);
// Lays round patches of road, brush and swamp over about half of the open ground.
Map WithTerrain(Map map, uint32_t seed = 4);

}  // namespace flownav::bench
