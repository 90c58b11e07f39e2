#include "tests/trials/maps.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "tests/support/shapes.h"
#include "tests/support/terrain.h"
#include "tests/trials/dice.h"

namespace flownav::trials {
namespace {

using test::kWall;
using test::Random;

// A map in cells, before it has a cell size and an origin.
struct Draft : test::Terrain {
  using Terrain::Terrain;
  Vec2 AnyPoint(Random& random) const {
    return {Uniform(random, 0, columns), Uniform(random, 0, rows)};
  }
  CellRect AnyRect(Random& random, int longest) const {
    const Cell corner = random.CellIn(columns, rows);
    return {corner.x, corner.y, random.Int(1, longest), random.Int(1, longest)};
  }

  std::vector<Obstacle> obstacles;
};

void LayOpen(Random& random, Draft& draft) {
  for (int i = random.Int(0, 3); i > 0; --i) draft.Fill(draft.AnyRect(random, 6), kWall);
}

void LayBlocks(Random& random, Draft& draft) {
  const int longest = random.Pick({2, 4, 8});
  const int count =
      draft.columns * draft.rows * random.Int(3, 16) / 25 / (longest + 1) / (longest + 1);
  for (int i = 0; i < count; ++i) draft.Fill(draft.AnyRect(random, longest), kWall);
}

void LayNoise(Random& random, Draft& draft) {
  const int percent = random.Pick({2, 5, 10, 20, 35});
  for (float& cost : draft.costs) cost = random.Percent(percent) ? kWall : 1;
}

void LayRooms(Random& random, Draft& draft) {
  const int pitch = random.Int(10, 22);
  const int thickness = random.Int(1, 3);
  const int widest = random.Pick({3, 5, 9});
  for (int y = -thickness; y < draft.rows; y += pitch) {
    for (int x = -thickness; x < draft.columns; x += pitch) {
      draft.Fill({x, y, pitch, thickness}, kWall);
      draft.Fill({x, y, thickness, pitch}, kWall);
      for (const bool across : {false, true}) {
        if (random.Percent(12)) continue;
        const int door = random.Int(1, std::min(widest, pitch - thickness));
        const int along = random.Int(thickness, pitch - door);
        draft.Fill(across ? CellRect{x + along, y, door, thickness}
                          : CellRect{x, y + along, thickness, door},
                   1);
      }
    }
  }
}

// A depth-first walk, which now and then breaks through to make a loop.
void LayMaze(Random& random, Draft& draft) {
  const int width = random.Pick({1, 1, 2, 2, 3, 4, 6, 8});
  const int pitch = width + random.Pick({1, 1, 2});
  draft.Fill({0, 0, draft.columns, draft.rows}, kWall);
  draft.Fill({0, 0, width, width}, 1);
  std::vector<Cell> trail = {{0, 0}};
  while (!trail.empty()) {
    const Cell here = trail.back();
    std::vector<Cell> onward;
    for (const Cell step : {Cell{pitch, 0}, {-pitch, 0}, {0, pitch}, {0, -pitch}}) {
      const Cell next = here + step;
      if (draft.Contains(next) && (!draft.IsOpen(next) || random.Percent(3)))
        onward.push_back(next);
    }
    if (onward.empty()) {
      trail.pop_back();
      continue;
    }
    const Cell next = random.Pick(onward);
    draft.Fill({std::min(here.x, next.x), std::min(here.y, next.y),
                std::abs(here.x - next.x) + width, std::abs(here.y - next.y) + width},
               1);
    trail.push_back(next);
  }
}

void LaySlants(Random& random, Draft& draft) {
  for (int i = random.Int(2, 6); i > 0; --i) {
    draft.obstacles.push_back({.position = draft.AnyPoint(random),
                               .shape = Rectangle{Uniform(random, 10, 45),
                                                  Uniform(random, 0.2f, random.Pick({2.f, 12.f}))},
                               .rotation = Uniform(random, 0, 3.2f)});
  }
}

void LayShapes(Random& random, Draft& draft) {
  for (int i = draft.columns * draft.rows / random.Int(120, 400); i >= 0; --i) {
    const Vec2 position = draft.AnyPoint(random);
    draft.obstacles.push_back(DrawObstacle(random, position, random.Pick({2.f, 4.f, 8.f})));
  }
}

// Walls whose cells touch only at their corners, which no unit may slip between.
void LaySeams(Random& random, Draft& draft) {
  for (int i = random.Int(3, 12); i > 0; --i) {
    Cell cell = random.CellIn(draft.columns, draft.rows);
    const int block = random.Pick({1, 1, 1, 2, 3});
    const int stride = block + random.Pick({0, 0, 0, 1, 2});
    const Cell step = {stride, random.Pick({-stride, stride})};
    for (int length = random.Int(2, 25); length > 0; --length, cell = cell + step) {
      draft.Fill({cell.x, cell.y, block, block}, kWall);
    }
  }
}

// Roads, mud and lakes, as cells and as obstacles.
void LayTerrain(Random& random, Draft& draft, float dearest) {
  const auto any_cost = [&] {
    return std::min(dearest, random.Pick({0.25f, 0.5f, 0.7f, 1.5f, 2.f, 2.f, 3.f, 5.f, 8.f, 30.f}));
  };
  const int longest = random.Pick({3, 12, 12, 30});
  for (int i = random.Int(2, 300 / longest); i > 0; --i) {
    const float cost = any_cost();
    for (const Cell cell : test::CellsOf(draft.AnyRect(random, longest))) {
      if (draft.IsOpen(cell)) draft.costs[draft.Index(cell)] = cost;
    }
  }
  for (int i = random.Int(0, 3); i > 0; --i) {
    draft.obstacles.push_back(DrawObstacle(random, draft.AnyPoint(random), 8));
    draft.obstacles.back().terrain_cost = any_cost();
  }
}

struct Layout {
  const char* name;
  void (*lay)(Random&, Draft&);
  bool ordinary;
};

constexpr Layout kLayouts[] = {
    {"open", LayOpen, true},     {"blocks", LayBlocks, true}, {"rooms", LayRooms, true},
    {"slants", LaySlants, true}, {"shapes", LayShapes, true}, {"noise", LayNoise, false},
    {"maze", LayMaze, false},    {"seams", LaySeams, false},
};

Draft CutOut(const formats::MovingAiMap& map, CellRect window) {
  Draft draft(window.columns, window.rows);
  for (const Cell cell : test::CellsOf({0, 0, window.columns, window.rows})) {
    if (map.IsBlocked(cell + Cell{window.x, window.y})) draft.costs[draft.Index(cell)] = kWall;
  }
  return draft;
}

// A square that is at least a third open, if a few tries find one.
Draft CutWindow(Random& random, const formats::MovingAiMap& map) {
  const int side = std::min({random.Int(48, 112), map.columns, map.rows});
  for (int tries = 0;; ++tries) {
    const Cell corner = random.CellIn(map.columns - side + 1, map.rows - side + 1);
    Draft draft = CutOut(map, {corner.x, corner.y, side, side});
    if (tries == 20 || 3 * std::ranges::count(draft.costs, 1.f) >= side * side) return draft;
  }
}

Draft LayPatchwork(Random& random) {
  constexpr int kPatch = 60;
  Draft draft(kPatch * random.Int(3, 5), kPatch * random.Int(2, 3));
  const bool terrain = random.Percent(25);
  for (const Cell at : test::CellsOf({0, 0, draft.columns / kPatch, draft.rows / kPatch})) {
    Draft patch(kPatch, kPatch);
    random.Pick({LayOpen, LayOpen, LayBlocks, LayRooms, LaySlants})(random, patch);
    if (terrain) LayTerrain(random, patch, 8);
    for (const Cell cell : test::CellsOf({0, 0, kPatch, kPatch})) {
      draft.costs[draft.Index(cell + Cell{at.x * kPatch, at.y * kPatch})] =
          patch.costs[patch.Index(cell)];
    }
    for (Obstacle& obstacle : patch.obstacles) {
      obstacle.position = obstacle.position + Vec2{1.f * at.x, 1.f * at.y} * kPatch;
      draft.obstacles.push_back(obstacle);
    }
  }
  for (int walls = random.Int(0, 3); walls > 0; --walls) {
    const Cell at = random.CellIn(draft.columns, draft.rows);
    const int half = random.Int(20, 80);
    draft.Fill(
        random.Pick<CellRect>({{at.x - half, at.y, 2 * half, 2}, {at.x, at.y - half, 2, 2 * half}}),
        kWall);
  }
  return draft;
}

Map Place(Random& random, std::string name, Draft draft) {
  const float size = random.Pick({1.f, 1.f, 1.f, 1.f, 0.5f, 0.3f, 0.01f, 2.5f, 16.f, 32.f});
  // At the last of these, floats are a quarter of a cell apart or more.
  const int chance = random.Int(0, 99);
  const float reach = chance < 50   ? 0
                      : chance < 82 ? 100
                      : chance < 93 ? 2e4f
                      : chance < 98 ? 1e6f
                                    : 4e6f;
  const Vec2 origin = Vec2{Uniform(random, -reach, reach), Uniform(random, -reach, reach)} * size;
  Map map = {std::move(name), {draft.columns, draft.rows, size, origin}, std::move(draft.costs)};
  for (const Obstacle& obstacle : draft.obstacles) {
    map.obstacles.push_back(test::InWorldUnits(obstacle, map.grid));
  }
  return map;
}

}  // namespace

absl::StatusOr<std::vector<PublicMap>> ReadPublicMaps(const std::filesystem::path& folder) {
  std::vector<PublicMap> maps;
  std::error_code error;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, error)) {
    if (entry.path().extension() != ".map") continue;
    absl::StatusOr<formats::MovingAiMap> map = formats::ReadMovingAiMap(entry.path());
    if (!map.ok()) return map.status();
    maps.push_back({std::filesystem::absolute(entry.path()), *std::move(map)});
  }
  if (maps.empty()) return absl::NotFoundError(absl::StrCat(folder.string(), " has no .map files"));
  std::ranges::sort(maps, {}, &PublicMap::file);
  return maps;
}

Obstacle DrawObstacle(Random& random, Vec2 position, float reach) {
  test::ShapeDice dice(random, random.Pick({test::Spacing::kLattice, test::Spacing::kFree}));
  return {.position = position, .shape = dice.AnyShape(reach, 1), .rotation = dice.Angle()};
}

Map DrawMap(Random& random, MapChoice choice, const std::vector<PublicMap>& public_maps) {
  if (choice == MapChoice::kWide) {
    Draft draft = LayPatchwork(random);
    return Place(random, "patchwork", std::move(draft));
  }
  const bool ordinary = choice == MapChoice::kOrdinary;
  if (const int chance = random.Int(0, 99); chance < 15 && !ordinary && !public_maps.empty()) {
    const auto& [file, map] = random.Pick(public_maps);
    const std::string name = file.filename().string();
    if (chance < 2 && choice == MapChoice::kAny) {
      const GridGeometry grid = {map.columns, map.rows};
      return {.name = name, .grid = grid, .costs = CutOut(map, grid.bounds()).costs, .file = file};
    }
    return Place(random, "part of " + name, CutWindow(random, map));
  }

  const Layout* layout = nullptr;
  while (layout == nullptr || (ordinary && !layout->ordinary)) {
    layout = &kLayouts[random.Int(0, std::size(kLayouts) - 1)];
  }
  const int least = ordinary ? 40 : 20;
  Draft draft{random.Int(least, 72), random.Int(least, 72)};
  layout->lay(random, draft);
  const bool terrain = random.Percent(25);
  if (terrain) LayTerrain(random, draft, ordinary ? 8 : 30);
  return Place(random, absl::StrCat(layout->name, terrain ? " with terrain" : ""),
               std::move(draft));
}

}  // namespace flownav::trials
