// Small situations that have broken other navigation systems.
#include <utility>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/frame.h"
#include "tests/support/oracles.h"

namespace flownav::test {
namespace {

FlowField FieldTo(Frame& frame, Cell goal, Metric metric, float radius = 0) {
  return frame.world()
      .GetField(
          {.goal = Goal::At(frame.Center(goal)), .radius = frame.Length(radius), .metric = metric})
      .value();
}

TEST(Cases, ADiagonalSeamIsClosed) {
  for (const int side : {2, 3, 33, 64}) {
    Terrain terrain(side, side);
    for (int x = 0; x < side; ++x) terrain.Fill({x, side - 1 - x, 1, 1}, kWall);
    ForEachFrame(terrain, [&](Frame& frame, Metric metric) {
      FlowField field = FieldTo(frame, {side - 1, side - 1}, metric);
      const Vec2 start = frame.Center({0, 0});
      EXPECT_EQ(field.Sample(start), FlowSample{SampleState::kUnreachable});
      EXPECT_EQ(field.ReadDistances()[terrain.Index(frame.CellAt({0, 0}))], kInfinity);
    });
  }
}

TEST(Cases, ALongDearRouteKeepsItsCost) {
  ForEachFrame(Terrain(600, 1, 255), [](Frame& frame, Metric metric) {
    const float cost = FieldTo(frame, {0, 0}, metric).Sample(frame.Center({599, 0})).cost;
    EXPECT_FLOAT_EQ(cost, frame.Length(152'745));
  });
}

// Past 2^24 each addition rounds by up to a 2^24th of the sum, and along a route of one cost the
// errors share a sign. A route of n steps is therefore good to n parts in 2^25, and no better.
TEST(Cases, LongerDearRoutesLoseOnlyWhatAFloatMust) {
  for (const auto& [steps, share] : {std::pair{3000, 1e-4}, {kMaxGridSide - 1, 5e-4}}) {
    for (const float each : {255.f, 77.7f, kMaxCost}) {
      NavigationManager world = MakeWorld(Terrain(steps + 1, 1, each));
      const double cost = double{each} * steps;
      for (const Metric metric : kMetrics) {
        FlowField field = world.GetField({.goal = Goal::At({0, 0}), .metric = metric}).value();
        EXPECT_NEAR(field.Sample(world.grid().CenterOf({steps, 0})).cost, cost, cost * share);
      }
    }
  }
}

TEST(Cases, APlainBehindHugeCostsStillLeadsToTheGoal) {
  Terrain terrain(365, 64);
  terrain.Fill({0, 0, 301, 64}, kWall);
  terrain.Fill({0, 20, 301, 1}, kMaxCost);
  for (int symmetry = 0; symmetry < 8; ++symmetry) {
    for (const Metric metric : kMetrics) {
      Frame frame(terrain, symmetry, {});
      FlowField field = FieldTo(frame, {0, 20}, metric);
      for (const Cell start : CellsOf({0, 0, 4, 4})) {
        const Vec2 from = frame.Center({301 + 21 * start.x, 21 * start.y});
        ASSERT_TRUE(Follow(field, frame.ground(), from, 0.5f).arrived) << "symmetry " << symmetry;
      }
    }
  }
}

TEST(Cases, ADearCellDoesNotTrapItsWalker) {
  for (const float dear : {kMaxCost, 41'000.f, 50.f}) {
    Terrain terrain(3, 2);
    terrain.costs = {1, dear, 0.01f, 1, 0.01f, 1};
    ForEachFrame(terrain, [](Frame& frame, Metric metric) {
      for (const Cell start : CellsOf({0, 0, 3, 2})) {
        EXPECT_TRUE(
            Follow(FieldTo(frame, {0, 0}, metric), frame.ground(), frame.Center(start)).arrived);
      }
    });
  }
}

TEST(Cases, EachUnitStopsOnItsOwnSideOfABuilding) {
  ForEachFrame(Terrain(11, 11), [](Frame& frame, Metric metric) {
    ASSERT_OK(
        frame.world().AddObstacle({.position = frame.Center({5, 5}), .shape = frame.Box(3, 5)}));
    const Cell starts_and_stops[][2] = {
        {{0, 5}, {3, 5}}, {{10, 5}, {7, 5}}, {{5, 0}, {5, 2}}, {{5, 10}, {5, 8}}};
    for (const Cell inside : CellsOf({4, 3, 3, 5})) {
      FlowField field = FieldTo(frame, inside, metric);
      ASSERT_EQ(field.ReadGoalCells().size(), 5 * 7 - 3 * 5);
      for (const auto& [start, stop] : starts_and_stops) {
        const Walk walk = Follow(field, frame.ground(), frame.Center(start));
        ASSERT_TRUE(walk.arrived);
        EXPECT_EQ(frame.world().grid().CellAt(walk.end), frame.CellAt(stop));
      }
    }
  });
}

TEST(Cases, TheNearestCellStandsInForAGoalOffTheMap) {
  ForEachFrame(Terrain(8, 8), [](Frame& frame, Metric metric) {
    const auto stand_ins = [&](double x, double y) {
      return GoalCellsOf(
          frame.world().GetField({.goal = Goal::At(frame.Point(x, y)), .metric = metric}).value());
    };
    EXPECT_THAT(stand_ins(-3, 20), testing::ElementsAre(frame.CellAt({0, 7})));
    EXPECT_THAT(stand_ins(3.5, -0.01), testing::ElementsAre(frame.CellAt({3, 0})));
    EXPECT_THAT(stand_ins(1e5, 2.5), testing::ElementsAre(frame.CellAt({7, 2})));
    EXPECT_THAT(stand_ins(-1e7, 1e7), testing::ElementsAre(frame.CellAt({0, 7})));
  });
}

TEST(Cases, AClosedPenIsUnreachableWithNoTileSolved) {
  for (const CellRect pen : {CellRect{500, 500, 9, 9}, CellRect{95, 700, 130, 66}}) {
    NavigationManager world = NavigationManager::Create({.width = 1024, .height = 1024}).value();
    ASSERT_OK(world.GetProfile(0).BlockRect({pen.x - 1, pen.y - 1, pen.columns + 2, pen.rows + 2}));
    ASSERT_OK(world.GetProfile(0).UnblockRect(pen));
    ForEachSeed(50, [&](Random& random) {
      const Vec2 inside =
          world.grid().CenterOf(Cell{pen.x, pen.y} + random.CellIn(pen.columns, pen.rows));
      const Vec2 outside = world.grid().CenterOf(random.CellIn(1024, 400));
      const float radius = random.Pick({0.f, 1.f});
      EXPECT_EQ(world.GetField({.goal = Goal::At(outside), .radius = radius})->Sample(inside),
                FlowSample{SampleState::kUnreachable});
    });
    EXPECT_EQ(world.fields().stats().tiles_solved, 0);
  }
}

TEST(Cases, AUnitFitsExactlyTheGapsAsWideAsItIs) {
  struct Unit {
    float radius;
    int width;
  };
  for (const int gap : {1, 2, 3, 4}) {
    Terrain terrain(13, 40);
    terrain.Fill({6, 0, 1, 40}, kWall);
    terrain.Fill({6, 31, 1, gap}, 1);
    ForEachFrame(terrain, [&](Frame& frame, Metric metric) {
      for (const Unit unit : {Unit{0.5f, 1}, {0.51f, 2}, {1, 2}, {1.2f, 3}, {1.5f, 3}, {2, 4}}) {
        SCOPED_TRACE(testing::Message() << "radius " << unit.radius << ", gap " << gap);
        FlowField field = FieldTo(frame, {10, 25}, metric, unit.radius);
        const Vec2 start = frame.Center({2, 25});
        if (unit.width > gap) {
          EXPECT_EQ(field.Sample(start).state, SampleState::kUnreachable);
        } else {
          EXPECT_TRUE(Follow(field, frame.ground(), start).arrived);
        }
      }
    });
  }
}

TEST(Cases, EachUnitTakesTheNearestGapThatItFits) {
  Terrain terrain(13, 30);
  terrain.Fill({6, 0, 1, 30}, kWall);
  terrain.Fill({6, 3, 1, 1}, 1);
  terrain.Fill({6, 12, 1, 2}, 1);
  terrain.Fill({6, 24, 1, 3}, 1);
  ForEachFrame(terrain, [](Frame& frame, Metric metric) {
    const auto cells = [&](float radius) {
      return FieldTo(frame, {10, 3}, metric, radius).Sample(frame.Center({2, 3})).cost /
             frame.Length(1);
    };
    EXPECT_FLOAT_EQ(cells(0.5f), 8);
    EXPECT_NEAR(cells(1), 23, 3);
    EXPECT_NEAR(cells(1.2f), 49, 3);
  });
}

}  // namespace
}  // namespace flownav::test
