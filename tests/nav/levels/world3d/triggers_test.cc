// Colliders that are sensors, and capsules that are given by their height.
#include "tests/nav/levels/world3d/stage.h"

namespace flownav::test {
namespace {

// The users of the sensors that an agent enters on its way along z = 8.
std::vector<uint64_t> EnteredOnTheWay(Stage& stage) {
  const AgentId walker = stage.nav.agents().Add({.position = {1, 8}, .speed = 8}).value();
  EXPECT_OK(stage.nav.agents().Move({walker}, Goal::At({15, 8})));
  EXPECT_OK(stage.nav.Step(3));
  std::vector<uint64_t> users;
  for (const SensorEvent& event : stage.nav.sensors().events()) {
    if (event.entered && event.agent == walker) users.push_back(event.sensor_user);
  }
  EXPECT_OK(stage.nav.agents().Remove(walker));
  return users;
}

TEST(TriggerTest, AnyShapeCanBeASensorAndThenStopsNothing) {
  for (const ColliderShape& shape : std::vector<ColliderShape>{
           BoxCollider{{1, 1, 1}}, SphereCollider{1}, CapsuleCollider{0.5f, 1},
           HullCollider{{{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}, {0, 1, 0}}},
           Cuboid({-1, -1, -1}, {1, 1, 1}), HeightfieldCollider{2, 2, {0, 1, 0, 1}, {2, 1, 2}},
           CompoundCollider{{{SphereCollider{1}}, {BoxCollider{{1, 1, 1}}, {1, 0, 0}}}}}) {
    SCOPED_TRACE(shape.index());
    Stage stage;
    const ColliderId id =
        stage.Add({.position = {8, 1, 8}, .shape = shape, .user = 5, .sensor = true});
    EXPECT_TRUE(stage.nav.ListObstacles().empty());
    EXPECT_EQ(stage.world.SensorsOf(id).value(), stage.nav.sensors().List());
    EXPECT_THAT(EnteredOnTheWay(stage), testing::ElementsAre(5));
    KinematicBody body = {.position = {5, 1, 8}, .velocity = {100, 0, 0}};
    ASSERT_OK(stage.world.StepBodies({&body, 1}, 0.05f, {.gravity = 0}));
    EXPECT_NEAR(body.position.x, 10, 1e-4);
  }
}

TEST(TriggerTest, ItCountsFromTheGroundToHeadHeight) {
  Stage stage;
  stage.Add({.position = {3, 0, 8}, .shape = BoxCollider{{0.5f, 0, 1}}, .user = 1, .sensor = true});
  stage.Add({.position = {7, 3.5f, 8}, .shape = BoxCollider{{1, 1, 1}}, .user = 2, .sensor = true});
  stage.Add({.position = {12, -2, 8}, .shape = BoxCollider{{1, 1, 1}}, .user = 3, .sensor = true});
  EXPECT_THAT(EnteredOnTheWay(stage), testing::ElementsAre(1));
  ASSERT_OK(stage.world.SetWalker(0, Walker{.head_height = 3}));
  EXPECT_THAT(EnteredOnTheWay(stage), testing::ElementsAre(1, 2));
  stage.Add(Hills(16, [](float, float) { return -2.5f; }));
  EXPECT_THAT(EnteredOnTheWay(stage), testing::ElementsAre(1, 3));
}

TEST(TriggerTest, ItKeepsItsSensorThroughEditsSavesAndRollback) {
  Stage stage;
  Collider zone = {.position = {8, 1, 2},
                   .shape = SphereCollider{1},
                   .scene = "hall",
                   .user = 4,
                   .sensor = true};
  const ColliderId id = stage.Add(zone);
  const std::vector<SensorId> sensors = stage.world.SensorsOf(id).value();
  zone.position.z = 8;
  ASSERT_OK(stage.world.UpdateCollider(id, zone));
  EXPECT_EQ(stage.world.SensorsOf(id).value(), sensors);
  NavigationManager loaded = NavigationManager::Load(stage.nav.Save()).value();
  EXPECT_EQ(World3d(loaded).GetCollider(id).value(), zone);
  EXPECT_EQ(World3d(loaded).SensorsOf(id).value(), sensors);

  const WorldSnapshot before = stage.nav.Snapshot();
  zone.active = false;
  ASSERT_OK(stage.world.UpdateCollider(id, zone));
  EXPECT_TRUE(EnteredOnTheWay(stage).empty());
  ASSERT_OK(stage.world.UpdateCollider(id, {.position = {8, 1, 8}, .shape = SphereCollider{1}}));
  EXPECT_TRUE(stage.nav.sensors().List().empty());
  EXPECT_FALSE(stage.Blocked().empty());
  ASSERT_OK(stage.world.UpdateCollider(id, zone));
  EXPECT_TRUE(stage.nav.ListObstacles().empty());

  ASSERT_OK(stage.nav.Restore(before));
  EXPECT_THAT(EnteredOnTheWay(stage), testing::ElementsAre(4));
  EXPECT_EQ(stage.world.RemoveScene("hall").value(), 1);
  EXPECT_TRUE(stage.nav.sensors().List().empty());
  EXPECT_TRUE(IsInvalid(
      stage.world.AddCollider({.shape = BoxCollider{{1, 1, 1}}, .ground = true, .sensor = true}),
      "both"));
}

TEST(CapsuleTest, OneMadeFromItsHeightStandsThatTall) {
  Stage stage;
  stage.Add({.position = {8, 1, 8}, .shape = CapsuleCollider::OfHeight(0.5f, 2)});
  KinematicBody body = {.position = {8, 4, 8}, .half_extents = {0.5f, 0.5f, 0.5f}};
  for (int tick = 0; tick < 40; ++tick) ASSERT_OK(stage.world.StepBodies({&body, 1}, 0.05f));
  EXPECT_NEAR(body.position.y - 0.5f, 2, 1e-2);
  EXPECT_EQ(CapsuleCollider::OfHeight(1, 1), (CapsuleCollider{1, 0}));
  EXPECT_TRUE(IsInvalid(stage.world.AddCollider({.shape = CapsuleCollider::OfHeight(1, -1)})));
}

}  // namespace
}  // namespace flownav::test
