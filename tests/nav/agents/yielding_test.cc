// Who gives way to whom: priorities, teams and holders.
#include <algorithm>
#include <cmath>
#include <vector>

#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

enum class Stance { kIdle, kArrived, kHolding };

// A mover meets `stander` in a corridor too narrow to pass in. Returns how far that pushed it.
float Shove(const Variant& variant, AgentOptions mover, AgentOptions stander, Stance stance) {
  Scene scene(24, 9, variant);
  scene.Block({6, 0, 8, 4});
  scene.Block({6, 5, 8, 4});
  mover.position = {2.5f, 4.5f};
  stander.position = {11.5f, 4.5f};
  const AgentId walker = scene.Add(mover);
  const AgentId other = scene.Add(stander);
  if (stance == Stance::kHolding) {
    EXPECT_OK(scene.agents().Hold({other}));
  }
  if (stance == Stance::kArrived) scene.Move({other}, stander.position);
  scene.Run(3);
  const Vec2 post = scene.Position(other);
  scene.Move({walker}, {21.5f, 4.5f});
  float pushed = 0;
  scene.Until(15, [&] {
    pushed = std::max(pushed, Norm(scene.Position(other) - post));
    return false;
  });
  EXPECT_WITHIN("from its place", Norm(scene.Position(other) - post), 0.1);
  EXPECT_EQ(scene.State(walker), pushed > 0 ? AgentState::kArrived : AgentState::kStuck);
  EXPECT_WITHIN("overlap %", scene.WorstOverlap(), 10);
  return pushed;
}

TEST(Yielding, AFriendAtRestGivesWayToEqualOrHigherPriority) {
  ForEachVariant([](const Variant& variant) {
    for (const Stance stance : {Stance::kIdle, Stance::kArrived}) {
      EXPECT_GT(Shove(variant, {.priority = 5, .team = 2}, {.priority = 5, .team = 2}, stance), 2);
      EXPECT_GT(Shove(variant, {.priority = 255}, {.priority = 254}, stance), 2);
      EXPECT_EQ(Shove(variant, {.priority = 4}, {.priority = 5}, stance), 0);
    }
  });
}

TEST(Yielding, AnEnemyAtRestNeverGivesWay) {
  ForEachVariant([](const Variant& variant) {
    for (const Stance stance : {Stance::kIdle, Stance::kArrived}) {
      EXPECT_EQ(Shove(variant, {.priority = 255}, {.team = 1}, stance), 0);
    }
  });
}

TEST(Yielding, AHolderGivesWayToNobody) {
  ForEachVariant([](const Variant& variant) {
    EXPECT_EQ(Shove(variant, {.priority = 255}, {}, Stance::kHolding), 0);
  });
}

TEST(Yielding, AnArmyFlowsRoundIdleEnemiesWithoutMovingThem) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(56, 32, variant);
    const Ids enemies = scene.Army({.position = {26, 13.5f}, .team = 1}, 18, 6, 0.9f);
    const std::vector<Vec2> posts = scene.Positions(enemies);
    const Ids army = scene.Army({.position = {5, 12.5f}}, 56 + 16 * variant.size, 8);
    scene.Move(army, {46, 16});
    EXPECT_WITHIN("arrive s", scene.UntilArrived(army, 120), 40);
    EXPECT_GT(scene.Low(army).x, 35);
    EXPECT_TRUE(scene.Positions(enemies) == posts);
  });
}

TEST(Yielding, IdleEnemiesPutOnOneSpotStillComeApart) {
  Scene scene(16, 16);
  for (const uint8_t team : {0, 1, 2}) scene.Add({.position = {8, 8}, .team = team});
  EXPECT_WITHIN("still s", scene.UntilStill(10), 5);
  EXPECT_WITHIN("overlap at rest %", scene.WorstOverlap(), 10);
}

TEST(Yielding, ALargeUnitWadesThroughSmallFriendsAndASmallOneGetsRoundALargeHolder) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(56, 40, variant);
    const AgentId giant = scene.Add({.position = {6, 20}, .radius = 3.f + variant.size});
    const Ids small = scene.Army({.position = {16, 15}, .radius = 0.25f}, 96, 12, 0.9f);
    scene.Move({giant}, {40, 20});
    EXPECT_WITHIN("giant x free time", scene.UntilArrived({giant}, 60) / (34 / 3.f), 2);
    ASSERT_OK(scene.agents().Hold({giant}));
    scene.Move(small, {51, 20});
    EXPECT_WITHIN("small arrive s", scene.UntilArrived(small, 90), 30);
    EXPECT_WITHIN("still s", scene.UntilStill(30), 10);
    EXPECT_WITHIN("overlap at rest %", scene.WorstOverlap(), 10);
  });
}

TEST(Yielding, AFastUnitOvertakesASlowOneOfItsGroup) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(64, 16, variant);
    const AgentId slow = scene.Add({.position = {8, 8}, .speed = 0.5f});
    const AgentId fast = scene.Add({.position = {4, 8}, .speed = 4});
    scene.Move({slow, fast}, {60, 8});
    EXPECT_WITHIN("x free time", scene.UntilArrived({fast}, 120) / 14, 1.3);
  });
}

TEST(HeldLines, MoversFindTheWayOutOfAConcaveOne) {
  ForEachVariant([](const Variant& variant) {
    for (const int rows : {1, 4}) {
      const float mouth = 22.4f - 2.4f * variant.size;
      Scene scene(56, 48, variant);
      scene.HoldLine({32, 18.4f}, {32, 29.6f});
      scene.HoldLine({mouth, 18.4f}, {31.2f, 18.4f});
      scene.HoldLine({mouth, 29.6f}, {31.2f, 29.6f});
      const Ids movers = scene.Army({.position = {8, 24.5f - rows / 2.f}}, rows * rows, rows);
      scene.Move(movers, {46, 24});
      EXPECT_WITHIN(rows == 1 ? "one arrives s" : "all arrive s", scene.UntilArrived(movers, 180),
                    60);
      EXPECT_LT(scene.Farthest(movers, {46, 24}), 4);
    }
  });
}

TEST(HeldLines, OneThatMeetsAWallIsPassedAtItsOpenEnd) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(48, 32, variant);
    scene.HoldLine({24, 0.4f}, {24, 16.4f});
    const Ids movers = scene.Army({.position = {8, 3}}, 6 + 5 * variant.size, 3);
    scene.Move(movers, {40, 4});
    EXPECT_WITHIN("arrive s", scene.UntilArrived(movers, 150), 50);
    EXPECT_LT(scene.Farthest(movers, {40, 4}), 4);
  });
}

TEST(HeldLines, AClosedOneStopsFastUnitsAndCrowdsUntilItIsLifted) {
  ForEachVariant([](const Variant& variant) {
    for (const float speed : {3.f, 60.f + 30 * variant.size}) {
      for (const int count : {1, 48}) {
        SCOPED_TRACE(testing::Message() << count << " at speed " << speed);
        Scene scene(40, 8, variant);
        const Ids line = scene.HoldLine({20, 0.4f}, {20, 7.6f});
        const std::vector<Vec2> posts = scene.Positions(line);
        const Ids movers = scene.Army({.position = {8, 1.5f}, .speed = speed}, count, 6);
        scene.Move(movers, {34, 4});
        EXPECT_EQ(scene.Until(12, [&] { return scene.High(movers).x > 20; }), kInfinity);
        EXPECT_TRUE(scene.Positions(line) == posts);
        EXPECT_EQ(scene.Count(movers, AgentState::kArrived), 0);
        ASSERT_OK(scene.agents().Stop(line));
        EXPECT_WITHIN("then arrive s", scene.UntilArrived(movers, 90), 30);
      }
    }
  });
}

}  // namespace
}  // namespace flownav::test
