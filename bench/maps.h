// The ground that benchmarks run on: Moving AI maps, and seeded ones that need no data.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "flownav/flownav.h"

namespace flownav::bench {

inline constexpr float kWall = std::numeric_limits<float>::infinity();

struct Map {
  int columns = 0;
  int rows = 0;
  std::vector<float> costs = {};  // Row by row; kWall for a blocked cell.

  uint32_t Index(Cell cell) const { return cell.y * columns + cell.x; }
  Cell CellOf(uint32_t index) const {
    return {static_cast<int>(index) % columns, static_cast<int>(index) / columns};
  }
  float At(Cell cell) const {
    if (cell.x < 0 || cell.y < 0 || cell.x >= columns || cell.y >= rows) return kWall;
    return costs[Index(cell)];
  }
  bool IsOpen(Cell cell) const { return At(cell) != kWall; }
};

// A map is only made when a benchmark needs it, so that a filtered run starts at once.
struct MapSource {
  std::string name = {};
  bool published = false;   // As its authors made it.
  bool starcraft = false;   // A published StarCraft map.
  bool game_like = false;   // Wide ground between cliffs: StarCraft, or made to resemble it.
  bool full_size = false;   // Game-like and 1024x1024.
  bool with_costs = false;  // Has terrain of other costs than 1.
  std::function<Map()> make = {};
};

// The maps under $FLOWNAV_DATA/movingai when that is set, then the generated ones.
std::vector<MapSource> ListMaps();

// A world of 1-unit cells that holds `map`. The size in `options` is ignored.
NavigationManager MakeWorld(const Map& map, WorldOptions options = {});

// `count` seeded cells of the largest connected area. They differ while the area has enough.
std::vector<Cell> PickCells(const Map& map, size_t count, uint32_t seed);

inline Vec2 Center(Cell cell) {
  return {static_cast<float>(cell.x) + 0.5f, static_cast<float>(cell.y) + 0.5f};
}

inline FlowField FieldTo(NavigationManager& world, Cell goal, Metric metric) {
  return world.GetField({.goal = Goal::At(Center(goal)), .metric = metric}).value();
}

}  // namespace flownav::bench
