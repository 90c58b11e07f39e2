// Seeded maps. They use raw engine output only, so every standard library makes the same ones.
#pragma once

#include "bench/maps.h"

namespace flownav::bench {

Map OpenMap(int side);
// Winding cliffs and lakes on open ground, about as dense as on a StarCraft map.
Map CliffMap(int side);
// Each cell is a wall with a chance of `percent` in 100.
Map NoiseMap(int side, int percent);
// Corridors one cell wide, with no loops.
Map MazeMap(int side);
// Lays round patches of road, brush and swamp over about half of the open ground.
Map WithTerrain(Map map);

}  // namespace flownav::bench
