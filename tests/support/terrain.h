// Ground for tests: drawn by hand or generated from a seed.
#pragma once

#include <cstddef>
#include <limits>
#include <string>
#include <vector>

#include "flownav/flownav.h"
#include "tests/support/random.h"

namespace flownav::test {

inline constexpr float kInfinity = std::numeric_limits<float>::infinity();
inline constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
inline constexpr float kHuge = std::numeric_limits<float>::max();
inline constexpr float kWall = kInfinity;
inline constexpr Metric kMetrics[] = {Metric::kAnyAngle, Metric::kOctile};

struct Terrain {
  Terrain(int column_count, int row_count, float cost = 1)
      : columns(column_count), rows(row_count), costs(static_cast<size_t>(columns) * rows, cost) {}

  size_t Index(Cell cell) const { return static_cast<size_t>(cell.y) * columns + cell.x; }
  bool Contains(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < columns && cell.y < rows;
  }
  bool IsOpen(Cell cell) const { return Contains(cell) && costs[Index(cell)] != kWall; }
  // Whatever lies off the grid is left out.
  void Fill(CellRect rect, float cost);

  int columns;
  int rows;
  std::vector<float> costs;  // Row by row.
};

// The cells of `rect`, row by row.
std::vector<Cell> CellsOf(CellRect rect);

// '#' is a wall, a digit is that cost, and anything else costs 1.
Terrain Draw(const std::vector<std::string>& rows);

// From tiny to huge, with those that round awkwardly.
float RandomCost(Random& random);
// Favours the sizes that strain tiles: 1, and either side of a multiple of 32.
int RandomSide(Random& random, int max_side);
// Open ground, sparse walls, blobs, noise, mazes and walls along tile borders, under uniform,
// patchy or noisy costs. Half are patchworks of several kinds, so that unlike tiles meet.
Terrain RandomTerrain(Random& random, int columns, int rows);
Terrain RandomTerrain(Random& random, int max_side);

// A world with `terrain` as the manual edits of profile 0. The size in `options` is ignored.
NavigationManager MakeWorld(const Terrain& terrain, WorldOptions options = {});

// The point `x` and `y` cells from the origin.
Vec2 PointAt(const GridGeometry& grid, double x, double y);

}  // namespace flownav::test
