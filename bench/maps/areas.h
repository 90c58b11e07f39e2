// Connected areas of a map, and places in them. A diagonal step needs both cells beside it, so
// straight steps alone give the same areas.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "bench/maps/map.h"

namespace flownav::bench {

inline constexpr std::array<Cell, 4> kStraightSteps = {{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

// Walls up every other area.
void KeepLargestArea(Map& map);

// The cells within `steps` straight steps of the open cell `start`, nearest first.
struct Reached {
  Cell cell;
  int steps;
};
std::vector<Reached> Surroundings(const Map& map, Cell start, int steps);

// `count` seeded cells of the largest area. They differ while the area has enough.
std::vector<Cell> PickCells(const Map& map, size_t count, uint32_t seed);

// `count` seeded open cells, found without a look at the whole map. One seed gives about the same
// places, as shares of the side, on maps of every size. The map must have an open cell.
std::vector<Cell> PickSpots(const Map& map, int count, uint32_t seed);

}  // namespace flownav::bench
