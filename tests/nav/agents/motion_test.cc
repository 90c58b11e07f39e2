// How one agent moves: speed, terrain, limits on acceleration and turning, and long ticks.
#include <algorithm>
#include <cmath>
#include <vector>

#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

float AngleBetween(Vec2 a, Vec2 b) { return std::abs(std::atan2(Cross(a, b), Dot(a, b))); }

TEST(Motion, AnAgentLeavesAtOnceAndFacesItsWay) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(64, 64, variant);
    const AgentId id = scene.Add({.position = {40, 10}});
    scene.Move({id}, {10, 50});
    EXPECT_EQ(scene.State(id), AgentState::kMoving);
    scene.Step();
    EXPECT_LT(Norm(scene.Velocity(id) - Vec2{-1.8f, 2.4f}), 0.02);
    EXPECT_LT(Norm(scene.Position(id) - Vec2{39.91f, 10.12f}), 0.002);
    scene.Run(1);
    EXPECT_LT(Norm(scene.Heading(id) - Vec2{-0.6f, 0.8f}), 0.01);
  });
}

TEST(Motion, SpeedIsDividedByTheCostUnderfootInItsOwnProfile) {
  for (const float cost : {0.25f, 4.f}) {
    Scene scene(64, 16);
    ASSERT_OK(scene.world().AddObstacle({{32, 8}, Rectangle{64, 16}, cost}));
    const AgentId walker = scene.Add({.position = {2, 4}});
    const AgentId flier = scene.Add({.position = {2, 12}, .profile = 1});
    scene.Move({walker}, {60, 4});
    scene.Move({flier}, {60, 12});
    scene.Run(2);
    EXPECT_NEAR(scene.Position(walker).x, 2 + 6 / cost, 0.02);
    EXPECT_NEAR(scene.Position(flier).x, 8, 0.02);
  }
}

TEST(Motion, ARoadIsWorthADetourAndASwampIsWalkedRound) {
  ForEachVariant([](const Variant& variant) {
    for (const bool road : {true, false}) {
      Scene scene(64, 24, variant);
      if (road) scene.SetCost({0, 13, 64, 2}, 0.25f);
      if (!road) scene.SetCost({24, 6, 16, 9}, 10);
      const AgentId id = scene.Add({.position = {2.5f, 10.5f}});
      scene.Move({id}, {61.5f, 10.5f});
      EXPECT_WITHIN(road ? "by road s" : "round the swamp s", scene.UntilArrived({id}, 90),
                    road ? 7.5 : 22);
    }
  });
}

TEST(Motion, AccelerationLimitsStartingTurningAndStopping) {
  ForEachVariant([](const Variant& variant) {
    const float limit = 2 + variant.size;
    Scene scene(64, 64, variant);
    const AgentId id = scene.Add({.position = {10, 20}, .acceleration = limit});
    Vec2 last;
    float hardest = 0;
    const auto watch = [&] {
      hardest = std::max(hardest, Norm(scene.Velocity(id) - last) / kTick);
      last = scene.Velocity(id);
      return false;
    };
    scene.Move({id}, {60, 20});
    scene.Until(4, watch);
    EXPECT_NEAR(Norm(last), 3, 0.01);
    EXPECT_NEAR(scene.Position(id).x, 22 - 4.5f / limit, 0.3);
    scene.Move({id}, {12, 40});
    scene.Until(20, watch);
    EXPECT_EQ(scene.State(id), AgentState::kArrived);
    EXPECT_WITHIN("miss", Norm(scene.Position(id) - Vec2{12, 40}), 0.4);
    scene.Move({id}, {60, 40});
    scene.Until(4, watch);
    ASSERT_OK(scene.agents().Stop({id}));
    scene.Until(4, watch);
    EXPECT_TRUE(scene.IsStill());
    EXPECT_WITHIN("x acceleration", hardest / limit, 1.05);
  });
}

TEST(Motion, ASlowBrakerDoesNotOvershoot) {
  Scene scene(80, 16);
  const AgentId id = scene.Add({.position = {4, 8}, .speed = 8, .acceleration = 2});
  scene.Move({id}, {60, 8});
  float farthest = 0;
  const float time = scene.Until(30, [&] {
    farthest = std::max(farthest, scene.Position(id).x);
    return scene.State(id) == AgentState::kArrived && scene.IsStill();
  });
  EXPECT_WITHIN("arrive s", time, 1.1 * (56 / 8.0 + 8 / 2.0));
  EXPECT_WITHIN("overshoot", farthest - 60, 0.1);
}

// Near goals beside and behind it lie inside its turning circle, which it must not orbit.
TEST(Motion, ATankTurnsAtItsRateAndNeverSlidesSideways) {
  ForEachVariant([](const Variant& variant) {
    const float rate = 1 + 0.5f * variant.size;
    for (const Vec2 way : {Vec2{-12, 0}, Vec2{0, 1}, Vec2{-0.5f, -0.5f}, Vec2{9, 9}, Vec2{2, -3}}) {
      for (const bool heavy : {false, true}) {
        SCOPED_TRACE(testing::Message() << "way " << way << ", heavy " << heavy);
        Scene scene(48, 48, variant);
        AgentOptions tank = {.position = {24, 24}, .turn_rate = rate};
        if (heavy) tank.acceleration = 2;
        const AgentId id = scene.Add(tank);
        scene.Move({id}, tank.position + way);
        Vec2 heading = scene.Heading(id);
        float turn = 0;
        float slide = 0;
        const float time = scene.Until(60, [&] {
          turn = std::max(turn, AngleBetween(heading, scene.Heading(id)));
          heading = scene.Heading(id);
          slide = std::max(slide, std::abs(Cross(heading, scene.Velocity(id))));
          return scene.State(id) == AgentState::kArrived;
        });
        EXPECT_WITHIN("x turn rate", turn / (rate * kTick), 1.01);
        EXPECT_WITHIN("sideways speed", slide, 0.02);
        EXPECT_WITHIN("arrive s", time, Norm(way) / 3 + 1.5f * kPi / rate + 3);
        EXPECT_WITHIN("miss", Norm(scene.Position(id) - tank.position - way), 0.4);
      }
    }
  });
}

TEST(Motion, AColumnOfTanksGetsThroughADoorAndSettles) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(48, 32, variant);
    scene.Block({22, 0, 2, 32});
    scene.Open({22, 22, 2, 4});
    const Ids tanks = scene.Army(
        {.position = {4, 4}, .radius = 0.8f, .heading = {-1, 0}, .acceleration = 3, .turn_rate = 2},
        16 + 4 * variant.size, 4, 2);
    scene.Move(tanks, {38, 8});
    EXPECT_WITHIN("arrive s", scene.UntilArrived(tanks, 180), 60);
    EXPECT_GT(scene.Low(tanks).x, 24);
    EXPECT_WITHIN("still s", scene.UntilStill(30), 10);
    EXPECT_WITHIN("overlap at rest %", scene.WorstOverlap(), 10);
  });
}

TEST(Ticks, ALongOneIsSplitIntoEqualParts) {
  const auto run = [](int ticks) {
    Scene scene(40, 30);
    scene.Block({20, 0, 1, 22});
    const Ids army = scene.Army({.position = {10, 10}}, 25, 5);
    scene.Move(army, {30, 5});
    for (int i = 0; i < ticks; ++i) scene.Step(8.f / ticks);
    EXPECT_EQ(scene.world().tick(), ticks);
    return scene.Positions(army);
  };
  const std::vector<Vec2> fine = run(static_cast<int>(8 / kLongestSubstep));
  const std::vector<Vec2> coarse = run(1);
  for (int i = 0; i < std::ssize(fine); ++i) EXPECT_LT(Norm(fine[i] - coarse[i]), 0.01) << i;
}

TEST(Ticks, TheLongestCarriesAnArmyRoundAWallAndKeepsEveryEvent) {
  Scene scene(40, 30);
  scene.Block({20, 0, 1, 22});
  const Ids army = scene.Army({.position = {10, 10}}, 25, 5);
  scene.Move(army, {30, 5});
  scene.Step(kMaxStepSeconds);
  EXPECT_TRUE(scene.All(army, AgentState::kArrived));
  EXPECT_LT(scene.Farthest(army, {30, 5}), 4);
  EXPECT_TRUE(scene.EachHad(army, AgentEventType::kArrived, 1));
}

TEST(Ticks, AnEmptyOrTinyOneMovesNobodyFar) {
  Scene scene(32, 32);
  const Ids heap = scene.Army({.position = {10, 10}, .acceleration = 9}, 9, 3, 0.3f);
  scene.Move(heap, {30, 5});
  scene.Run(0.2f);
  const std::vector<Vec2> before = scene.Positions(heap);
  scene.Step(0);
  EXPECT_EQ(scene.Positions(heap), before);
  EXPECT_EQ(scene.world().tick(), 5);
  for (const float dt : {1e-45f, 1e-38f, 1e-20f, 1e-6f}) scene.Step(dt);
  EXPECT_LT(scene.UntilArrived(heap, 20), kInfinity);
}

TEST(Ticks, ACrowdBehavesAlikeAtAnyRate) {
  for (const int rate : {8, 30, 60, 144}) {
    SCOPED_TRACE(rate);
    Scene scene(48, 24);
    scene.Block({20, 0, 1, 24});
    scene.Open({20, 10, 1, 3});
    const Ids army = scene.Army({.position = {8, 8}}, 60, 8);
    scene.Move(army, {36, 12});
    int ticks = 0;
    for (; ticks < 60 * rate && !scene.All(army, AgentState::kArrived); ++ticks) {
      scene.Step(1.f / rate);
    }
    EXPECT_WITHIN("arrive s", 1.0 * ticks / rate, 25);
    for (int i = 0; i < 5 * rate; ++i) scene.Step(1.f / rate);
    EXPECT_TRUE(scene.IsStill());
    EXPECT_WITHIN("overlap at rest %", scene.WorstOverlap(), 5);
  }
}

TEST(Motion, AHugeAccelerationIsNoLimit) {
  Scene scene(32, 8);
  const AgentId id = scene.Add({.position = {4, 4}, .acceleration = 3e38f});
  scene.Move({id}, {19, 4});
  EXPECT_WITHIN("arrive s", scene.UntilArrived({id}, 30), 5.2);
}

}  // namespace
}  // namespace flownav::test
