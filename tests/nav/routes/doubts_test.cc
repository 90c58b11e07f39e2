// What edits do to routes.
#include <algorithm>

#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

constexpr CellRect kGate = {300, 20, 4, 6};

// The wall has a gate near its top, and a gap at its foot.
AgentId SetOffPastWall(Scene& scene) {
  scene.Block({300, 0, 4, 290});
  return scene.Add({.position = {20, 23}, .speed = 6});
}

TEST(DoubtsTest, AUnitTakesAFarGateThatOpensWithinTwoSeconds) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(600, 300, variant);
    const AgentId unit = SetOffPastWall(scene);
    scene.Move({unit}, {580, 23});
    // It has just looked again, for an edit that led nowhere.
    scene.Step();
    scene.Open({300, 100, 1, 1});
    scene.Run(0.1f);
    EXPECT_GT(scene.Velocity(unit).y, 3);
    scene.Open(kGate);
    EXPECT_WITHIN("seconds", scene.Until(3, [&] { return scene.Velocity(unit).y < 1; }), 2);
  });
}

TEST(DoubtsTest, AUnitTurnsAwayFromAFarGateThatShuts) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(600, 300, variant);
    const AgentId unit = SetOffPastWall(scene);
    scene.Open(kGate);
    scene.Move({unit}, {580, 23});
    scene.Run(1);
    EXPECT_LT(scene.Velocity(unit).y, 1);
    scene.Block(kGate);
    scene.Step();
    EXPECT_GT(scene.Velocity(unit).y, 3);
  });
}

TEST(DoubtsTest, AnEditThatIsTakenBackLeavesNoTrace) {
  Scene scene(600, 300);
  scene.Move({SetOffPastWall(scene)}, {580, 23});
  scene.Step();
  const uint64_t hash = scene.world().StateHash();
  scene.Open(kGate);
  scene.SetCost({20, 20, 40, 40}, 3);
  EXPECT_NE(scene.world().StateHash(), hash);
  scene.SetCost({20, 20, 40, 40}, 1);
  scene.Block(kGate);
  EXPECT_EQ(scene.world().StateHash(), hash);
}

TEST(DoubtsTest, AUnitTurnsToAFarGoalThatMoves) {
  Scene scene(600, 300);
  Obstacle keep = scene.Building({580, 20, 4, 4});
  keep.profiles = {1};
  const ObstacleId id = scene.world().AddObstacle(keep).value();
  const AgentId unit = scene.Add({.position = {300, 22}});
  scene.Move({unit}, Goal::RimOf(id));
  scene.Run(1);
  keep.position.x = 10;
  ASSERT_OK(scene.world().UpdateObstacle(id, keep));
  scene.Step();
  EXPECT_LT(scene.Velocity(unit).x, -2.9f);
}

TEST(DoubtsTest, EditsOnTwoEqualRoutesNeverSendAUnitToAndFro) {
  // The two ways round the ring start in opposite directions.
  Scene scene(400, 400);
  scene.Block({8, 8, 384, 384});
  const AgentId unit = scene.Add({.position = {4, 200}, .speed = 1});
  scene.Move({unit}, {396, 200});
  scene.Step();
  const bool north = scene.Velocity(unit).y < 0;
  for (int i = 0; i < 8; ++i) {
    scene.SetCost({200, 0, 1, 8}, i % 2 == 0 ? 5 : 1);
    scene.SetCost({200, 392, 1, 8}, i % 2 == 0 ? 1 : 5);
    scene.Run(1.1f);
    EXPECT_EQ(scene.Velocity(unit).y < 0, north);
  }
}

TEST(DoubtsTest, AFarHouseThatComesAndGoesCostsCutOffUnitsNothing) {
  Scene scene(300, 100);
  scene.Block({200, 0, 2, 100});
  Ids units;
  for (int i = 0; i < 20; ++i) {
    units.push_back(scene.Add({.position = {198, 10.5f + 4 * i}}));
    scene.Move({units.back()}, {210, 10.5f + 4 * i});
  }
  scene.Run(4);
  ASSERT_TRUE(scene.All(units, AgentState::kUnreachable));
  const FieldStats before = scene.world().fields().stats();
  const ObstacleId house = scene.Build({30, 30, 4, 4});
  scene.Run(1);
  ASSERT_OK(scene.world().RemoveObstacle(house));
  scene.Run(1);
  const FieldStats after = scene.world().fields().stats();
  EXPECT_EQ(after.hits + after.misses, before.hits + before.misses);

  scene.Open({200, 97, 2, 3});
  EXPECT_LT(scene.Until(3, [&] { return scene.Count(units, AgentState::kMoving) == 20; }), 1);
}

TEST(DoubtsTest, AnEditSinceTheLastTickIsInTheSave) {
  Scene scene(600, 300);
  const AgentId unit = SetOffPastWall(scene);
  scene.Move({unit}, {580, 23});
  scene.Run(1);
  scene.Open(kGate);
  NavigationManager loaded = NavigationManager::Load(scene.world().Save()).value();
  scene.Step();
  ASSERT_OK(loaded.Step(kTick));
  EXPECT_LT(scene.Velocity(unit).y, 1);
  EXPECT_EQ(loaded.StateHash(), scene.world().StateHash());
}

}  // namespace
}  // namespace flownav::test
