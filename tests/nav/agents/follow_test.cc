// Following an agent that moves.
#include <algorithm>
#include <cmath>
#include <vector>

#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

TEST(Following, GoesStraightAndMakesNoFieldWhenTheWayIsClear) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(96, 64, variant);
    const AgentId target = scene.Add({.position = {85.3f, 41.7f}});
    const AgentId id = scene.Add({.position = {5.3f, 11.7f}});
    scene.Follow({id}, target);
    float aside = 0;
    const float time = scene.Until(40, [&] {
      const Vec2 walked = scene.Position(id) - Vec2{5.3f, 11.7f};
      aside = std::max(aside, std::abs(Cross(walked, {80, 30})) / Norm({80, 30}));
      return scene.State(id) == AgentState::kArrived;
    });
    EXPECT_WITHIN("arrive s", time, Norm({80, 30}) / 3);
    EXPECT_WITHIN("off the line", aside, 0.05);
    EXPECT_NEAR(Norm(scene.Position(id) - scene.Position(target)), 1.2, 0.45);
    EXPECT_EQ(scene.world().fields().stats().misses, 0);
  });
}

TEST(Following, RoundWallsSharesAFewCoarseFields) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(96, 96, variant);
    scene.Block({40, 8, 2, 88});
    const AgentId target = scene.Add({.position = {80, 10}, .speed = 4});
    const Ids pack = scene.Army({.position = {6, 80}}, 20, 5);
    scene.Move({target}, {80, 90});
    scene.Follow(pack, target);
    ASSERT_LT(scene.UntilArrived({target}, 25), kInfinity);
    EXPECT_WITHIN("fields for 80 cells", scene.world().fields().stats().misses, 16);
    EXPECT_WITHIN("arrive s", scene.UntilArrived(pack, 150), 55);
    EXPECT_WITHIN("from the target", scene.Farthest(pack, scene.Position(target)), 5);
    EXPECT_WITHIN("still s", scene.UntilStill(30), 5);
  });
}

// The middle of a coarse goal may lie on the wrong side of a wall.
TEST(Following, FindsATargetJustBehindAThinWall) {
  ForEachVariant([](const Variant& variant) {
    for (int wall = 16; wall < 24; ++wall) {
      Scene scene(40, 32, variant);
      scene.Block({wall, 0, 1, 26});
      const AgentId target = scene.Add({.position = {wall + 1.5f, 5.5f}});
      const AgentId id = scene.Add({.position = {wall - 8.f, 5.5f}});
      scene.Follow({id}, target);
      EXPECT_WITHIN("arrive s", scene.UntilArrived({id}, 60), 18) << wall;
      EXPECT_GT(scene.Position(id).x, wall) << wall;
    }
  });
}

TEST(Following, SetsOffAgainWheneverTheTargetMovesAway) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(48, 48, variant);
    const AgentId target = scene.Add({.position = {14, 8}});
    const Ids pack = scene.Army({.position = {4, 6}}, 6 + 5 * variant.size, 3);
    scene.Follow(pack, target);
    for (const Vec2 stop : {Vec2{40, 8}, Vec2{40, 40}, Vec2{30, 20}}) {
      scene.Move({target}, stop);
      EXPECT_WITHIN("target arrives s", scene.UntilArrived({target}, 60), 16);
      EXPECT_WITHIN("still s", scene.UntilStill(30), 8);
      EXPECT_TRUE(scene.All(pack, AgentState::kArrived));
      EXPECT_WITHIN("from the target", scene.Farthest(pack, scene.Position(target)), 4);
      EXPECT_WITHIN("target pushed", Norm(scene.Position(target) - stop), 1);
    }
  });
}

TEST(Following, CatchesASlowerTarget) {
  Scene scene(96, 48);
  const AgentId prey = scene.Add({.position = {20, 30}, .speed = 2, .team = 1});
  const AgentId hunter = scene.Add({.position = {4, 10}, .speed = 4});
  scene.Move({prey}, {90, 30});
  scene.Follow({hunter}, prey, {.range = 0.1f});
  EXPECT_WITHIN("arrive s", scene.UntilArrived({hunter}, 40), 13);
  EXPECT_LE(Norm(scene.Position(hunter) - scene.Position(prey)), 0.9 + 2 * kTick);
}

TEST(Following, WithARangeSpreadsRoundTheTargetEdgeToEdge) {
  ForEachVariant([](const Variant& variant) {
    const float radius = 1.5f + 0.5f * variant.size;
    Scene scene(44, 32, variant);
    const AgentId target = scene.Add({.position = {28, 16}, .radius = radius, .team = 1});
    // Their discs take two thirds of the way round it.
    const Ids pack = scene.Army({.position = {6, 14}}, 11 + 3 * variant.size, 4);
    scene.Follow(pack, target, {.range = 0.2f});
    EXPECT_WITHIN("arrive s", scene.UntilArrived(pack, 90), 25);
    EXPECT_LE(scene.Farthest(pack, {28, 16}), radius + 0.601);
    EXPECT_GT(scene.High(pack).x, 28);
    EXPECT_WITHIN("overlap at rest %", scene.WorstOverlap(), 20);
    EXPECT_TRUE(scene.EachHad(pack, AgentEventType::kArrived, 1));
  });
}

TEST(Following, EndsOnArrivalWhenAnOrderIsQueuedBehindIt) {
  for (const bool queue_first : {true, false}) {
    Scene scene(32, 32);
    const AgentId target = scene.Add({.position = {20, 4}});
    const AgentId id = scene.Add({.position = {4, 4}});
    scene.Follow({id}, target);
    if (queue_first) scene.Move({id}, {4, 20}, {.queue = true});
    EXPECT_LT(scene.Until(8, [&] { return scene.Position(id).x > 18; }), kInfinity);
    scene.Run(2);
    if (!queue_first) scene.Move({id}, {4, 20}, {.queue = true});
    scene.Run(10);
    EXPECT_LT(Norm(scene.Position(id) - Vec2{4, 20}), 0.01);
    EXPECT_EQ(scene.CountEvents(AgentEventType::kArrived, id), queue_first ? 1 : 2);
  }
}

TEST(Following, WaitsAtAWallUntilTheTargetComesOut) {
  Scene scene(40, 24);
  scene.Block({20, 0, 2, 24});
  const AgentId target = scene.Add({.position = {30, 12}});
  const AgentId id = scene.Add({.position = {4, 4}});
  scene.Follow({id}, target);
  scene.Run(12);
  EXPECT_EQ(scene.State(id), AgentState::kUnreachable);
  EXPECT_GT(scene.Position(id).x, 19);
  ASSERT_OK(scene.agents().Teleport(target, {5, 20}));
  EXPECT_LT(scene.UntilArrived({id}, 10), kInfinity);
  EXPECT_EQ(scene.CountEvents(AgentEventType::kUnreachable, id), 1);
}

TEST(Following, ARingOfFollowersClosesAndComesToRest) {
  for (const int count : {2, 5}) {
    Scene scene(40, 40);
    Ids ring;
    for (int i = 0; i < count; ++i) {
      ring.push_back(scene.Add({.position = Vec2{20, 20} + Bearing(2 * kPi * i / count) * 12}));
    }
    for (int i = 0; i < count; ++i) scene.Follow({ring[i]}, ring[(i + 1) % count]);
    EXPECT_WITHIN("still s", scene.UntilStill(60), 15);
    EXPECT_TRUE(scene.All(ring, AgentState::kArrived));
  }
}

TEST(Following, AnEvenChaseOrDearGroundIsNotBeingStuck) {
  for (const float cost : {1.f, 50.f}) {
    Scene scene(96, 8);
    scene.SetCost({0, 0, 96, 8}, cost);
    const AgentId prey = scene.Add({.position = {14, 4}});
    const AgentId hunter = scene.Add({.position = {4, 4}});
    if (cost == 1) scene.Move({prey}, {94, 4});
    scene.Follow({hunter}, prey);
    scene.Run(20);
    EXPECT_EQ(scene.State(hunter), AgentState::kMoving);
    EXPECT_EQ(scene.CountEvents(AgentEventType::kStuck, hunter), 0);
  }
}

TEST(Following, GoesRoundASwampThatLiesOnTheStraightWay) {
  Scene scene(32, 16);
  scene.SetCost({12, 6, 2, 4}, 1000);
  const AgentId target = scene.Add({.position = {20, 8}});
  const AgentId id = scene.Add({.position = {4, 8}});
  scene.Follow({id}, target);
  EXPECT_WITHIN("arrive s", scene.UntilArrived({id}, 30), 7);
}

}  // namespace
}  // namespace flownav::test
