// Whole fields equal the reference bit for bit, on every instruction set.
#include <vector>

#include "tests/nav/fields/targets.h"
#include "tests/support/modelled_world.h"

namespace flownav::test {
namespace {

Goal GoalIn(Cell cell) { return Goal::At(GridGeometry{}.CenterOf(cell)); }

void ExpectExact(const Terrain& terrain, const Goal& goal) {
  std::vector<NavigationManager> worlds = MakeWorldOnEachTarget(terrain);
  ExpectExactOnEachTarget(worlds, {.goal = goal});
}

void ExpectExactOnRandomGround(Random& random, int max_side) {
  const Terrain terrain = RandomTerrain(random, max_side);
  std::vector<NavigationManager> worlds = MakeWorldOnEachTarget(terrain);
  std::vector<Goal> parts;
  for (int i = random.Pick({1, 1, 2, 9}); i > 0; --i) {
    const Cell cell = random.CellIn(terrain.columns, terrain.rows);
    parts.push_back(GoalIn(cell).WithStartCost(random.Pick({0.f, 0.f, 0.f, 12.f, 41'090.f, 3e8f})));
  }
  ExpectExactOnEachTarget(
      worlds, {.goal = Goal::AnyOf(parts), .radius = RandomRadius(random, worlds[0].grid())});
}

TEST(Exactness, HoldsOnRandomGround) {
  ForEachSeed(150, [](Random& random) { ExpectExactOnRandomGround(random, 100); });
}

TEST(ExactnessSlowTest, HoldsOnLargerRandomGround) {
  ForEachSeed(100, [](Random& random) { ExpectExactOnRandomGround(random, 330); });
}

TEST(Exactness, HoldsOnTheSmallestAndThinnestGrids) {
  for (const int length : {1, 2, 31, 32, 33, 65, 700}) {
    for (const int width : {1, 2}) {
      SCOPED_TRACE(testing::Message() << length << " by " << width);
      ExpectExact(Terrain(length, width), GoalIn({length / 3, 0}));
      ExpectExact(Terrain(width, length, 3), GoalIn({0, length - 1}));
    }
  }
  ExpectExact(Terrain(1, 1, kWall), GoalIn({0, 0}));
  ExpectExact(Terrain(64, 33, kWall), GoalIn({5, 5}));
}

TEST(Exactness, HoldsAtEveryUniformCost) {
  for (const float cost : {1e-30f, 0.004f, 0.0075f, 0.3f, 3.f, 255.f, 1000.f, kMaxCost}) {
    SCOPED_TRACE(cost);
    Terrain terrain(97, 70, cost);
    terrain.Fill({40, 10, 3, 45}, kWall);
    ExpectExact(terrain, GoalIn({20, 37}));
  }
}

// Sums stop being exact at 2^24, which is 41,120.6 cells; later ones lose whole steps.
TEST(Exactness, HoldsWhereDistancesOutgrowAFloat) {
  Terrain terrain(70, 70);
  terrain.Fill({10, 20, 45, 2}, kWall);
  terrain.Fill({34, 34, 20, 20}, 0.002f);
  for (const float start :
       {20'540.f, 41'050.f, 41'100.f, 41'120.f, 82'200.f, 2e7f, 1e15f, kMaxStartCost}) {
    SCOPED_TRACE(start);
    ExpectExact(terrain, GoalIn({30, 5}).WithStartCost(start));
  }
}

TEST(Exactness, HoldsWhereAGoalPastAFloatBordersATileOfSmallDistances) {
  Terrain terrain(40, 40);
  terrain.Fill({18, 28, 9, 8}, kWall);
  terrain.Fill({19, 29, 7, 6}, 1);
  ExpectExact(terrain, Goal::AnyOf({GoalIn({5, 5}), GoalIn({22, 32}).WithStartCost(1e9f)}));
}

// The kernel takes short cuts while a weight is at least 128, or 32, times the gap between floats.
TEST(Exactness, HoldsWhereRoundingIsGreatestForAWeight) {
  ForEachSeed(60, [](Random& random) {
    const float gap = random.Pick({1.f, 2.f, 4.f, 64.f});
    const float cost =
        random.Pick({31.f, 32.f, 33.f, 127.f, 128.f, 129.f}) * gap / kDistancePerCell;
    const float other = random.Pick({kWall, 1.02f * cost, 2 * cost});
    Terrain terrain(70, 70, cost);
    for (int i = 0; i < 150; ++i) terrain.costs[terrain.Index(random.CellIn(70, 70))] = other;
    const float start = random.Pick({0.4999f, 0.95f}) * gap * 0x1p24f / kDistancePerCell;
    ExpectExact(terrain, GoalIn(random.CellIn(70, 70)).WithStartCost(start));
  });
}

// Where four tiles meet, a step depends on cells of all four.
TEST(Exactness, HoldsForAnyGroundRoundATileCorner) {
  ForEachSeed(120, [](Random& random) {
    Terrain terrain(38, 38);
    for (const Cell cell : CellsOf({29, 29, 6, 6})) {
      terrain.costs[terrain.Index(cell)] = random.Pick({1.f, 1.f, 1.f, kWall, 0.1f, 5.f});
    }
    ExpectExact(terrain, GoalIn(random.CellIn(12, 12) + Cell{26, 26}));
  });
}

TEST(Exactness, HoldsWhenARouteCrossesATileBorderManyTimes) {
  Terrain terrain(44, 95);
  for (int y = 1; y < terrain.rows; y += 2) terrain.Fill({y % 4 == 1 ? 0 : 1, y, 43, 1}, kWall);
  ExpectExact(terrain, GoalIn({0, 0}));
  for (float& cost : terrain.costs) cost = cost == kWall ? 90 : 0.5f;
  ExpectExact(terrain, GoalIn({0, 0}));
}

TEST(Exactness, HoldsForUnitsWiderThanATile) {
  Terrain terrain(300, 270);
  terrain.Fill({290, 3, 1, 1}, kWall);
  terrain.Fill({5, 262, 2, 2}, 4);
  std::vector<NavigationManager> worlds;
  worlds.push_back(MakeWorld(terrain));
  for (const float radius : {16.f, 32.5f, 128.f}) {
    ExpectExactOnEachTarget(worlds, {.goal = GoalIn({140, 135}), .radius = radius});
  }
}

// Past a width of 31, the cells under a tile's nodes no longer fit one word for each row.
TEST(Exactness, HoldsForWideUnitsAmongLoneWallsAndCosts) {
  ForEachSeed(4, [](Random& random) {
    Terrain terrain(170, 110);
    for (const float cost : {kWall, kWall, 0.5f, 2.f, 3.f}) {
      terrain.costs[terrain.Index(random.CellIn(170, 110))] = cost;
    }
    std::vector<NavigationManager> worlds;
    worlds.push_back(MakeWorld(terrain));
    for (const float radius : {3.5f, 15.5f, 16.f, 23.5f}) {
      ExpectExactOnEachTarget(worlds, {.goal = GoalIn({85, 55}), .radius = radius});
    }
  });
}

}  // namespace
}  // namespace flownav::test
