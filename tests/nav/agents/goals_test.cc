// Orders to each kind of goal, with and without a range.
#include <algorithm>
#include <cmath>
#include <vector>

#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

float DistanceTo(CellRect rect, Vec2 point) {
  return Norm(point - Vec2{std::clamp<float>(point.x, rect.x, rect.x + rect.columns),
                           std::clamp<float>(point.y, rect.y, rect.y + rect.rows)});
}

TEST(Destinations, AnAreaIsEnteredByItsNearSideAndFilled) {
  ForEachVariant([](const Variant& variant) {
    for (const int rows : {1, 6}) {
      Scene scene(56, 40, variant);
      const Ids army = scene.Army({.position = {4.5f, 15.5f}}, rows * rows, rows);
      scene.Move(army, Goal::Within(scene.Point({40, 20}), scene.Box(15.9f, 19.9f)));
      EXPECT_WITHIN("arrive s", scene.UntilArrived(army, 60), rows == 1 ? 10 : 20);
      EXPECT_WITHIN("still s", scene.UntilStill(20), 5);
      EXPECT_WITHIN("outside by", 32 - scene.Low(army).x, rows == 1 ? 0 : 0.8);
      EXPECT_LT(scene.High(army).x, rows == 1 ? 33.5 : 44);
    }
  });
}

TEST(Destinations, EachStopsOnItsOwnSideOfABuilding) {
  ForEachVariant([](const Variant& variant) {
    for (const bool by_point : {false, true}) {
      constexpr CellRect kHall = {18, 17, 4, 6};
      Scene scene(40, 40, variant);
      const ObstacleId hall = scene.Build(kHall);
      Ids ids;
      for (const Vec2 start : {Vec2{3, 20}, Vec2{37, 20}, Vec2{20, 3}, Vec2{20, 37}}) {
        ids.push_back(scene.Add({.position = start}));
      }
      const std::vector<Vec2> starts = scene.Positions(ids);
      scene.Move(ids, by_point ? scene.At({18.5f, 17.5f}) : Goal::RimOf(hall));
      EXPECT_WITHIN("arrive s", scene.UntilArrived(ids, 30), 5.5);
      for (int i = 0; i < 4; ++i) {
        EXPECT_LE(DistanceTo(kHall, scene.Position(ids[i])), 1) << i;
        EXPECT_LT(Norm(scene.Position(ids[i]) - starts[i]), 15.5) << i;
      }
    }
  });
}

TEST(Destinations, ARetreatEndsOnceFarEnough) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(64, 64, variant);
    const Ids army = scene.Army({.position = {30, 30}}, 25, 5);
    scene.Move(army, Goal::AwayFrom(scene.Point({32.2f, 32.3f}), scene.Length(15)));
    EXPECT_WITHIN("arrive s", scene.UntilArrived(army, 30), 10);
    for (const Vec2 at : scene.Positions(army)) {
      EXPECT_NEAR(Norm(at - Vec2{32.2f, 32.3f}), 16.5, 2.3);
    }
  });
}

TEST(Destinations, EachGoesToTheCheapestOfSeveralAndPacksThere) {
  ForEachVariant([](const Variant& variant) {
    for (const float toll : {0.f, 50.f}) {
      Scene scene(64, 24, variant);
      const Ids west = scene.Army({.position = {18, 10}}, 20, 5);
      const Ids east = scene.Army({.position = {42, 10}}, 20, 5);
      const Goal goal =
          Goal::AnyOf({scene.At({8, 12}).WithStartCost(scene.Length(toll)), scene.At({56, 12})});
      scene.Move(west, goal);
      scene.Move(east, goal);
      EXPECT_LT(scene.UntilArrived(west, 30) + scene.UntilArrived(east, 30), kInfinity);
      EXPECT_WITHIN("still s", scene.UntilStill(30), 5);
      // Two waves leave a blob less round than one does: 2 r sqrt(n), not 1.8.
      EXPECT_WITHIN("from its goal", scene.Farthest(west, {toll > 0 ? 56.f : 8.f, 12}), 5.06);
      EXPECT_WITHIN("from its goal", scene.Farthest(east, {56, 12}), 5.06);
    }
  });
}

TEST(Destinations, APointOffTheMapOrInAWallHasAStandIn) {
  Scene scene(16, 16);
  scene.Block({10, 0, 6, 16});
  const AgentId id = scene.Add({.position = {5, 5}});
  scene.Move({id}, {-3, 40});
  EXPECT_LT(scene.UntilArrived({id}, 10), kInfinity);
  EXPECT_EQ(scene.world().grid().CellAt(scene.Position(id)), (Cell{0, 15}));
  scene.Move({id}, {14.5f, 2.5f});
  EXPECT_LT(scene.UntilArrived({id}, 10), kInfinity);
  EXPECT_EQ(scene.world().grid().CellAt(scene.Position(id)), (Cell{9, 2}));
}

TEST(Destinations, AMarchFollowsAnObstacleThatMoves) {
  Scene scene(48, 48);
  const ObstacleId cart = scene.Build({40, 4, 2, 2});
  const AgentId id = scene.Add({.position = {4, 4}});
  scene.Move({id}, Goal::RimOf(cart));
  scene.Run(3);
  ASSERT_OK(scene.world().UpdateObstacle(cart, scene.Building({12, 40, 2, 2})));
  EXPECT_LT(scene.UntilArrived({id}, 14), kInfinity);
  EXPECT_LT(DistanceTo({12, 40, 2, 2}, scene.Position(id)), 1.5);
}

TEST(Destinations, OnlyThoseWhoArePennedInFindItUnreachable) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(48, 32, variant);
    scene.Block({4, 4, 10, 10});
    scene.Open({5, 5, 8, 8});
    const AgentId penned = scene.Add({.position = {6, 6}});
    const AgentId loose = scene.Add({.position = {6, 20}});
    scene.Move({penned, loose}, {40.5f, 9.5f});
    EXPECT_LT(scene.UntilArrived({loose}, 15), kInfinity);
    EXPECT_EQ(scene.State(penned), AgentState::kUnreachable);
    EXPECT_LT(Norm(scene.Position(penned) - Vec2{12.5f, 9.5f}), 0.75);
    // More room, but still no way out.
    scene.Block({13, 8, 10, 3});
    scene.Open({13, 9, 9, 1});
    scene.Run(5);
    EXPECT_EQ(scene.State(penned), AgentState::kUnreachable);
    EXPECT_LT(Norm(scene.Position(penned) - Vec2{21.5f, 9.5f}), 0.75);
  });
}

TEST(Ranges, RoundAPointAreMeasuredFromTheAgentsEdge) {
  ForEachVariant([](const Variant& variant) {
    for (const float range : {0.f, 0.3f, 6.f}) {
      const float radius = 0.8f + 0.5f * variant.size;
      Scene scene(40, 24, variant);
      const AgentId id = scene.Add({.position = {4, 5}, .radius = radius});
      scene.Move({id}, {30.2f, 14.7f}, {.range = range});
      EXPECT_LT(scene.UntilArrived({id}, 15), kInfinity);
      const float gap = Norm(scene.Position(id) - Vec2{30.2f, 14.7f}) - radius;
      EXPECT_LE(gap, range + 1e-3);
      EXPECT_GE(gap, range - 0.5);
    }
  });
}

TEST(Ranges, OneAlreadyInRangeArrivesWhereItStands) {
  Scene scene(24, 24);
  const AgentId id = scene.Add({.position = {4, 5}});
  scene.Move({id}, {8, 5}, {.range = 5});
  EXPECT_LT(scene.UntilArrived({id}, 0.1f), kInfinity);
  EXPECT_EQ(scene.Position(id), (Vec2{4, 5}));
}

TEST(Ranges, ReachAcrossAWallThatCannotBeCrossed) {
  Scene scene(40, 24);
  scene.Block({20, 0, 2, 24});
  const AgentId archer = scene.Add({.position = {4, 5}});
  const AgentId pikeman = scene.Add({.position = {4, 20}});
  scene.Move({archer}, {25, 12}, {.range = 7});
  scene.Move({pikeman}, {25, 12}, {.range = 2});
  scene.Run(12);
  EXPECT_EQ(scene.State(archer), AgentState::kArrived);
  EXPECT_EQ(scene.State(pikeman), AgentState::kUnreachable);
}

TEST(Ranges, MeleeUnitsSurroundABuildingAndStandFirm) {
  ForEachVariant([](const Variant& variant) {
    const CellRect hall = {24, 14, 4 + variant.size, 4 + variant.size};
    Scene scene(44, 32, variant);
    // Their discs take two thirds of the way round it.
    const Ids army = scene.Army({.position = {6, 14}}, 16 + 3 * variant.size, 4);
    scene.Move(army, Goal::RimOf(scene.Build(hall)), {.range = 0.2f});
    ASSERT_LT(scene.Until(20, [&] { return scene.Count(army, AgentState::kArrived) > 0; }), 20);
    const AgentId first = scene.events().front().agent;
    const Vec2 post = scene.Position(first);
    EXPECT_WITHIN("arrive s", scene.UntilArrived(army, 90), 30);
    EXPECT_EQ(scene.Position(first), post);
    for (const Vec2 at : scene.Positions(army)) EXPECT_LE(DistanceTo(hall, at) - 0.4f, 0.201f);
    EXPECT_GT(scene.High(army).x, hall.x + hall.columns - 1);
    EXPECT_WITHIN("overlap at rest %", scene.WorstOverlap(), 20);
  });
}

TEST(Ranges, ThoseWithNoRoomInRangeWaitAndTakeFreedPlaces) {
  ForEachVariant([](const Variant& variant) {
    const Vec2 goal = {26.3f, 16.4f};
    Scene scene(40, 32, variant);
    Ids army = scene.Army({.position = {8, 13}}, 30, 6);
    scene.Move(army, goal, {.range = 0.7f});
    for (int round = 0; round < 2; ++round) {
      scene.Run(15);
      const int before = std::ssize(army);
      std::erase_if(army, [&](AgentId id) {
        if (scene.State(id) != AgentState::kArrived) return false;
        EXPECT_LE(Norm(scene.Position(id) - goal) - 0.4f, 0.701f);
        return scene.agents().Remove(id).ok();
      });
      EXPECT_THAT(before - std::ssize(army), testing::AllOf(testing::Ge(4), testing::Le(12)));
    }
  });
}

TEST(Ranges, ThoseInRangeSetOffAgainWhenTheObstacleMoves) {
  Scene scene(48, 24);
  const ObstacleId cart = scene.Build({14, 10, 2, 2});
  const AgentId id = scene.Add({.position = {4, 11}});
  scene.Move({id}, Goal::RimOf(cart), {.range = 3});
  ASSERT_LT(scene.UntilArrived({id}, 5), kInfinity);
  scene.Run(5);
  EXPECT_NEAR(scene.Position(id).x, 10.8, 0.21);
  ASSERT_OK(scene.world().UpdateObstacle(cart, scene.Building({34, 10, 2, 2})));
  scene.Run(8);
  EXPECT_EQ(scene.State(id), AgentState::kArrived);
  EXPECT_NEAR(scene.Position(id).x, 30.8, 0.25);
}

}  // namespace
}  // namespace flownav::test
