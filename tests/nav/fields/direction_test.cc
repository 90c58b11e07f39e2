// What a sample says, and where following it leads.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/frame.h"
#include "tests/support/modelled_world.h"
#include "tests/support/oracles.h"

namespace flownav::test {
namespace {

struct RandomOrder {
  RandomOrder(Random& random, int max_side)
      : terrain(RandomTerrain(random, max_side)),
        model(terrain, RandomScale(random)),
        request{.goal = model.RandomGoal(random),
                .radius = RandomRadius(random, model.grid()),
                .metric = kMetrics[random.Int(0, 1)]},
        field(model.world().GetField(request).value()) {}

  GridProfile& ground() { return model.world().GetProfile(0); }

  Terrain terrain;
  ModelledWorld model;
  FieldRequest request;
  FlowField field;
};

// The sample that `node` should give, but for the direction.
FlowSample SampleOfNode(const RandomOrder& order, const std::vector<float>& distances,
                        const std::vector<GoalCell>& goals, Cell node) {
  const float distance = distances[order.terrain.Index(node)];
  if (distance == kInfinity) return {SampleState::kUnreachable};
  const bool ends = std::find(goals.begin(), goals.end(), GoalCell{node, distance}) != goals.end();
  return {ends ? SampleState::kArrived : SampleState::kMoving,
          {},
          CostOf(distance, order.model.grid())};
}

TEST(Samples, GiveTheStateAndCostOfTheNodeThatTheyRead) {
  ForEachSeed(100, [](Random& random) {
    RandomOrder order(random, 100);
    const Nodes nodes(order.ground(), order.request.radius);
    const std::vector<GoalCell> goals = order.field.ReadGoalCells();
    const std::vector<float> distances =
        ReferenceFor(order.model.world(), order.request, order.field);
    for (int i = 0; i < 60; ++i) {
      const Vec2 point = order.model.RandomPoint(random);
      FlowSample sample = order.field.Sample(point);
      std::vector<FlowSample> allowed;
      for (const Cell node : nodes.ReadAt(point)) {
        allowed.push_back(SampleOfNode(order, distances, goals, node));
      }
      if (allowed.empty()) {
        allowed = {
            {order.model.grid().CellAt(point) ? SampleState::kBlocked : SampleState::kOutside}};
      }
      if (sample.state == SampleState::kMoving || sample.state == SampleState::kBlocked) {
        sample.direction = {};
      }
      ASSERT_THAT(allowed, testing::Contains(sample)) << "at " << point << ", k " << nodes.k();
    }
  });
}

TEST(Samples, OffTheGridOrNotFiniteAreOutside) {
  NavigationManager world = MakeWorld(Terrain(8, 8));
  FlowField field = world.GetField({.goal = Goal::At({1, 1})}).value();
  for (const Vec2 point : {Vec2{-0.001f, 1}, Vec2{8, 1}, Vec2{1, 8}, Vec2{kHuge, -kHuge},
                           Vec2{kNan, 1}, Vec2{1, kInfinity}}) {
    EXPECT_EQ(field.Sample(point), FlowSample{SampleState::kOutside}) << point;
    EXPECT_EQ(field.Pin({point}).Sample(point), FlowSample{SampleState::kOutside});
    EXPECT_TRUE(field.Prefetch({point}, 0));
    EXPECT_THAT(field.TracePath(point), testing::IsEmpty());
    EXPECT_EQ(field.GoalReachedFrom(point), std::nullopt);
  }
}

TEST(Directions, AlwaysEndAtTheGoalAndCrossNoWallOrSeam) {
  int walks = 0;
  ForEachSeed(200, [&](Random& random) {
    RandomOrder order(random, 80);
    for (int i = 0; i < 25; ++i) {
      const Vec2 from = order.model.RandomPoint(random);
      if (order.field.Sample(from).state != SampleState::kMoving) continue;
      const float stride = random.Pick({0.11f, 0.25f, 0.45f});
      ASSERT_TRUE(Follow(order.field, order.ground(), from, stride).arrived)
          << "stride " << stride << ", radius " << order.request.radius << ", cell size "
          << order.model.grid().cell_size << ", metric " << static_cast<int>(order.request.metric);
      ++walks;
    }
  });
  EXPECT_GT(walks, 0);
}

TEST(Directions, OfAnOctileFieldAreStepsOfAShortestRoute) {
  ForEachSeed(30, [](Random& random) {
    Terrain terrain = RandomTerrain(random, 60);
    for (float& cost : terrain.costs) cost = cost == kWall ? kWall : std::min(cost, 9.f);
    NavigationManager world = MakeWorld(terrain);
    const Vec2 goal = world.grid().CenterOf(random.CellIn(terrain.columns, terrain.rows));
    FlowField field = world.GetField({.goal = Goal::At(goal), .metric = Metric::kOctile}).value();
    const std::vector<float> distances = field.ReadDistances();
    for (const Cell cell : CellsOf(world.grid().bounds())) {
      const FlowSample sample = field.Sample(world.grid().CenterOf(cell));
      if (sample.state != SampleState::kMoving) continue;
      const Cell step = {static_cast<int>(std::lround(sample.direction.x)),
                         static_cast<int>(std::lround(sample.direction.y))};
      const float length = step.x != 0 && step.y != 0 ? 1.41421356f : 1;
      const float weight = std::max(1.f, std::nearbyint(408 * terrain.costs[terrain.Index(cell)]));
      ASSERT_TRUE(terrain.IsOpen(cell + step)) << cell;
      ASSERT_NEAR(sample.direction.x * length, step.x, 1e-6) << cell;
      ASSERT_EQ(distances[terrain.Index(cell)],
                distances[terrain.Index(cell + step)] + std::nearbyint(weight * length))
          << cell;
    }
  });
}

// Close to an axis the update gives no sideways pull, so a walk bends most at about 5 degrees.
TEST(Directions, OfAnAnyAngleFieldAreStraightAtEveryBearing) {
  NavigationManager world = MakeWorld(Terrain(256, 256));
  const Vec2 goal = {128.5f, 128.5f};
  FlowField field = world.GetField({.goal = Goal::At(goal)}).value();
  double total = 0;
  for (int degrees = 0; degrees < 360; degrees += 5) {
    const double angle = degrees * std::numbers::pi / 180;
    const Vec2 from =
        PointAt(world.grid(), 128.5 + 100 * std::cos(angle), 128.5 + 100 * std::sin(angle));
    const Walk walk = Follow(field, world.GetProfile(0), from);
    ASSERT_TRUE(walk.arrived);
    const double rest = std::hypot(walk.end.x - goal.x, walk.end.y - goal.y);
    EXPECT_LE(walk.length + rest, degrees % 10 == 0 ? 100.5 : 100.6) << degrees << " degrees";
    total += walk.length + rest;
  }
  EXPECT_LE(total / 72, 100.5);
}

TEST(Directions, InsideAWallLeadOutByTheNearestSide) {
  Terrain terrain(90, 60);
  terrain.Fill({5, 5, 80, 50}, kWall);
  ForEachFrame(terrain, [](Frame& frame, Metric metric) {
    FlowField field = frame.world()
                          .GetField({.goal = Goal::At(frame.Center({89, 59})), .metric = metric})
                          .value();
    const Cell spots_and_exits[][2] = {
        {{5, 30}, {4, 30}}, {{45, 27}, {45, 4}}, {{70, 31}, {85, 31}}};
    for (const auto& [spot, exit] : spots_and_exits) {
      const FlowSample sample = field.Sample(frame.Center(spot));
      const Vec2 out = frame.Center(exit) - frame.Center(spot);
      EXPECT_EQ(sample.state, SampleState::kBlocked);
      EXPECT_NEAR(sample.direction.x, out.x / std::hypot(out.x, out.y), 1e-4) << spot;
      EXPECT_NEAR(sample.direction.y, out.y / std::hypot(out.x, out.y), 1e-4) << spot;
    }
  });
}

TEST(Directions, FromAnyPlaceWithoutRoomLeadToANearestOneWithIt) {
  ForEachSeed(60, [](Random& random) {
    NavigationManager world = MakeWorld(RandomTerrain(random, 70));
    const GridGeometry& grid = world.grid();
    const float radius = RandomRadius(random, grid);
    const Nodes nodes(world.GetProfile(0), radius);
    FlowField field = world.GetField({.goal = Goal::At({0, 0}), .radius = radius}).value();
    for (int i = 0; i < 20; ++i) {
      const Vec2 point = grid.CenterOf(random.CellIn(grid.columns, grid.rows));
      if (!nodes.ReadAt(point).empty()) continue;
      const FlowSample sample = field.Sample(point);
      const std::vector<Cell> exits = nodes.Nearest(point);
      const auto leads_to = [&](Cell exit) {
        const Vec2 out = nodes.CenterOf(exit) - point;
        const Vec2 error = out * (1 / std::hypot(out.x, out.y)) - sample.direction;
        return std::hypot(error.x, error.y) < 1e-4;
      };
      EXPECT_TRUE(exits.empty() ? sample.direction == Vec2{}
                                : std::any_of(exits.begin(), exits.end(), leads_to))
          << "at " << point << ", k " << nodes.k() << ": " << sample;
    }
  });
}

}  // namespace
}  // namespace flownav::test
