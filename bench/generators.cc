#include "bench/generators.h"

#include <array>
#include <cstddef>
#include <random>
#include <vector>

namespace flownav::bench {
namespace {

int Below(std::mt19937& random, int limit) { return static_cast<int>(random() % limit); }

void PaintDisc(Map& map, Cell center, int radius, float cost) {
  for (int y = -radius; y <= radius; ++y) {
    for (int x = -radius; x <= radius; ++x) {
      const Cell cell = center + Cell{x, y};
      if (x * x + y * y <= radius * radius && map.IsOpen(cell)) map.costs[map.Index(cell)] = cost;
    }
  }
}

}  // namespace

Map OpenMap(int side) {
  return {side, side, std::vector<float>(static_cast<size_t>(side) * side, 1)};
}

Map CliffMap(int side) {
  Map map = OpenMap(side);
  std::mt19937 random(1);
  for (int cliff = 0; cliff < side * side / 9000; ++cliff) {
    Cell at = {Below(random, side), Below(random, side)};
    const Cell drift = {Below(random, 7) - 3, Below(random, 7) - 3};
    const int radius = 2 + Below(random, 12);
    for (int step = 10 + Below(random, 50); step > 0; --step) {
      PaintDisc(map, at, radius + Below(random, 3), kWall);
      at = at + drift + Cell{Below(random, 7) - 3, Below(random, 7) - 3};
    }
  }
  return map;
}

Map NoiseMap(int side, int percent) {
  Map map = OpenMap(side);
  std::mt19937 random(2);
  for (float& cost : map.costs) {
    if (Below(random, 100) < percent) cost = kWall;
  }
  return map;
}

Map MazeMap(int side) {
  Map map = {side, side, std::vector<float>(static_cast<size_t>(side) * side, kWall)};
  std::mt19937 random(3);
  std::vector<Cell> trail = {{0, 0}};
  map.costs[0] = 1;
  while (!trail.empty()) {
    const Cell at = trail.back();
    std::vector<Cell> ways;
    for (const Cell way : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}}) {
      const Cell next = at + way + way;
      const bool inside = next.x >= 0 && next.y >= 0 && next.x < side && next.y < side;
      if (inside && !map.IsOpen(next)) ways.push_back(way);
    }
    if (ways.empty()) {
      trail.pop_back();
      continue;
    }
    const Cell way = ways[random() % ways.size()];
    map.costs[map.Index(at + way)] = map.costs[map.Index(at + way + way)] = 1;
    trail.push_back(at + way + way);
  }
  return map;
}

Map WithTerrain(Map map) {
  // The bucket queue among the baselines takes costs from 0.65 to 25.
  constexpr std::array<float, 4> kCosts = {0.7f, 1.5f, 3, 8};
  std::mt19937 random(4);
  for (int patch = 0; patch < map.columns * map.rows / 2500; ++patch) {
    const Cell center = {Below(random, map.columns), Below(random, map.rows)};
    const int radius = 6 + Below(random, 32);
    PaintDisc(map, center, radius, kCosts[random() % kCosts.size()]);
  }
  return map;
}

}  // namespace flownav::bench
