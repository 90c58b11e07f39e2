// Chasers lead a target that runs, keep pace with it in range, and wrap round it.
#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

const AgentOptions kChasers[] = {
    {.radius = 0.375f, .speed = 4.5f},
    {.radius = 0.375f, .speed = 4.5f, .acceleration = 12},
    {.radius = 0.375f, .speed = 9, .acceleration = 3},
    {.radius = 0.9f, .speed = 4.5f, .acceleration = 5, .turn_rate = 2},
    {.radius = 0.2f, .speed = 20, .turn_rate = 6},
};

TEST(Pursuit, AChaserClosesOnceAndThenKeepsPace) {
  ForEachVariant([](const Variant& variant) {
    for (AgentOptions chaser : kChasers) {
      for (const float range : {0.1f, 0.5f, 4.f}) {
        SCOPED_TRACE(testing::Message() << "speed " << chaser.speed << ", radius " << chaser.radius
                                        << ", range " << range);
        Scene scene(200, 40, variant);
        const AgentId runner = scene.Add({.position = {20, 20}, .team = 1});
        chaser.position = {10, 20.f + 6 * variant.size};
        const AgentId id = scene.Add(chaser);
        scene.Move({runner}, {195, 20});
        scene.Follow({id}, runner, {.range = range});
        EXPECT_WITHIN("s", scene.UntilArrived({id}, 20), 10);
        scene.Run(3);
        float lurch = 0;
        for (int tick = 0; tick < 300; ++tick) {
          scene.Step();
          ASSERT_EQ(scene.CountInRange({id}, runner, range), 1) << tick;
          lurch = std::max(lurch, Norm(scene.Velocity(id) - scene.Velocity(runner)));
        }
        EXPECT_WITHIN("lurch", lurch, 0.3);
        EXPECT_EQ(scene.CountEvents(AgentEventType::kArrived, id), 1);
        EXPECT_GT(scene.Heading(id).x, 0.99);
      }
    }
  });
}

TEST(Pursuit, ItHeadsOffATargetThatCrossesItsWay) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(120, 60, variant);
    const AgentId runner = scene.Add({.position = {20, 10}, .team = 1});
    const AgentId chaser = scene.Add({.position = {20, 34}, .speed = 4});
    scene.Move({runner}, {115, 10});
    scene.Follow({chaser}, runner, {.range = 0.2f});
    // The straight way to their meeting takes 8.5 s, and running at the target itself 13.
    EXPECT_WITHIN("s", scene.UntilArrived({chaser}, 30), 8.9);
  });
}

TEST(Pursuit, ItKeepsPaceWithATargetThatTheGameMoves) {
  Scene scene(200, 40);
  const AgentId hero = scene.Add({.position = {20, 20}, .team = 1, .external = true});
  const AgentId chaser = scene.Add({.position = {10, 20}, .speed = 4.5f, .acceleration = 12});
  scene.Follow({chaser}, hero, {.range = 0.3f});
  for (int tick = 1; tick <= 600; ++tick) {
    ASSERT_OK(scene.agents().SetPositions({hero}, {{20 + 0.15f * tick, 20}}));
    scene.Step();
  }
  EXPECT_EQ(scene.State(chaser), AgentState::kArrived);
  EXPECT_EQ(scene.CountEvents(AgentEventType::kArrived, chaser), 1);
}

TEST(Pursuit, AnArcherStandsWhileItsTargetWalksByWithinRange) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(60, 40, variant);
    const AgentId walker = scene.Add({.position = {24, 22}, .team = 1});
    const AgentId archer = scene.Add({.position = {30, 20}});
    scene.Move({walker}, {35, 22});
    scene.Follow({archer}, walker, {.range = 7});
    scene.Run(6);
    EXPECT_LT(Norm(scene.Position(archer) - Vec2{30, 20}), 0.01);
  });
}

TEST(Pursuit, APackWrapsRoundASlowerRunner) {
  ForEachVariant([](const Variant& variant) {
    for (AgentOptions first : {AgentOptions{}, AgentOptions{.acceleration = 10},
                               AgentOptions{.acceleration = 10, .turn_rate = 6}}) {
      Scene scene(200, 40, variant);
      const AgentId runner =
          scene.Add({.position = {20, 20}, .radius = 0.5f, .speed = 2.25f, .team = 1});
      first.position = {10, 18};
      first.radius = 0.375f;
      first.speed = 4.7f;
      const Ids pack = scene.Army(first, 16 + 6 * variant.size, 4);
      scene.Move({runner}, {195, 20});
      scene.Follow(pack, runner, {.range = 0.1f});
      int engaged = 0;
      for (int tick = 0; tick < 600; ++tick) {
        scene.Step();
        engaged += scene.CountInRange(pack, runner, 0.1f);
      }
      EXPECT_WITHIN("4 / mean in range", 4 / (engaged / 600.0), 1);
    }
  });
}

TEST(Pursuit, AnEscortDoesNotHoldUpItsFriend) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(120, 40, variant);
    const AgentId hero = scene.Add({.position = {20, 20}, .radius = 0.5f});
    const Ids escort = scene.Army({.position = {10, 18}, .speed = 5}, 12, 4);
    scene.Move({hero}, {110, 20});
    scene.Follow(escort, hero, {.range = 0.3f});
    EXPECT_WITHIN("s", scene.UntilArrived({hero}, 90), 33);
  });
}

TEST(Pursuit, TwoWhoChaseEachOtherMeetAndStand) {
  ForEachVariant([](const Variant& variant) {
    for (AgentOptions make : kChasers) {
      Scene scene(80, 80, variant);
      make.position = {30, 40};
      const AgentId a = scene.Add(make);
      make.position = {50, 40};
      make.team = 1;
      const AgentId b = scene.Add(make);
      scene.Move({a, b}, {40, 70});
      scene.Run(1);
      scene.Follow({a}, b, {.range = 0.2f});
      scene.Follow({b}, a, {.range = 0.2f});
      EXPECT_WITHIN("s", scene.UntilStill(30), 8);
      EXPECT_TRUE(scene.All({a, b}, AgentState::kArrived));
    }
  });
}

// How many of 60 against 60 are in range of their targets at 30 s.
int EngagedInMelee(const Variant& variant, bool repeats) {
  Scene scene(80, 60, variant);
  Ids all = scene.Army({.position = {15, 25}}, 60, 10);
  for (const AgentId id : scene.Army({.position = {55, 25}, .team = 1}, 60, 10)) all.push_back(id);
  Ids targets(all.size());
  for (int tick = 0; tick < 600; ++tick, scene.Step()) {
    if (tick % 4 != 0) continue;
    const Ids nearest = scene.agents().Nearest(all, scene.Length(100)).value();
    for (size_t i = 0; i < all.size(); ++i) {
      if (repeats || nearest[i] != targets[i]) scene.Follow({all[i]}, nearest[i], {.range = 0.2f});
    }
    targets = nearest;
  }
  int engaged = 0;
  for (size_t i = 0; i < all.size(); ++i) engaged += scene.CountInRange({all[i]}, targets[i], 0.2f);
  return engaged;
}

TEST(Pursuit, RetargetingOftenCostsAMeleeNothing) {
  ForEachVariant([](const Variant& variant) {
    const int engaged = EngagedInMelee(variant, true);
    EXPECT_EQ(engaged, EngagedInMelee(variant, false));
    EXPECT_WITHIN("not engaged", 120 - engaged, 20);
  });
}

// The most agents that overlap another by over a quarter, at any second.
int PiledUp(int count, std::optional<float> range, Vec2 turn) {
  NavigationManager world = NavigationManager::Create({.width = 400, .height = 300}).value();
  Agents& agents = world.agents();
  const AgentId hero = agents.Add({.position = {110, 150}, .speed = 2.5f, .team = 1}).value();
  Ids horde;
  for (int i = 0; i < count; ++i)
    horde.push_back(agents.Add({.position = GridPlace({20, 115}, i, 71, {1, 1})}).value());
  EXPECT_OK(agents.Move({hero}, Goal::At({180, 150})));
  EXPECT_OK(agents.Move({hero}, Goal::At(turn), {.queue = true}));
  EXPECT_OK(agents.Follow(horde, hero, {.range = range}));
  int most = 0;
  for (int second = 0; second < 50; ++second) {
    for (int tick = 0; tick < 20; ++tick) EXPECT_OK(world.Step(kTick));
    const auto is_piled = [&](AgentId id) {
      // That takes in all whose centres are within 0.6, and the agent itself.
      return agents.InCircle(agents.Get(id)->options.position, 0.2f)->size() > 1;
    };
    most = std::max<int>(most, std::ranges::count_if(horde, is_piled));
  }
  return most;
}

TEST(PursuitSlowTest, AHordeThatFollowsOneUnitDoesNotPileUp) {
  EXPECT_WITHIN("piled up", PiledUp(5000, std::nullopt, {180, 290}), 49);
  EXPECT_WITHIN("piled up with a range", PiledUp(5000, 0.2f, {180, 290}), 49);
  EXPECT_WITHIN("piled up when it stops", PiledUp(5000, std::nullopt, {185, 150}), 49);
}

}  // namespace
}  // namespace flownav::test
