// Which cells each kind of goal stands for.
#include <algorithm>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/frame.h"
#include "tests/support/modelled_world.h"
#include "tests/support/oracles.h"

namespace flownav::test {
namespace {

std::vector<Cell> CellsFor(NavigationManager& world, const Goal& goal, float radius = 0) {
  return GoalCellsOf(world.GetField({.goal = goal, .radius = radius}).value());
}

bool IsOnRim(const GridProfile& ground, const ExactShape& shape, Cell cell) {
  if (ground.IsBlocked(cell)) return false;
  for (const Cell step : CellsOf({-1, -1, 3, 3})) {
    if (!ground.grid().Contains(cell + step) || !shape.Covers(cell + step)) continue;
    if (!ground.IsBlocked(cell + Cell{step.x, 0}) || !ground.IsBlocked(cell + Cell{0, step.y})) {
      return true;
    }
  }
  return false;
}

template <class Rule>
std::vector<Cell> OpenCellsWhere(const GridProfile& ground, Rule rule) {
  std::vector<Cell> cells = CellsOf(ground.grid().bounds());
  std::erase_if(cells, [&](Cell cell) { return ground.IsBlocked(cell) || !rule(cell); });
  return cells;
}

TEST(Goals, AnyOfKeepsOrderAndStartCostsAddUp) {
  const Goal first = Goal::At({1, 2}).WithStartCost(3);
  const Goal all = Goal::AnyOf({Goal::AnyOf({first, Goal::AwayFrom({4, 5}, 6)}), first});
  EXPECT_THAT(
      all.WithStartCost(10).parts(),
      testing::ElementsAre(GoalPart{GoalPoint{{1, 2}}, 13}, GoalPart{GoalRetreat{{4, 5}, 6}, 10},
                           GoalPart{GoalPoint{{1, 2}}, 13}));
}

TEST(Goals, AStartCostIsTheCostOnArrival) {
  ForEachFrame(Terrain(12, 3), [](Frame& frame, Metric metric) {
    const GridGeometry& grid = frame.world().grid();
    const float start = frame.Length(7.3f);
    const Goal goal = Goal::At(frame.Point(1.9, 1.1));
    FlowField field =
        frame.world()
            .GetField(
                {.goal = Goal::AnyOf({goal.WithStartCost(2 * start), goal.WithStartCost(start)}),
                 .metric = metric})
            .value();
    const float distance = DistanceOf(start, grid);
    EXPECT_THAT(field.ReadGoalCells(),
                testing::ElementsAre(GoalCell{frame.CellAt({1, 1}), distance}));
    EXPECT_EQ(field.Sample(frame.Point(1.1, 1.9)),
              (FlowSample{SampleState::kArrived, {}, CostOf(distance, grid)}));
    EXPECT_EQ(field.Sample(frame.Center({11, 1})).cost, CostOf(distance + 4080, grid));
  });
}

TEST(Goals, TheLargestStartCostStillLeadsToTheGoalOnTheSmallestCells) {
  NavigationManager world = MakeWorld(Terrain(40, 40), {.cell_size = kMinCellSize});
  const Goal goal = Goal::At({0, 0});
  FlowField field = world.GetField({.goal = goal.WithStartCost(kMaxStartCost)}).value();
  EXPECT_TRUE(Follow(field, world.GetProfile(0), world.grid().CenterOf({38, 30})).arrived);
  EXPECT_TRUE(IsInvalid(world.GetField({.goal = goal.WithStartCost(2 * kMaxStartCost)}), "limit"));
}

TEST(Goals, APointIsItsOwnNodeOrElseAllTheNearestOpenOnes) {
  ForEachSeed(80, [](Random& random) {
    Terrain terrain = RandomTerrain(random, 100);
    if (random.Percent(30)) terrain.Fill({3, 2, terrain.columns - 5, terrain.rows}, kWall);
    NavigationManager world = MakeWorld(terrain, {.cell_size = 4, .origin = {-24, 8}});
    const float radius = RandomRadius(random, world.grid());
    const Nodes nodes(world.GetProfile(0), radius);
    for (int i = 0; i < 8; ++i) {
      const Cell cell = random.CellIn(terrain.columns + 20, terrain.rows + 20) + Cell{-10, -10};
      const Vec2 point = nodes.CenterOf(cell);
      // For even k, a point with an open corner in its cell may take that one alone.
      if (nodes.k() % 2 == 0 && !nodes.IsOpen(cell) && !nodes.ReadAt(point).empty()) continue;
      ASSERT_EQ(CellsFor(world, Goal::At(point), radius), nodes.Nearest(point))
          << "goal " << cell << ", k " << nodes.k();
    }
  });
}

TEST(Goals, EquallyNearCellsAllStandInAtAnyScale) {
  ForEachFrame(Draw({".....", ".###.", ".###.", ".###.", "....."}), [](Frame& frame) {
    EXPECT_THAT(CellsFor(frame.world(), Goal::At(frame.Center({2, 2}))),
                testing::ElementsAre(Cell{2, 0}, Cell{0, 2}, Cell{4, 2}, Cell{2, 4}));
  });
}

TEST(Goals, APointInsideSolidObstaclesTakesAllTheirRims) {
  ForEachSeed(80, [](Random& random) {
    ModelledWorld model(RandomTerrain(random, 50), {});
    for (int i = 0; i < 10; ++i) model.AddAtRandom(random);
    const GridProfile& ground = model.world().GetProfile(0);
    for (int i = 0; i < 10; ++i) {
      const Cell cell = random.CellIn(model.grid().columns, model.grid().rows);
      std::vector<ExactShape> around;
      for (const ModelObstacle& each : model.obstacles()) {
        if (each.Marks(0) && !each.obstacle.terrain_cost && each.shape.Covers(cell)) {
          around.push_back(each.shape);
        }
      }
      if (around.empty()) continue;
      std::vector<Cell> expected = OpenCellsWhere(ground, [&](Cell open) {
        return std::any_of(around.begin(), around.end(),
                           [&](const ExactShape& shape) { return IsOnRim(ground, shape, open); });
      });
      const Vec2 point = model.grid().CenterOf(cell);
      if (expected.empty()) expected = Nodes(ground, 0).Nearest(point);
      ASSERT_EQ(CellsFor(model.world(), Goal::At(point)), expected) << cell;
    }
  });
}

TEST(Goals, AnAreaIsItsOpenCellsOrElseItsCentre) {
  ForEachSeed(200, [](Random& random) {
    const Terrain terrain = RandomTerrain(random, 70);
    NavigationManager world = MakeWorld(terrain, RandomScale(random));
    const ExactShape area = ExactShape::AtRandom(random, world.grid());
    const Vec2 center = area.Position(world.grid());
    std::vector<Cell> expected =
        OpenCellsWhere(world.GetProfile(0), [&](Cell cell) { return area.Covers(cell); });
    if (expected.empty()) expected = CellsFor(world, Goal::At(center));
    EXPECT_EQ(CellsFor(world, Goal::Within(center, area.ToShape(world.grid()))), expected);
  });
}

TEST(Goals, ARimFollowsItsObstacleThroughAnyEdit) {
  ForEachSeed(80, [](Random& random) {
    const Terrain terrain = RandomTerrain(random, 50);
    ModelledWorld model(terrain, RandomScale(random));
    const GridProfile& ground = model.world().GetProfile(0);
    const Goal rim = Goal::RimOf(model.AddAtRandom(random));
    FlowField field = model.world().GetField({.goal = rim}).value();
    for (int step = 0; step < 10; ++step) {
      const ModelObstacle target = model.obstacles()[0];
      const std::vector<Cell> expected = OpenCellsWhere(ground, [&](Cell cell) {
        return !target.removed && IsOnRim(ground, target.shape, cell);
      });
      if (!expected.empty() || target.removed) {
        ASSERT_EQ(GoalCellsOf(field), expected) << "step " << step;
      }
      model.EditAtRandom(random);
    }
  });
}

TEST(Goals, ARimLeavesOutACornerBehindASeam) {
  ForEachFrame(Draw({".#..", "#...", "...."}), [](Frame& frame) {
    const auto tree = frame.world().AddObstacle({frame.Center({1, 1}), frame.Box(1, 1)});
    std::vector<Cell> expected = {{2, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
    for (Cell& cell : expected) cell = frame.CellAt(cell);
    EXPECT_THAT(CellsFor(frame.world(), Goal::RimOf(tree.value())),
                testing::UnorderedElementsAreArray(expected));
  });
}

TEST(Goals, AWideUnitStopsWithItsSideAgainstTheRim) {
  for (const int k : {2, 3, 4, 5}) {
    NavigationManager world = MakeWorld(Terrain(40, 40));
    const ObstacleId hall = world.AddObstacle({{32, 20}, Rectangle{4, 6}}).value();
    const float radius = static_cast<float>(k) / 2;
    for (const Goal& goal : {Goal::RimOf(hall), Goal::At({33, 21})}) {
      FlowField field = world.GetField({.goal = goal, .radius = radius}).value();
      const auto state = [&](float x, float y) { return field.Sample({x, y}).state; };
      EXPECT_EQ(state(30 - radius, 20), SampleState::kArrived) << k;
      EXPECT_EQ(state(34 + radius, 20), SampleState::kArrived) << k;
      EXPECT_EQ(state(32, 17 - radius), SampleState::kArrived) << k;
      EXPECT_EQ(state(32, 23 + radius), SampleState::kArrived) << k;
      EXPECT_EQ(state(29 - radius, 20), SampleState::kMoving) << k;
      EXPECT_EQ(state(32, 24 + radius), SampleState::kMoving) << k;
    }
  }
}

TEST(Goals, AnEnclosedTreeOnlyCountsWhenNoOtherPartHasACell) {
  NavigationManager world =
      MakeWorld(Draw({".......", "####...", "####...", "####...", "####..."}));
  const ObstacleId inner = world.AddObstacle({{1.5f, 2.5f}, Rectangle{1, 1}}).value();
  const ObstacleId outer = world.AddObstacle({{3.5f, 4.5f}, Rectangle{1, 1}}).value();
  FlowField field =
      world.GetField({.goal = Goal::AnyOf({Goal::RimOf(inner), Goal::RimOf(outer)})}).value();
  EXPECT_THAT(GoalCellsOf(field), testing::ElementsAre(Cell{4, 3}, Cell{4, 4}));
  EXPECT_EQ(field.GoalReachedFrom({0.5f, 0.5f}), 1);
  ASSERT_OK(world.RemoveObstacle(outer));
  EXPECT_THAT(GoalCellsOf(field), testing::ElementsAre(Cell{1, 0}));
  EXPECT_EQ(field.GoalReachedFrom({6.5f, 4.5f}), 0);
  ASSERT_OK(world.RemoveObstacle(inner));
  ASSERT_OK(world.AddObstacle({{5.5f, 2.5f}, Rectangle{1, 1}}));
  EXPECT_THAT(GoalCellsOf(field), testing::IsEmpty());
  EXPECT_EQ(field.Sample({0.5f, 0.5f}), FlowSample{SampleState::kUnreachable});
}

TEST(Goals, ARimFollowsAnObstacleThatMarksNoCellOfTheProfile) {
  NavigationManager world = MakeWorld(Terrain(70, 9));
  Obstacle ship = {.position = {5.5f, 4.5f}, .shape = Rectangle{1, 1}, .profiles = {3}};
  const ObstacleId id = world.AddObstacle(ship).value();
  FlowField field = world.GetField({.goal = Goal::RimOf(id)}).value();
  EXPECT_EQ(field.Sample({20.5f, 4.5f}).cost, 14);
  ship.position.x = 60.5f;
  ASSERT_OK(world.UpdateObstacle(id, ship));
  EXPECT_EQ(field.Sample({20.5f, 4.5f}).cost, 39);
  EXPECT_EQ(world.GetProfile(0).revision(), 0);
}

TEST(Goals, ARetreatIsEveryCellWhollyThatFar) {
  ForEachSeed(100, [](Random& random) {
    NavigationManager world = MakeWorld(RandomTerrain(random, 100), {.cell_size = 2});
    // In half cells, which here are world units.
    const Cell from = random.CellIn(2 * world.grid().columns + 8, 2 * world.grid().rows + 8);
    const int distance = random.Int(0, random.Pick({6, 100}));
    const std::vector<Cell> expected = OpenCellsWhere(world.GetProfile(0), [&](Cell cell) {
      const int x = std::max({0, 2 * cell.x - from.x, from.x - 2 * cell.x - 2});
      const int y = std::max({0, 2 * cell.y - from.y, from.y - 2 * cell.y - 2});
      return x * x + y * y >= distance * distance;
    });
    if (expected.empty()) return;
    const Vec2 point = {static_cast<float>(from.x), static_cast<float>(from.y)};
    EXPECT_EQ(CellsFor(world, Goal::AwayFrom(point, static_cast<float>(distance))), expected);
  });
}

TEST(Goals, ARetreatTooLongForTheMapEndsAtTheFarthestCells) {
  Terrain terrain(50, 9);
  terrain.Fill({45, 0, 5, 9}, kWall);
  ForEachFrame(terrain, [](Frame& frame) {
    for (const float distance : {frame.Length(60), kHuge}) {
      EXPECT_THAT(CellsFor(frame.world(), Goal::AwayFrom(frame.Center({3, 2}), distance)),
                  testing::ElementsAre(frame.CellAt({44, 8})));
    }
  });
}

TEST(Goals, StandInsChangeWithEditsFarFromAnySolvedTile) {
  Terrain terrain(200, 8);
  terrain.Fill({100, 0, 100, 8}, kWall);
  NavigationManager world = MakeWorld(terrain);
  FlowField field = world.GetField({.goal = Goal::At({190.5f, 3.5f})}).value();
  EXPECT_EQ(field.Sample({90.5f, 3.5f}).cost, 9);
  ASSERT_OK(world.GetProfile(0).Unblock({199, 7}));
  EXPECT_EQ(field.Sample({90.5f, 3.5f}).state, SampleState::kUnreachable);
  EXPECT_THAT(GoalCellsOf(field), testing::ElementsAre(Cell{199, 7}));
}

TEST(Goals, TheRimOfAWideSwampListsNoNodeInsideIt) {
  NavigationManager world = NavigationManager::Create({.width = 1100, .height = 1100}).value();
  const Obstacle swamp = {
      .position = {550, 550}, .shape = Rectangle{1000, 1000}, .terrain_cost = 2};
  const Goal goal = Goal::RimOf(world.AddObstacle(swamp).value());
  FlowField field = world.GetField({.goal = goal}).value();
  EXPECT_EQ(field.Sample({550, 550}).state, SampleState::kArrived);
  EXPECT_EQ(field.Sample({40.5f, 550}).cost, 9);
  EXPECT_LT(world.fields().stats().tiles, 300);  // Its outline crosses 128 of the 1,225.
}

}  // namespace
}  // namespace flownav::test
