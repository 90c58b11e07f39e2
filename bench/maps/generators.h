// Seeded square maps, the same on every machine.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "bench/maps/map.h"

namespace flownav::bench {

// Each makes one connected area, with features of the same size whatever the side.
Map OpenMap(int side, uint32_t seed);
Map RtsMap(int side, uint32_t seed);
Map RoomsMap(int side, uint32_t seed);
Map MazeMap(int side, uint32_t seed);
Map WeightedMap(int side, uint32_t seed);

inline constexpr int kLeastGeneratedSide = 32;

struct MapKind {
  std::string_view name;
  std::string_view description;
  Map (*generate)(int side, uint32_t seed);
};

inline constexpr std::array<MapKind, 5> kMapKinds = {{
    {"open", "Plain ground with a few rocks", OpenMap},
    {"rts", "Bases ringed by cliffs, with ramps, between ridges and lakes", RtsMap},
    {"rooms", "Rooms 12 to 40 cells a side, with doors 3 wide", RoomsMap},
    {"maze", "Corridors 3 cells wide, with a few loops", MazeMap},
    {"weighted", "Rocks, and patches that cost from 0.7 to 8", WeightedMap},
}};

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
