// Routes that see other units: jams, plugs and those who come the other way.
#include <algorithm>
#include <cmath>
#include <vector>

#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

TEST(TrafficSlowTest, ABlockStaysShortRoundTwoCorners) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(200, 120, variant);
    scene.Block({60, 0, 6, 70});
    scene.Block({120, 50, 6, 70});
    const Ids army = scene.Army({.position = {10, 10}}, 100, 10);
    scene.Move(army, {190, 110});
    FlowField field = scene.world().GetField({.goal = scene.At({190, 110})}).value();
    float length = 0;
    const float time = scene.Until(120, [&] {
      std::vector<float> left;
      for (const AgentId id : army)
        left.push_back(field.Sample(scene.Info(id).options.position).cost);
      length = std::max(length, std::ranges::max(left) - std::ranges::min(left));
      return scene.All(army, AgentState::kArrived);
    });
    EXPECT_WITHIN("length", length / scene.Length(1), 30);
    EXPECT_WITHIN("arrive s", time, 90);
  });
}

TEST(TrafficSlowTest, AnArmyTakesASecondDoor) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(100, 48, variant);
    scene.Block({50, 0, 2, 48});
    scene.Open({50, 20, 2, 2});
    scene.Open({50, 31 + variant.size, 2, 8});
    const Ids army = scene.Army({.position = {8, 12}}, 324, 18);
    scene.Move(army, {90, 21});
    // The first door lets fewer than 8 through in a second, so by that alone it takes over 50.
    EXPECT_WITHIN("through s", scene.Until(90, [&] { return scene.Low(army).x > 52; }), 32);
  });
}

TEST(Traffic, NobodyLeavesAShortQueueForAFarBridge) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(100, 130, variant);
    scene.Block({45, 0, 10, 130});
    scene.Open({45, 18, 10, 3});
    scene.Open({45, 118, 10, 3});
    const Ids army = scene.Army({.position = {20, 15}}, 60, 8);
    scene.Move(army, {80, 19.5f});
    float farthest = 0;
    const float time = scene.Until(60, [&] {
      farthest = std::max(farthest, scene.High(army).y);
      return scene.All(army, AgentState::kArrived);
    });
    EXPECT_WITHIN("arrive s", time, 28);
    EXPECT_WITHIN("aside", farthest - 19.5f, 10);
  });
}

TEST(TrafficSlowTest, AQueueThatIsMovingIsNotStuck) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(64, 40, variant);
    scene.Block({30, 0, 2, 40});
    scene.Open({30, 20, 2, 1});
    const Ids army = scene.Army({.position = {12, 14}}, 144 + 24 * variant.size, 12);
    scene.Move(army, {54, 20});
    const float time = scene.UntilArrived(army, 120);
    EXPECT_GT(time, 30);
    EXPECT_WITHIN("arrive s", time, 80);
    EXPECT_TRUE(scene.EachHad(army, AgentEventType::kStuck, 0));
  });
}

TEST(Traffic, ALoneUnitWalksAsIfAFarJamWereNotThere) {
  const auto walk = [](bool jam) {
    Scene scene(160, 160);
    scene.Block({60, 0, 2, 160});
    scene.Open({60, 10, 2, 2});
    scene.Open({60, 140, 2, 2});
    const AgentId lone = scene.Add({.position = {20, 150}});
    scene.Move({lone}, {100, 150});
    if (jam) scene.Move(scene.Army({.position = {48, 6}}, 100, 10), {100, 10});
    scene.Run(20);
    return scene.Position(lone);
  };
  EXPECT_EQ(walk(true), walk(false));
}

enum class Plug { kHolders, kEnemies, kInRange, kSeniors };

// A wall with a ramp 3 wide, in which three units stand.
Ids PlugRamp(Scene& scene, int rows, Plug plug) {
  scene.Block({30, 0, 4, rows});
  scene.Open({30, 18, 4, 3});
  const Ids ids = scene.Army({.position = {30.5f, 18.5f},
                              .radius = 0.5f,
                              .priority = plug == Plug::kSeniors,
                              .team = plug == Plug::kEnemies},
                             3, 3);
  if (plug == Plug::kHolders) {
    EXPECT_OK(scene.agents().Hold(ids));
  }
  if (plug == Plug::kInRange) scene.Move(ids, {36, 19.5f}, {.range = 8});
  return ids;
}

TEST(Plugs, SquadsTakeAnotherRamp) {
  ForEachVariant([](const Variant& variant) {
    for (const Plug plug : {Plug::kHolders, Plug::kEnemies, Plug::kInRange, Plug::kSeniors}) {
      for (const int count : {1, 20}) {
        Scene scene(64, 40, variant);
        const Ids stand = PlugRamp(scene, 40, plug);
        scene.Open({30, 28, 4, 3});
        scene.UntilStill(5);
        const std::vector<Vec2> posts = scene.Positions(stand);
        const Ids squad = scene.Army({.position = {10, 17}}, count, 4);
        scene.Move(squad, {54, 19.5f});
        EXPECT_WITHIN("arrive s", scene.UntilArrived(squad, 60), 22);
        EXPECT_TRUE(scene.EachHad(squad, AgentEventType::kStuck, 0));
        // Those in range may let some by.
        EXPECT_TRUE(plug == Plug::kInRange || scene.Positions(stand) == posts);
      }
    }
  });
}

// The other ramp is out of sight, and far from the waypoint, and the queue there is dear.
TEST(Plugs, NobodyTurnsBackFromAFarRamp) {
  ForEachVariant([](const Variant& variant) {
    for (const bool tanks : {false, true}) {
      Scene scene(220, 120, variant);
      PlugRamp(scene, 120, Plug::kHolders);
      scene.Open({30, 100, 4, 3});
      AgentOptions unit = {.position = {8, 17}, .speed = 6};
      if (tanks)
        unit = {.position = {8, 17}, .radius = 0.9f, .speed = 6, .acceleration = 8, .turn_rate = 4};
      const Ids squad = scene.Army(unit, tanks ? 8 : 40, 4, 2.5f * unit.radius);
      scene.Move(squad, {210, 19.5f});
      const float way = Norm({22, 84}) + Norm({180, 82});
      EXPECT_WITHIN("x free time", scene.UntilArrived(squad, 150) / (way / 6), 1.3);
    }
  });
}

TEST(Plugs, WithNoOtherWayASquadWaitsUntilTheyLeave) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(64, 40, variant);
    const Ids stand = PlugRamp(scene, 40, Plug::kEnemies);
    const Ids squad = scene.Army({.position = {10, 17}}, 20, 4);
    scene.Move(squad, {54, 19.5f});
    EXPECT_WITHIN("stuck s", scene.Until(60, [&] { return scene.All(squad, AgentState::kStuck); }),
                  40);
    EXPECT_WITHIN("still s", scene.UntilStill(30), 10);
    EXPECT_WITHIN("from the plug", scene.Farthest(squad, {30, 19.5f}), 6);
    for (const AgentId id : stand) ASSERT_OK(scene.agents().Remove(id));
    EXPECT_WITHIN("then arrive s", scene.UntilArrived(squad, 60), 14);
  });
}

// The grid cannot show these gaps, so the route calls the line a plug.
TEST(Plugs, AUnitStillFindsAGapThatOnlyJustFits) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(40, 10, variant);
    ASSERT_OK(scene.agents().Hold(scene.Army({.position = {20.5f, 0.7f}}, 6, 6, 1.72f)));
    const AgentId id = scene.Add({.position = {6, 4}});
    scene.Move({id}, {34, 4});
    EXPECT_WITHIN("arrive s", scene.UntilArrived({id}, 60), 15);
  });
}

// Trips from the hall to a patch and back in two minutes, for each worker.
std::vector<int> Shuttle(const Variant& variant, int workers) {
  Scene scene(48, 48, variant);
  const ObstacleId hall = scene.Build({14, 22, 4, 4});
  std::vector<ObstacleId> patches;
  for (int i = 0; i < 8; ++i) {
    const Vec2 at = Vec2{15, 24} + Bearing((i - 3.5f) * 0.3f) * 12;
    patches.push_back(scene.Build({static_cast<int>(at.x), static_cast<int>(at.y), 2, 1}));
  }
  const Ids ids = scene.Army({.position = {19, 21}}, workers, 6);
  std::vector<int> legs(workers);
  scene.Until(120, [&] {
    for (int i = 0; i < workers; ++i) {
      if (scene.State(ids[i]) != AgentState::kArrived && scene.State(ids[i]) != AgentState::kIdle)
        continue;
      const ObstacleId next = legs[i]++ % 2 == 0 ? patches[(i + 3) % 8] : hall;
      scene.Move({ids[i]}, Goal::RimOf(next), {.range = 0.2f});
    }
    return false;
  });
  for (int& count : legs) count = (count - 1) / 2;
  return legs;
}

TEST(TrafficSlowTest, WorkersHardlySlowEachOther) {
  ForEachVariant([](const Variant& variant) {
    const auto alone = static_cast<float>(Shuttle(variant, 1)[0]);
    const std::vector<int> trips = Shuttle(variant, 24);
    float mean = 0;
    for (const int count : trips) mean += static_cast<float>(count) / 24;
    EXPECT_WITHIN("mean loss", 1 - mean / alone, 0.25);
    EXPECT_WITHIN("worst loss", 1 - static_cast<float>(std::ranges::min(trips)) / alone, 0.5);
  });
}

}  // namespace
}  // namespace flownav::test
