// TracePath and GoalReachedFrom.
#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/frame.h"
#include "tests/support/modelled_world.h"
#include "tests/support/oracles.h"

namespace flownav::test {
namespace {

// A line may run along the edge of the room that there is, so each point is given a little slack.
bool HasRoomNear(const Nodes& nodes, Vec2 point) {
  for (const Vec2 slack : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{1, 1}}) {
    if (!nodes.ReadAt(point + slack * 1e-3f).empty()) return true;
  }
  return false;
}

testing::AssertionResult StaysInTheOpen(const Nodes& nodes, const std::vector<Vec2>& path) {
  for (size_t i = 1; i < path.size(); ++i) {
    const Vec2 leg = path[i] - path[i - 1];
    const int steps = 1 + static_cast<int>(8 * std::hypot(leg.x, leg.y));
    for (int step = 0; step <= steps; ++step) {
      const Vec2 point = path[i - 1] + leg * (static_cast<float>(step) / static_cast<float>(steps));
      if (HasRoomNear(nodes, point)) continue;
      return testing::AssertionFailure() << "the leg from " << path[i - 1] << " to " << path[i]
                                         << " has no room at " << point << ", k " << nodes.k();
    }
  }
  return testing::AssertionSuccess();
}

double PathLength(const std::vector<Vec2>& path) {
  double length = 0;
  for (size_t i = 1; i < path.size(); ++i) {
    length += std::hypot(path[i].x - path[i - 1].x, path[i].y - path[i - 1].y);
  }
  return length;
}

TEST(TracePath, StartsAtThePointStaysInTheOpenAndEndsAtAGoal) {
  ForEachSeed(100, [](Random& random) {
    ModelledWorld model(RandomTerrain(random, 70), {});
    const FieldRequest request = {.goal = model.RandomGoal(random),
                                  .radius = RandomRadius(random, model.grid()),
                                  .metric = kMetrics[random.Int(0, 1)]};
    FlowField field = model.world().GetField(request).value();
    const Nodes nodes(model.world().GetProfile(0), request.radius);
    for (int i = 0; i < 6; ++i) {
      const Vec2 from = model.RandomPoint(random);
      const std::vector<Vec2> path = field.TracePath(from);
      const SampleState state = field.Sample(from).state;
      ASSERT_EQ(!path.empty(), state == SampleState::kMoving || state == SampleState::kArrived);
      ASSERT_EQ(field.GoalReachedFrom(from).has_value(), !path.empty());
      if (path.empty()) continue;
      EXPECT_EQ(path.front(), from);
      EXPECT_TRUE(StaysInTheOpen(nodes, path));
      EXPECT_EQ(field.Sample(path.back()).state, SampleState::kArrived) << path.back();
    }
  });
}

TEST(TracePath, IsOneSegmentOnOpenGroundAndEndsOnTheGoalPoint) {
  ForEachFrame(Terrain(90, 50), [](Frame& frame) {
    const Vec2 goal = frame.Point(80.2, 41.7);
    FlowField field = frame.world().GetField({.goal = Goal::At(goal)}).value();
    for (const Vec2 from : {frame.Point(3.1, 8.8), frame.Point(80.9, 41.1)}) {
      EXPECT_THAT(field.TracePath(from), testing::ElementsAre(from, goal));
    }
  });
}

TEST(TracePath, EndsAtTheCentreOfAStandIn) {
  ForEachFrame(Terrain(8, 8), [](Frame& frame, Metric metric) {
    FlowField field =
        frame.world().GetField({.goal = Goal::At(frame.Point(-3, 20)), .metric = metric}).value();
    const std::vector<Vec2> path = field.TracePath(frame.Center({6, 1}));
    ASSERT_FALSE(path.empty());
    EXPECT_EQ(path.back(), frame.world().grid().CenterOf(frame.CellAt({0, 7})));
  });
}

TEST(TracePath, RoundsAWallOrASwampInAFewPoints) {
  for (const float cost : {kWall, 200.f}) {
    Terrain terrain(100, 60);
    terrain.Fill({48, 0, 4, 50}, cost);
    ForEachFrame(terrain, [](Frame& frame, Metric metric) {
      FlowField field = frame.world()
                            .GetField({.goal = Goal::At(frame.Center({90, 5})), .metric = metric})
                            .value();
      const std::vector<Vec2> path = field.TracePath(frame.Center({10, 5}));
      const double taut = std::hypot(37.5, 44.5) + 4 + std::hypot(38.5, 44.5);
      EXPECT_LE(path.size(), 8);
      EXPECT_GE(PathLength(path), frame.Length(1) * taut);
      EXPECT_LE(PathLength(path),
                frame.Length(1) * taut * (metric == Metric::kOctile ? 1.09 : 1.02));
    });
  }
}

TEST(TracePath, DoesNotSlipThroughASeam) {
  Terrain terrain(12, 12);
  for (int x = 0; x < 10; ++x) terrain.Fill({x, 11 - x, 1, 1}, kWall);
  ForEachFrame(terrain, [](Frame& frame, Metric metric) {
    FlowField field =
        frame.world().GetField({.goal = Goal::At(frame.Center({7, 7})), .metric = metric}).value();
    EXPECT_GT(PathLength(field.TracePath(frame.Center({4, 4}))), frame.Length(12));
  });
}

TEST(GoalReached, IsTheCheapestPartWithItsStartCost) {
  ForEachFrame(Terrain(71, 3), [](Frame& frame, Metric metric) {
    const Goal goal =
        Goal::AnyOf({Goal::At(frame.Center({0, 1})).WithStartCost(frame.Length(21)),
                     Goal::At(frame.Center({70, 1})),
                     Goal::At(frame.Center({60, 1})).WithStartCost(frame.Length(11))});
    FlowField field = frame.world().GetField({.goal = goal, .metric = metric}).value();
    EXPECT_EQ(field.GoalReachedFrom(frame.Center({0, 1})), 0);
    EXPECT_EQ(field.GoalReachedFrom(frame.Center({24, 1})), 0);
    EXPECT_EQ(field.GoalReachedFrom(frame.Center({25, 1})), 1);
    EXPECT_EQ(field.GoalReachedFrom(frame.Center({60, 1})), 1);
  });
}

TEST(GoalReached, IsTheLowerIndexWhenPartsShareACell) {
  NavigationManager world = MakeWorld(Terrain(20, 5));
  const Goal point = Goal::At({2.5f, 2.5f});
  const Goal area = Goal::Within({2.5f, 2.5f}, Rectangle{1, 1});
  const auto reached = [&](const Goal& goal) {
    return world.GetField({.goal = goal})->GoalReachedFrom({18, 1});
  };
  EXPECT_EQ(reached(Goal::AnyOf({point, area})), 0);
  EXPECT_EQ(reached(Goal::AnyOf({area, point})), 0);
  EXPECT_EQ(reached(Goal::AnyOf({point.WithStartCost(1), area, point})), 1);
}

TEST(GoalReached, NamesAPartWhoseOwnFieldCostsTheSame) {
  ForEachSeed(60, [](Random& random) {
    ModelledWorld model(RandomTerrain(random, 70), {});
    std::vector<Goal> depots(random.Int(2, 6));
    for (Goal& depot : depots) {
      depot = Goal::At(model.RandomPoint(random));
      depot = depot.WithStartCost(random.Pick({0.f, 0.f, 4.f, 25.f}));
    }
    const auto field_to = [&](const Goal& goal) {
      return model.world().GetField({.goal = goal, .metric = Metric::kOctile}).value();
    };
    FlowField all = field_to(Goal::AnyOf(depots));
    for (int i = 0; i < 10; ++i) {
      const Vec2 from = model.RandomPoint(random);
      const std::optional<int> part = all.GoalReachedFrom(from);
      if (!part) continue;
      EXPECT_EQ(field_to(depots.at(*part)).Sample(from).cost, all.Sample(from).cost) << from;
    }
  });
}

}  // namespace
}  // namespace flownav::test
