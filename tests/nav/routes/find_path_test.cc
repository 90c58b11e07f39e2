// FindPath, against exact fields and movement rays.
#include <algorithm>
#include <cmath>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/terrain.h"
#include "tests/support/thread_executor.h"

namespace flownav::test {
namespace {

bool IsClear(NavigationManager& world, Vec2 from, Vec2 to, float radius) {
  return world.queries()
      .IsLineClear({from, to, LinePurpose::kMovement, {.radius = radius}})
      .value();
}

// By short steps, for a unit that is one cell wide.
double CostAlong(const Terrain& terrain, const std::vector<Vec2>& points) {
  double cost = 0;
  for (size_t i = 1; i < points.size(); ++i) {
    const Vec2 span = points[i] - points[i - 1];
    const int steps = static_cast<int>(64 * std::hypot(span.x, span.y)) + 1;
    for (int step = 0; step < steps; ++step) {
      const Vec2 at = points[i - 1] + span * ((step + 0.4f) / steps);
      cost += terrain.costs[terrain.Index({static_cast<int>(at.x), static_cast<int>(at.y)})] *
              std::hypot(span.x, span.y) / steps;
    }
  }
  return cost;
}

Terrain Rocks(Random& random, int columns, int rows, int longest, float cost = kWall) {
  Terrain terrain(columns, rows);
  for (int i = columns * rows / longest / longest / 2; i > 0; --i) {
    const Cell at = random.CellIn(columns, rows);
    terrain.Fill({at.x, at.y, random.Int(1, longest), random.Int(1, longest)}, cost);
  }
  return terrain;
}

Vec2 AnyPoint(Random& random, const Terrain& terrain) {
  return {random.Real(0, terrain.columns), random.Real(0, terrain.rows)};
}

TEST(FindPathTest, FindsAPathExactlyWhenAFieldDoesAndCrossesNoWall) {
  ForEachSeed(25, [](Random& random) {
    const Terrain terrain = RandomTerrain(random, 200);
    NavigationManager world = MakeWorld(terrain);
    const float radius = random.Pick({0.f, 0.f, 0.9f, 1.4f});
    for (int i = 0; i < 8; ++i) {
      const Vec2 from = AnyPoint(random, terrain);
      const Vec2 to = AnyPoint(random, terrain);
      const Path path = world.queries().FindPath(from, to, {.radius = radius}).value();
      FlowField field = world.GetField({.goal = Goal::At(to), .radius = radius}).value();
      ASSERT_EQ(path.points.empty(), field.TracePath(from).empty()) << from << " to " << to;
      ASSERT_EQ(path.points.empty(), path.cost == kInfinity);
      if (path.points.empty()) continue;
      EXPECT_EQ(path.points.front(), from);
      EXPECT_EQ(field.Sample(path.points.back()).state, SampleState::kArrived);
      EXPECT_EQ(path.points.back() == to, *world.queries().IsReachable(to, to, {.radius = radius}));
      for (size_t k = 1; k < path.points.size(); ++k) {
        EXPECT_TRUE(IsClear(world, path.points[k - 1], path.points[k], radius)) << path.points[k];
      }
    }
  });
}

TEST(FindPathTest, IsTautAndCostsAboutWhatTheExactFieldDoes) {
  ForEachSeed(6, [](Random& random) {
    const bool walls = random.Percent(60);
    const Terrain terrain = Rocks(random, 400, 300, random.Pick({4, 12, 40}), walls ? kWall : 4);
    NavigationManager world = MakeWorld(terrain);
    double found = 0;
    double exact = 0;
    for (int i = 0; i < 10; ++i) {
      const Vec2 from = AnyPoint(random, terrain);
      const Vec2 to = AnyPoint(random, terrain);
      if (!*world.queries().IsReachable(from, to)) continue;
      const Path path = world.queries().FindPath(from, to).value();
      const float cost = world.GetField({.goal = Goal::At(to)})->Sample(from).cost;
      EXPECT_NEAR(path.cost, CostAlong(terrain, path.points), 0.01 * path.cost);
      EXPECT_LT(path.cost, 1.08f * cost + 4) << from << " to " << to;
      found += path.cost;
      exact += cost;
      for (size_t k = 2; walls && k < path.points.size(); ++k) {
        EXPECT_FALSE(IsClear(world, path.points[k - 2], path.points[k], 0)) << path.points[k - 1];
      }
    }
    EXPECT_LT(found, (walls ? 1.01 : 1.04) * exact);
  });
}

// By the portals of the tiles, the left side of the block looks the nearer.
TEST(FindPathTest, AShortPathGoesRoundTheNearerSideOfABlock) {
  Terrain terrain{128, 128};
  terrain.Fill({43, 46, 23, 14}, kWall);
  terrain.Fill({78, 30, 2, 11}, kWall);
  terrain.Fill({78, 59, 3, 17}, kWall);
  NavigationManager world = MakeWorld(terrain);
  const Path path = world.queries().FindPath({51.3f, 93.6f}, {60.3f, 44.6f}).value();
  EXPECT_LT(path.cost, 58);
}

TEST(FindPathTest, ALongPathOverCoarseSectorsIsAsGood) {
  Random random(1);
  const Terrain terrain = Rocks(random, 3000, 600, 40);
  NavigationManager world = MakeWorld(terrain);
  const Vec2 from = *world.queries().NearestReachable({1500.5f, 0.5f}, {0, 0});
  const Vec2 to = *world.queries().NearestReachable(from, {3000, 600});
  const Path path = world.queries().FindPath(from, to).value();
  EXPECT_EQ(world.fields().stats().tiles_solved, 0);
  const float cost = world.GetField({.goal = Goal::At(to)})->Sample(from).cost;
  EXPECT_GT(cost, 3000);
  EXPECT_NEAR(path.cost, cost, 0.02f * cost);
}

TEST(FindPathTest, NoPathDependsOnEarlierPathsOrEdits) {
  ThreadExecutor threads(3);
  ForEachSeed(6, [&](Random& random) {
    Terrain terrain = Rocks(random, 330, 200, random.Pick({3, 20}));
    NavigationManager used = MakeWorld(terrain, {.executor = &threads});
    const Mover mover = {.radius = random.Pick({0.f, 0.9f})};
    ASSERT_OK(used.queries().PrepareRoutes(mover));
    const Vec2 from = AnyPoint(random, terrain);
    const Vec2 to = AnyPoint(random, terrain);
    for (int edit = 0; edit < 6; ++edit) {
      // On the last path, or just beside it.
      const Path before = used.queries().FindPath(from, to, mover).value();
      const Vec2 at = before.points.empty() ? from : random.Pick(before.points);
      const CellRect patch = {std::clamp(static_cast<int>(at.x) + random.Int(-6, 2), 0, 320),
                              std::clamp(static_cast<int>(at.y) + random.Int(-6, 2), 0, 190), 5, 5};
      const float cost = random.Pick({kWall, kWall, 1.f, 5.f, 0.5f});
      terrain.Fill(patch, cost);
      ASSERT_OK(used.GetProfile(0).WriteCells(patch, std::vector(25, cost)));
      const Path path = used.queries().FindPath(from, to, mover).value();
      const Path fresh = MakeWorld(terrain).queries().FindPath(from, to, mover).value();
      EXPECT_EQ(path.points, fresh.points);
      EXPECT_EQ(path.cost, fresh.cost);
    }
  });
}

TEST(FindPathTest, AStraightWayNeedsNoGraphHoweverLong) {
  NavigationManager world = NavigationManager::Create({.width = 16384, .height = 16384}).value();
  const Path path = world.queries().FindPath({0.25f, 0.25f}, {12000.25f, 16000.25f}).value();
  EXPECT_THAT(path.points, testing::ElementsAre(Vec2{0.25f, 0.25f}, Vec2{12000.25f, 16000.25f}));
  EXPECT_FLOAT_EQ(path.cost, 20000);
  EXPECT_LT(world.fields().stats().route_bytes, 1000);
}

TEST(FindPathTest, KeepsToARoadAndToItsOwnSideOfADearRidge) {
  Terrain terrain(300, 64, 3);
  terrain.Fill({0, 20, 300, 1}, 0.5f);
  terrain.Fill({0, 22, 300, 2}, 1000);
  terrain.Fill({0, 25, 300, 1}, 1);
  NavigationManager world = MakeWorld(terrain);
  EXPECT_NEAR(world.queries().FindPath({2.5f, 18.5f}, {290.5f, 18.5f})->cost, 153, 3);
  EXPECT_NEAR(world.queries().FindPath({2.5f, 27.5f}, {290.5f, 27.5f})->cost, 297, 3);
}

TEST(FindPathTest, GivesNothingWithNoRoomAndRefusesBadNumbers) {
  NavigationManager world = MakeWorld(Draw({"..#.."}));
  for (const Vec2 from : {Vec2{2.5f, 0.5f}, Vec2{-1, 0.5f}, Vec2{4.5f, 0.5f}}) {
    EXPECT_THAT(world.queries().FindPath(from, {0.5f, 0.5f})->points, testing::IsEmpty());
  }
  EXPECT_THAT(world.queries().FindPath({1, 0.5f}, {1, 0.5f})->points,
              testing::ElementsAre(Vec2{1, 0.5f}));
  EXPECT_TRUE(IsInvalid(world.queries().FindPath({kNan, 0}, {}), "from"));
  EXPECT_TRUE(IsInvalid(world.queries().FindPath({}, {0, kInfinity}), "to"));
  EXPECT_TRUE(IsInvalid(world.queries().FindPath({}, {}, {.radius = -1}), "radius"));
  EXPECT_TRUE(IsInvalid(world.queries().PrepareRoutes({.radius = 1000}), "radius"));
}

}  // namespace
}  // namespace flownav::test
