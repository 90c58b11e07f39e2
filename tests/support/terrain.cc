#include "tests/support/terrain.h"

#include <algorithm>

#include "tests/support/expect.h"

namespace flownav::test {
namespace {

CellRect RandomPatch(Random& random, const Terrain& terrain, int max_side) {
  const Cell corner = random.CellIn(terrain.columns, terrain.rows);
  return {corner.x - max_side / 4, corner.y - max_side / 4, random.Int(1, max_side),
          random.Int(1, max_side)};
}

void LayCosts(Random& random, Terrain& terrain) {
  const int kind = random.Int(0, 5);
  if (kind >= 2) std::fill(terrain.costs.begin(), terrain.costs.end(), RandomCost(random));
  if (kind == 1 || kind == 3) {
    for (int i = random.Int(1, 12); i > 0; --i) {
      const CellRect patch = RandomPatch(random, terrain, random.Pick({2, 12, 60}));
      terrain.Fill(patch, RandomCost(random));
    }
  } else if (kind == 4) {
    const bool wild = random.Percent(40);
    for (float& cost : terrain.costs) cost = wild ? RandomCost(random) : random.Real(0.5f, 4);
  }
}

void LayMaze(Random& random, Terrain& terrain) {
  const int pitch = random.Pick({2, 2, 3, 5});
  const int loops = random.Pick({0, 0, 5});
  Terrain walls(terrain.columns, terrain.rows, kWall);
  walls.Fill({0, 0, pitch - 1, pitch - 1}, 1);
  for (std::vector<Cell> trail = {{0, 0}}; !trail.empty();) {
    const Cell at = trail.back();
    std::vector<Cell> rooms;
    for (const Cell way : {Cell{pitch, 0}, Cell{-pitch, 0}, Cell{0, pitch}, Cell{0, -pitch}}) {
      if (walls.Contains(at + way) && (!walls.IsOpen(at + way) || random.Percent(loops))) {
        rooms.push_back(at + way);
      }
    }
    if (rooms.empty()) {
      trail.pop_back();
      continue;
    }
    const Cell next = random.Pick(rooms);
    if (!walls.IsOpen(next)) trail.push_back(next);
    walls.Fill({std::min(at.x, next.x), std::min(at.y, next.y), std::abs(at.x - next.x) + pitch - 1,
                std::abs(at.y - next.y) + pitch - 1},
               1);
  }
  for (size_t i = 0; i < walls.costs.size(); ++i) {
    if (walls.costs[i] == kWall) terrain.costs[i] = kWall;
  }
}

void LayWalls(Random& random, Terrain& terrain) {
  const int area = terrain.columns * terrain.rows;
  const auto on_rim = [](int at) { return at % kChunkSide == 0 || at % kChunkSide == 31; };
  switch (random.Int(0, 6)) {
    case 0:
      break;
    case 1:
      for (int i = area / 400 + 1; i > 0; --i) {
        CellRect wall = RandomPatch(random, terrain, 50);
        (random.Percent(50) ? wall.columns : wall.rows) = 1;
        terrain.Fill(wall, kWall);
      }
      break;
    case 2:
      for (int i = area / 300 + 1; i > 0; --i) {
        terrain.Fill(RandomPatch(random, terrain, 14), kWall);
      }
      break;
    case 3:
      LayMaze(random, terrain);
      break;
    case 4: {
      const int chance = random.Pick({30, 60, 90});
      for (const Cell cell : CellsOf({0, 0, terrain.columns, terrain.rows})) {
        if ((on_rim(cell.x) || on_rim(cell.y)) && random.Percent(chance)) {
          terrain.costs[terrain.Index(cell)] = kWall;
        }
      }
      break;
    }
    default: {
      const int chance = random.Pick({1, 3, 10, 25, 38});
      for (float& cost : terrain.costs) {
        if (random.Percent(chance)) cost = kWall;
      }
    }
  }
}

Terrain PlainTerrain(Random& random, int columns, int rows) {
  Terrain terrain(columns, rows);
  LayCosts(random, terrain);
  // Any wall would cut a thin strip into pieces too short to test.
  if (std::min(columns, rows) > 3 || random.Percent(30)) LayWalls(random, terrain);
  return terrain;
}

}  // namespace

void Terrain::Fill(CellRect rect, float cost) {
  for (const Cell cell : CellsOf(rect)) {
    if (Contains(cell)) costs[Index(cell)] = cost;
  }
}

std::vector<Cell> CellsOf(CellRect rect) {
  std::vector<Cell> cells;
  for (int y = rect.y; y < rect.y + rect.rows; ++y) {
    for (int x = rect.x; x < rect.x + rect.columns; ++x) cells.push_back({x, y});
  }
  return cells;
}

Terrain Draw(const std::vector<std::string>& rows) {
  Terrain terrain(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
  for (const Cell cell : CellsOf({0, 0, terrain.columns, terrain.rows})) {
    const char mark = rows[cell.y].at(cell.x);
    if (mark == '#') terrain.costs[terrain.Index(cell)] = kWall;
    if (mark > '0' && mark <= '9') {
      terrain.costs[terrain.Index(cell)] = static_cast<float>(mark - '0');
    }
  }
  return terrain;
}

float RandomCost(Random& random) {
  return random.Pick({1e-30f, 0.001f, 0.005f, 0.01f, 0.3f, 0.5f, 0.9999f, 1.f, 1.f, 1.0625f, 2.f,
                      3.f, 3.f, 17.3f, 255.f, 700.f, 41'000.f, kMaxCost});
}

int RandomSide(Random& random, int max_side) {
  const int kind = random.Int(0, 9);
  if (kind == 0) return random.Pick({1, 1, 2, 3});
  if (kind > 3 || max_side <= kChunkSide) return random.Int(4, max_side);
  const int tiles = random.Int(1, (max_side - 1) / kChunkSide);
  return tiles * kChunkSide + random.Int(-1, 1);
}

Terrain RandomTerrain(Random& random, int columns, int rows) {
  Terrain terrain = PlainTerrain(random, columns, rows);
  for (int i = random.Pick({0, 0, 0, 1, 3, 6}); i > 0; --i) {
    CellRect patch = RandomPatch(random, terrain, 70);
    if (random.Percent(50)) {
      patch = {patch.x / kChunkSide * kChunkSide, patch.y / kChunkSide * kChunkSide, kChunkSide,
               kChunkSide * random.Int(1, 2)};
    }
    const Terrain inlay = PlainTerrain(random, patch.columns, patch.rows);
    for (const Cell cell : CellsOf({0, 0, patch.columns, patch.rows})) {
      const Cell at = cell + Cell{patch.x, patch.y};
      if (terrain.Contains(at)) terrain.costs[terrain.Index(at)] = inlay.costs[inlay.Index(cell)];
    }
  }
  return terrain;
}

Terrain RandomTerrain(Random& random, int max_side) {
  const int columns = RandomSide(random, max_side);
  const int rows = RandomSide(random, max_side);
  return RandomTerrain(random, columns, rows);
}

NavigationManager MakeWorld(const Terrain& terrain, WorldOptions options) {
  // Half a cell short, so that no rounding of the product can add a column.
  options.width = (static_cast<float>(terrain.columns) - 0.5f) * options.cell_size;
  options.height = (static_cast<float>(terrain.rows) - 0.5f) * options.cell_size;
  NavigationManager world = NavigationManager::Create(options).value();
  EXPECT_OK(world.GetProfile(0).WriteCells(world.grid().bounds(), terrain.costs));
  return world;
}

Vec2 PointAt(const GridGeometry& grid, double x, double y) {
  return {static_cast<float>(grid.origin.x + x * grid.cell_size),
          static_cast<float>(grid.origin.y + y * grid.cell_size)};
}

}  // namespace flownav::test
