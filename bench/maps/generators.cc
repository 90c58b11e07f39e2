#include "bench/maps/generators.h"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "bench/maps/areas.h"
#include "bench/maps/dice.h"

namespace flownav::bench {
namespace {

// A depth-first walk over a lattice of square places, `width` wide with a wall between each two.
// One place in `loop_odds` also gets a way back to its west; 0 gives no loops.
Map CarveMaze(int side, int width, int loop_odds, Dice dice) {
  Map map(side, side, Map::kWallShade);
  const int pitch = width + 1;
  const int places = (side + 1) / pitch;
  const auto join = [&](Cell a, Cell b) {
    map.Fill({std::min(a.x, b.x) * pitch, std::min(a.y, b.y) * pitch,
              a.x == b.x ? width : width + pitch, a.y == b.y ? width : width + pitch},
             Map::kPlainShade);
  };
  Map unvisited(places, places);
  std::vector<Cell> trail = {{0, 0}};
  unvisited.Set({0, 0}, Map::kWallShade);
  while (!trail.empty()) {
    const Cell at = trail.back();
    std::array<Cell, 4> ways;
    int count = 0;
    for (const Cell step : kStraightSteps) {
      if (unvisited.IsOpen(at + step)) ways[count++] = at + step;
    }
    if (count == 0) {
      trail.pop_back();
      continue;
    }
    const Cell next = ways[dice.Below(count)];
    join(at, next);
    if (loop_odds > 0 && next.x > 0 && dice.Below(loop_odds) == 0) join(next, next + Cell{-1, 0});
    unvisited.Set(next, Map::kWallShade);
    trail.push_back(next);
  }
  return map;
}

// Where the walls between rooms stand along one axis, with one just off each end of the map.
std::vector<int> WallLines(int side, Dice& dice) {
  constexpr int kLeast = 12;
  std::vector<int> lines = {-1};
  while (side - lines.back() > 41) {
    lines.push_back(lines.back() + 1 +
                    dice.Between(kLeast, std::min(40, side - lines.back() - kLeast - 2)));
  }
  lines.push_back(side);
  return lines;
}

}  // namespace

Map OpenMap(int side, uint32_t seed) {
  // A rock stays inside its plot, so no two of them can close anything off.
  constexpr int kPlot = 64;
  Map map(side, side);
  Dice dice(seed);
  for (int y = 0; y + kPlot <= side; y += kPlot) {
    for (int x = 0; x + kPlot <= side; x += kPlot) {
      if (dice.Below(2) == 0) continue;
      const Cell center = {x + dice.Between(8, kPlot - 9), y + dice.Between(8, kPlot - 9)};
      map.FillDisc(center, dice.Between(2, 6), Map::kWallShade);
    }
  }
  return map;
}

Map RoomsMap(int side, uint32_t seed) {
  constexpr int kDoor = 3;
  Map map(side, side, Map::kWallShade);
  Dice dice(seed);
  const std::vector<int> xs = WallLines(side, dice);
  const std::vector<int> ys = WallLines(side, dice);
  for (size_t j = 0; j + 1 < ys.size(); ++j) {
    for (size_t i = 0; i + 1 < xs.size(); ++i) {
      const CellRect room = {xs[i] + 1, ys[j] + 1, xs[i + 1] - xs[i] - 1, ys[j + 1] - ys[j] - 1};
      map.Fill(room, Map::kPlainShade);
      // Every room opens to the west or the north or both, and so leads to the first.
      const int doors = dice.Below(4);
      if (i > 0 && (j == 0 || doors != 0)) {
        map.Fill({xs[i], room.y + dice.Below(room.rows - kDoor), 1, kDoor}, Map::kPlainShade);
      }
      if (j > 0 && (i == 0 || doors != 1)) {
        map.Fill({room.x + dice.Below(room.columns - kDoor), ys[j], kDoor, 1}, Map::kPlainShade);
      }
    }
  }
  return map;
}

Map MazeMap(int side, uint32_t seed) { return CarveMaze(side, 3, 32, Dice(seed)); }

Map WeightedMap(int side, uint32_t seed) { return WithTerrain(OpenMap(side, seed), seed + 1); }

Map CliffMap(int side, uint32_t seed) {
  Map map(side, side);
  Dice dice(seed);
  for (int cliff = 0; cliff < side * side / 9000; ++cliff) {
    Cell at = {dice.Below(side), dice.Below(side)};
    const Cell drift = {dice.Between(-3, 3), dice.Between(-3, 3)};
    const int radius = dice.Between(2, 13);
    for (int step = dice.Between(10, 59); step > 0; --step) {
      map.FillDisc(at, radius + dice.Below(3), Map::kWallShade);
      at = at + drift + Cell{dice.Between(-3, 3), dice.Between(-3, 3)};
    }
  }
  return map;
}

Map NoiseMap(int side, int percent) {
  Map map(side, side);
  Dice dice(2);
  for (uint32_t index = 0; index < map.size(); ++index) {
    if (dice.Below(100) < percent) map.Set(map.CellOf(index), Map::kWallShade);
  }
  return map;
}

Map NarrowMazeMap(int side) { return CarveMaze(side, 1, 0, Dice(3)); }

Map WithTerrain(Map map, uint32_t seed) {
  const std::array shades = {map.ShadeOf(0.7f), map.ShadeOf(1.5f), map.ShadeOf(3), map.ShadeOf(8)};
  Dice dice(seed);
  for (size_t patch = 0; patch < map.size() / 2500; ++patch) {
    const Cell center = {dice.Below(map.columns()), dice.Below(map.rows())};
    const int radius = dice.Between(6, 37);
    map.TintDisc(center, radius, shades[dice.Below(shades.size())]);
  }
  return map;
}

}  // namespace flownav::bench
