// Units follow waypoints, and hold only small fields.
#include <algorithm>
#include <cmath>
#include <vector>

#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

// Walls from the top and the bottom by turns.
void LaySlalom(Scene& scene, int columns, int rows, int apart) {
  for (int x = apart, i = 0; x + 2 < columns; x += apart, ++i) {
    scene.Block({x, i % 2 == 0 ? 0 : rows / 3, 2, 2 * rows / 3});
  }
}

// Also keeps the most tiles that the world held.
float UntilAllArrive(Scene& scene, const Ids& ids, float limit, size_t& most_tiles) {
  return scene.Until(limit, [&] {
    most_tiles = std::max(most_tiles, scene.world().fields().stats().tiles);
    return scene.All(ids, AgentState::kArrived);
  });
}

TEST(MarchesTest, ALongTripHoldsFewTilesAndIsAsShortAsByTheExactField) {
  // Long enough for every level of sector.
  Scene scene(3300, 510);
  LaySlalom(scene, 3300, 510, 300);
  const AgentId unit = scene.Add({.position = {5.5f, 5.5f}, .speed = 24});
  scene.Move({unit}, {3290.5f, 500.5f});
  size_t tiles = 0;
  const float seconds = UntilAllArrive(scene, {unit}, 300, tiles);
  EXPECT_LT(tiles, 100) << "of 1,664";
  const float exact =
      scene.world().GetField({.goal = scene.At({3290.5f, 500.5f})})->Sample({5.5f, 5.5f}).cost;
  EXPECT_NEAR(seconds * 24, exact, 0.01f * exact);
}

TEST(MarchesTest, AStraightWayNeedsNoSearchAndNoFieldAndIsStraight) {
  Scene scene(4000, 3000);
  scene.Block({1990, 1504, 4, 4});
  const AgentId unit = scene.Add({.position = {4.2f, 3.15f}, .speed = 200});
  scene.Move({unit}, {3984, 2988});
  float off = 0;
  EXPECT_LT(scene.Until(26,
                        [&] {
                          off = std::max(off, std::abs(scene.Position(unit).y -
                                                       0.75f * scene.Position(unit).x));
                          return scene.State(unit) == AgentState::kArrived;
                        }),
            25);
  EXPECT_LT(off, 0.02f);
  EXPECT_EQ(scene.world().fields().stats().tiles_solved, 0);
  EXPECT_LT(scene.world().fields().stats().route_bytes, 1000);
}

TEST(MarchesTest, AVehicleDoesNotBrakeForWaypoints) {
  Scene scene(1200, 64);
  scene.Block({1100, 20, 2, 24});
  const AgentId unit = scene.Add({.position = {5, 32}, .speed = 20, .acceleration = 2});
  scene.Move({unit}, {1190, 32});
  scene.Run(11);
  scene.Until(60, [&] {
    EXPECT_GT(scene.Velocity(unit).x, 19.5f) << scene.Position(unit);
    return scene.Position(unit).x > 900 || testing::Test::HasFailure();
  });
}

TEST(MarchesTest, MembersOnTwoSidesOfAWallEachTakeTheirOwnRoute) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(300, 200, variant);
    scene.Block({0, 100, 260, 1});
    scene.Block({150, 30, 2, 140});
    const Ids units = {scene.Add({.position = {10, 98}, .speed = 12}),
                       scene.Add({.position = {10, 103}, .speed = 12})};
    scene.Move(units, {290, 100});
    EXPECT_WITHIN("seconds", scene.UntilArrived(units, 40), 28);
  });
}

TEST(MarchesTest, AScatteredHordeSharesOneField) {
  Scene scene(400, 400);
  LaySlalom(scene, 400, 400, 130);
  Ids horde;
  for (int i = 0; i < 100; ++i)
    horde.push_back(scene.Add({.position = GridPlace({15, 15}, i, 10, {40, 40})}));
  scene.Move(horde, {200, 200});
  scene.Step();
  for (const AgentId id : horde) EXPECT_NE(scene.Velocity(id), Vec2{});
  // So do those who come later.
  scene.Move({scene.Add({.position = {2, 2}})}, {200, 200});
  scene.Run(2);
  EXPECT_EQ(scene.world().fields().stats().misses, 1);
}

TEST(MarchesTest, FollowersOfTargetsThatAreNearEachOtherShareTheirFields) {
  Scene scene(600, 120);
  LaySlalom(scene, 600, 120, 50);
  for (int i = 0; i < 20; ++i) {
    const AgentId target = scene.Add({.position = {590, 50.f + i}});
    scene.Follow({scene.Add({.position = GridPlace({5, 50}, i, 4, {1, 1})})}, target);
  }
  scene.Run(3);
  EXPECT_LE(scene.world().fields().stats().fields, 3);
}

TEST(MarchesTest, SlowMembersAreLeftAMarchOfTheirOwn) {
  Scene scene(3000, 90);
  LaySlalom(scene, 3000, 90, 100);
  const Ids units = {scene.Add({.position = {5, 5}, .speed = 40}),
                     scene.Add({.position = {5, 8}, .speed = 12})};
  scene.Move(units, {2990, 80});
  size_t tiles = 0;
  EXPECT_LT(UntilAllArrive(scene, units, 300, tiles), 280);
  EXPECT_LT(tiles, 100) << "of 282";
}

TEST(MarchesTest, OneThatMeetsALongQueueOfItsMatesArrivesThere) {
  Scene scene(400, 3);
  scene.Block({0, 0, 400, 1});
  scene.Block({0, 2, 400, 1});
  const Ids queue = scene.Army({.position = {250.5f, 1.5f}, .speed = 8}, 150, 1);
  scene.Move(queue, {399.5f, 1.5f});
  ASSERT_LT(scene.UntilArrived(queue, 30), 30);
  const AgentId late = scene.Add({.position = {5, 1.5f}, .speed = 20});
  scene.Move({late}, {399.5f, 1.5f});
  EXPECT_LT(scene.UntilArrived({late}, 30), 18);
}

}  // namespace
}  // namespace flownav::test
