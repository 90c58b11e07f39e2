// Goals whose shapes are concave, hollow or in several pieces, for units 1 to 4 cells wide.
#include <algorithm>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/oracles.h"
#include "tests/support/outline.h"
#include "tests/support/shapes.h"

namespace flownav::test {
namespace {

float RadiusOfWidth(int cells) { return static_cast<float>(cells) / 2; }

// None of them holds its own origin, nor the middle of its bounds.
std::vector<Shape> AwkwardShapes() {
  const Polygon horseshoe = {
      {{-11, -11}, {11, -11}, {11, 11}, {6, 11}, {6, -6}, {-6, -6}, {-6, 11}, {-11, 11}}};
  Compound ring;
  for (int side = 0; side < 4; ++side) {
    const float angle = static_cast<float>(side) * kQuarter;
    ring.parts.push_back({Rectangle{5, 22}, Rotated({8.5f, 0}, angle), angle});
  }
  return {horseshoe, ring, Compound{{{Circle{4}, {-9, -7}}, {Ellipse{10, 7}, {8, 6}}}},
          Polyline{{{-9.25f, -9.25f}, {9.25f, -9.25f}, {9.25f, 9.25f}, {-9.25f, 9.25f}}, true}};
}

Obstacle AwkwardOrAny(Random& random) {
  Obstacle obstacle = ShapeDice(random, Spacing::kLattice).AnyObstacle({50, 40}, 14);
  if (random.Percent(30)) obstacle.shape = random.Pick(AwkwardShapes());
  return obstacle;
}

NavigationManager RoughWorld(Random& random) {
  Terrain terrain(50, 40);
  for (int i = random.Pick({0, 5, 30}); i > 0; --i) {
    const Cell at = random.CellIn(50, 40);
    terrain.Fill({at.x, at.y, random.Int(1, 4), random.Int(1, 4)}, random.Pick({kWall, 3.f}));
  }
  return MakeWorld(terrain);
}

// The open nodes whose squares hold one of `cells`, or are a step from one that does.
std::vector<Cell> RimNodes(const Nodes& nodes, const std::vector<Cell>& cells) {
  Terrain over(60, 50, kWall);
  const int k = nodes.k();
  for (const Cell cell : cells) {
    over.Fill({cell.x - (k - 1) / 2 + 5, cell.y - (k - 1) / 2 + 5, k, k}, 1);
  }
  const std::vector<Cell> steps = CellsOf({-1, -1, 3, 3});
  std::vector<Cell> rim = nodes.OpenNodes();
  std::erase_if(rim, [&](Cell node) {
    return std::none_of(steps.begin(), steps.end(), [&](Cell step) {
      return over.IsOpen(node + step + Cell{5, 5}) &&
             (nodes.IsOpen(node + Cell{step.x, 0}) || nodes.IsOpen(node + Cell{0, step.y}));
    });
  });
  return rim;
}

// A fresh lazy field, which seeds only outlines, must agree with the reference on all of `cells`.
void ExpectGoalCells(NavigationManager& world, const FieldRequest& request,
                     const std::vector<Cell>& cells) {
  FlowField field = world.GetField(request).value();
  const Nodes nodes(world.GetProfile(0), request.radius);
  std::vector<Cell> arrived = nodes.OpenNodes();
  std::erase_if(arrived, [&](Cell node) {
    return field.Sample(nodes.CenterOf(node)).state != SampleState::kArrived;
  });
  ASSERT_EQ(arrived, cells) << "k " << nodes.k();
  ASSERT_EQ(GoalCellsOf(field), cells) << "k " << nodes.k();
  ASSERT_TRUE(MatchesReference(world, request, field));
}

TEST(ShapedGoals, AnAreaIsTheOpenNodesThatItCovers) {
  ForEachSeed(100, [](Random& random) {
    NavigationManager world = RoughWorld(random);
    const Obstacle area = AwkwardOrAny(random);
    SCOPED_TRACE(AsCode(area));
    const FieldRequest request = {.goal = Goal::Within(area.position, area.shape),
                                  .radius = RadiusOfWidth(random.Int(1, 4))};
    for (int round = 0; round < 2; ++round) {
      const Nodes nodes(world.GetProfile(0), request.radius);
      // For even k, nodes sit half a cell before their cells.
      const float shift = nodes.k() % 2 == 0 ? 0.5f : 0;
      std::vector<Cell> expected =
          Outline(area.shape, area.position + Vec2{shift, shift}).Cells(world.grid().bounds());
      std::erase_if(expected, [&](Cell node) { return !nodes.IsOpen(node); });
      if (expected.empty()) return;
      ExpectGoalCells(world, request, expected);
      ASSERT_OK(world.AddObstacle(AwkwardOrAny(random)));
    }
  });
}

TEST(ShapedGoals, ARimRunsRoundEveryPieceAndInsideEveryHollowAsItsObstacleChanges) {
  ForEachSeed(70, [](Random& random) {
    NavigationManager world = RoughWorld(random);
    const ObstacleId id = world.AddObstacle({}).value();
    const FieldRequest request = {.goal = Goal::RimOf(id),
                                  .radius = RadiusOfWidth(random.Int(1, 4))};
    for (int round = 0; round < 2; ++round) {
      Obstacle target = AwkwardOrAny(random);
      if (random.Percent(30)) target.terrain_cost = 2;
      target.deck = random.Percent(20);
      SCOPED_TRACE(AsCode(target));
      ASSERT_OK(world.UpdateObstacle(id, target));
      const std::vector<Cell> expected = RimNodes(Nodes(world.GetProfile(0), request.radius),
                                                  Outline(target).Cells(world.grid().bounds()));
      if (!expected.empty()) ExpectGoalCells(world, request, expected);
    }
  });
}

TEST(ShapedGoals, APointInsideAnObstacleTakesItsRimAndOneInItsHollowDoesNot) {
  for (const Shape& shape : AwkwardShapes()) {
    for (int k = 1; k <= 4; ++k) {
      SCOPED_TRACE(AsCode(shape));
      NavigationManager world = MakeWorld(Terrain(50, 40));
      const Obstacle keep = {{27, 20}, shape};
      ASSERT_OK(world.AddObstacle(keep));
      const Nodes nodes(world.GetProfile(0), RadiusOfWidth(k));
      const std::vector<Cell> cells = Outline(keep).Cells(world.grid().bounds());
      ExpectGoalCells(world, {Goal::At(world.grid().CenterOf(cells[3])), 0, RadiusOfWidth(k)},
                      RimNodes(nodes, cells));
      ExpectGoalCells(world, {Goal::At(nodes.CenterOf({27, 20})), 0, RadiusOfWidth(k)}, {{27, 20}});
    }
  }
}

TEST(ShapedGoals, StandInsAreNearTheShapeAndNotItsOwnersPosition) {
  NavigationManager world = MakeWorld(Terrain(40, 40));
  ASSERT_OK(world.GetProfile(0).BlockRect({25, 15, 10, 10}));
  const Polygon wedge = {{{30, 17}, {31, 17}, {31, 18}}};
  const Obstacle tree = {.position = {5, 5}, .shape = Circle{1}, .offset = {25.5f, 12.5f}};
  for (const Goal& goal : {Goal::Within({}, wedge), Goal::RimOf(*world.AddObstacle({{}, wedge})),
                           Goal::RimOf(*world.AddObstacle(tree))}) {
    EXPECT_THAT(GoalCellsOf(*world.GetField({.goal = goal})), testing::ElementsAre(Cell{30, 14}));
  }
}

TEST(ShapedGoals, ABadShapeIsRefused) {
  NavigationManager world = MakeWorld(Terrain(8, 8));
  EXPECT_TRUE(IsInvalid(world.GetField({.goal = Goal::Within({3, 3}, Polygon{})}), "polygon"));
  EXPECT_TRUE(IsInvalid(world.GetField({.goal = Goal::Within({3, 3}, Compound{{{Circle{kNan}}}})}),
                        "radius"));
}

TEST(ShapedGoals, ShapesThatDifferInOnePointDoNotShareAField) {
  NavigationManager world = MakeWorld(Terrain(20, 20));
  const auto field_to = [&](float tip) {
    const Compound wedge = {{{Polygon{{{0, 0}, {3, 0}, {0, tip}}}}}};
    return world.GetField({.goal = Goal::Within({3, 3}, wedge)}).value();
  };
  EXPECT_TRUE(field_to(5) == field_to(5));
  EXPECT_FALSE(field_to(5) == field_to(9));
}

// Sends `count` agents of width `k` from `start`, and returns where they come to rest.
std::vector<Vec2> March(NavigationManager& world, const Goal& goal, Vec2 start, int count, int k,
                        const OrderOptions& how = {}) {
  std::vector<AgentId> ids;
  for (int i = 0; i < count; ++i) {
    const Vec2 place = start + Vec2{0, static_cast<float>(i * k)};
    ids.push_back(*world.agents().Add({.position = place, .radius = RadiusOfWidth(k) - 0.1f}));
  }
  EXPECT_OK(world.agents().Move(ids, goal, how));
  EXPECT_OK(world.Step(40));
  AgentArrays arrays;
  EXPECT_OK(world.agents().ReadAll(arrays));
  EXPECT_EQ(std::count(arrays.states.begin(), arrays.states.end(), AgentState::kArrived), count);
  return arrays.positions;
}

TEST(ShapedGoals, AgentsEndInsideAnAreaAndNotInItsHollow) {
  for (const Shape& shape : AwkwardShapes()) {
    for (int k = 1; k <= 4; ++k) {
      for (const Vec2 start : {Vec2{3, 18}, Vec2{30, 24}}) {
        for (const int count : {1, k <= 2 ? 8 : 2}) {
          SCOPED_TRACE(testing::Message() << count << " of width " << k << " from " << start
                                          << " to " << AsCode(shape));
          NavigationManager world = MakeWorld(Terrain(56, 48));
          const Outline area(shape, {30, 24});
          for (const Vec2 end : March(world, Goal::Within({30, 24}, shape), start, count, k)) {
            // A goal cell reaches at most its diagonal from the shape, and a mate may push a
            // little.
            EXPECT_LT(area.DistanceTo(end), count == 1 ? 1.42 : 1.42 + RadiusOfWidth(k)) << end;
          }
        }
      }
    }
  }
}

TEST(ShapedGoals, AgentsStopAtTheNearestWallOfAnObstacleOrWithinRangeOfIt) {
  for (const Shape& shape : AwkwardShapes()) {
    for (int k = 1; k <= 4; ++k) {
      for (const Vec2 start : {Vec2{3, 18}, Vec2{30, 24}}) {
        for (const OrderOptions how : {OrderOptions{}, OrderOptions{.range = 2}}) {
          SCOPED_TRACE(testing::Message() << "width " << k << " from " << start << ", range "
                                          << how.range.value_or(0) << " to " << AsCode(shape));
          NavigationManager world = MakeWorld(Terrain(56, 48));
          const Goal goal = Goal::RimOf(world.AddObstacle({{30, 24}, shape}).value());
          const Outline keep(shape, {30, 24});
          const Vec2 end = March(world, goal, start, 1, k, how)[0];
          if (how.range) {  // It is measured to cells, which reach past the shape.
            EXPECT_NEAR(keep.DistanceTo(end) - RadiusOfWidth(k), 2.5, 1) << end;
          } else {
            EXPECT_EQ(world.GetField({goal, 0, RadiusOfWidth(k)})->Sample(end).state,
                      SampleState::kArrived);
          }
          EXPECT_LT(Apart(start, end), keep.DistanceTo(start) + 1) << end;
        }
      }
    }
  }
}

}  // namespace
}  // namespace flownav::test
