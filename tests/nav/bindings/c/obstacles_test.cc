// Obstacles and sensors: every member goes in and comes out again.
#include "tests/nav/bindings/c/support.h"

namespace flownav::test {
namespace {

static_assert(FLOWNAV_GROUP_DEFAULT == kDefaultGroup && FLOWNAV_GROUP_PLAYER == kPlayerGroup &&
              FLOWNAV_GROUP_ENEMY == kEnemyGroup && FLOWNAV_GROUP_PROJECTILE == kProjectileGroup &&
              FLOWNAV_GROUP_TRIGGER == kTriggerGroup &&
              FLOWNAV_GROUP_ENVIRONMENT == kEnvironmentGroup &&
              FLOWNAV_GROUP_INTERACTIVE == kInteractiveGroup &&
              FLOWNAV_GROUP_VEHICLE == kVehicleGroup && FLOWNAV_ALL_GROUPS == kAllGroups);

// Every member is set, so that each type shows which it reads.
flownav_shape ShapeOf(uint32_t type, const flownav_shape_part* parts = nullptr,
                      uint32_t part_count = 0) {
  static constexpr flownav_vec2 kPoints[] = {{0, 0}, {4, 1}, {1, 5}};
  return {type, 1, 2, 3, 4, 1, 3, part_count, kPoints, parts};
}

class EveryShape : public testing::Test {
 protected:
  const flownav_shape_part inner[1] = {{ShapeOf(FLOWNAV_SHAPE_CIRCLE), {7, 8}, 0}};
  const flownav_shape_part parts[7] = {
      {ShapeOf(FLOWNAV_SHAPE_RECTANGLE), {1, 2}, 0.25f}, {ShapeOf(FLOWNAV_SHAPE_CAPSULE), {}, 0},
      {ShapeOf(FLOWNAV_SHAPE_ELLIPSE), {}, 0},           {ShapeOf(FLOWNAV_SHAPE_POLYGON), {}, 0},
      {ShapeOf(FLOWNAV_SHAPE_POLYLINE), {}, 0},          {ShapeOf(FLOWNAV_SHAPE_POINT), {}, 0},
      {ShapeOf(FLOWNAV_SHAPE_COMPOUND, inner, 1), {}, 1}};
  const flownav_shape shape = ShapeOf(FLOWNAV_SHAPE_COMPOUND, parts, 7);
  const Shape expected_shape = Compound{{{Rectangle{1, 2}, {1, 2}, 0.25f},
                                         {Capsule{3, 4}},
                                         {Ellipse{1, 2}},
                                         {Polygon{{{0, 0}, {4, 1}, {1, 5}}}},
                                         {Polyline{{{0, 0}, {4, 1}, {1, 5}}, true}},
                                         {PointShape{}},
                                         {Compound{{{Circle{3}, {7, 8}}}}, {}, 1}}};
  const CWorld world;
};

TEST_F(EveryShape, AnObstacleKeepsAllItsMembers) {
  flownav_obstacle obstacle = Defaults(flownav_obstacle_init);
  const flownav_obstacle_id id = world.Add(obstacle);
  EXPECT_EQ(world.Twin().GetObstacle({id}).value(), Obstacle{});

  const uint8_t profiles[] = {1, 200};
  const flownav_property properties[] = {{"owner", "blue"}, {"hp", "40"}};
  obstacle = {.struct_size = sizeof obstacle,
              .rotation = 0.5f,
              .position = {20, 10},
              .offset = {1, -1},
              .shape = shape,
              .terrain_cost = 2.5f,
              .deck = 7,
              .blocks_sight = 0,
              .blocks_bullets = 1,
              .groups = {6, 9},
              .user = UINT64_MAX,
              .scene = "town",
              .name = "Old bridge",
              .class_name = "bridge",
              .profiles = profiles,
              .properties = properties,
              .profile_count = 2,
              .property_count = 2,
              .active = 0,
              .reserved = 0,
              .has_breach_cost = 0,
              .breach_cost = 0};
  const Obstacle expected = {.position = {20, 10},
                             .shape = expected_shape,
                             .terrain_cost = 2.5f,
                             .scene = "town",
                             .profiles = {1, 200},
                             .user = UINT64_MAX,
                             .rotation = 0.5f,
                             .offset = {1, -1},
                             .blocks_sight = false,
                             .deck = true,
                             .active = false,
                             .groups = {6, 9},
                             .name = "Old bridge",
                             .class_name = "bridge",
                             .properties = {{"hp", "40"}, {"owner", "blue"}}};
  ASSERT_C(flownav_obstacle_update(world, id, &obstacle));
  EXPECT_EQ(world.Twin().GetObstacle({id}).value(), expected);

  // What was read outlasts the obstacle itself.
  flownav_obstacle read = Defaults(flownav_obstacle_init);
  ASSERT_C(flownav_obstacle_get(world, id, &read));
  uint32_t removed = 0;
  ASSERT_C(flownav_world_remove_scene(world, "town", &removed));
  EXPECT_EQ(removed, 1);
  const flownav_obstacle_id copy = world.Add(read);
  EXPECT_EQ(world.Twin().GetObstacle({copy}).value(), expected);
}

TEST_F(EveryShape, ASensorKeepsAllItsMembers) {
  flownav_sensor sensor = Defaults(flownav_sensor_init);
  flownav_sensor_id id = 0;
  ASSERT_C(flownav_sensor_add(world, &sensor, &id));
  EXPECT_EQ(world.Twin().sensors().Get({id}).value(), Sensor{});

  sensor = {sizeof sensor, 0.5f, {20, 10}, {1, -1}, shape, {6, 9}, 77, "town", "Square"};
  const Sensor expected = {{20, 10}, expected_shape, "town", 77, 0.5f, {1, -1}, {6, 9}, "Square"};
  ASSERT_C(flownav_sensor_update(world, id, &sensor));
  EXPECT_EQ(world.Twin().sensors().Get({id}).value(), expected);

  flownav_sensor read = Defaults(flownav_sensor_init);
  ASSERT_C(flownav_sensor_get(world, id, &read));
  ASSERT_C(flownav_sensor_remove(world, id));
  ASSERT_C(flownav_sensor_add(world, &read, &id));
  EXPECT_EQ(world.Twin().sensors().Get({id}).value(), expected);
  EXPECT_THAT(List<flownav_sensor_id>(flownav_sensors_list, world.handle()),
              testing::ElementsAre(id));
}

TEST(Obstacles, ShapesStopAtTheLimitsEvenIfTheyHoldThemselves) {
  const CWorld world;
  flownav_obstacle obstacle = Defaults(flownav_obstacle_init);
  flownav_obstacle_id id = 0;
  // Each holds the one before it twice, so the last has 2^64 leaves.
  flownav_shape_part levels[kMaxNesting + 1][2] = {};
  const auto nest = [&](int depth, uint32_t width) {
    for (int i = 1; i < depth; ++i) {
      levels[i][0].shape = ShapeOf(FLOWNAV_SHAPE_COMPOUND, levels[i - 1], width);
      levels[i][1] = levels[i][0];
    }
    obstacle.shape = ShapeOf(FLOWNAV_SHAPE_COMPOUND, levels[depth - 1], width);
    return flownav_obstacle_add(world, &obstacle, &id);
  };
  EXPECT_C(nest(kMaxNesting, 1));
  EXPECT_TRUE(Refused(nest(kMaxNesting + 1, 1), FLOWNAV_INVALID_ARGUMENT, "nested"));
  EXPECT_TRUE(Refused(nest(kMaxNesting, 2), FLOWNAV_INVALID_ARGUMENT, "65536"));
  levels[0][0].shape = ShapeOf(FLOWNAV_SHAPE_COMPOUND, levels[0], 1);
  EXPECT_TRUE(Refused(nest(1, 1), FLOWNAV_INVALID_ARGUMENT, "nested"));
}

TEST(Obstacles, AreListedWithTheirBoundsAndFlags) {
  const CWorld world;
  flownav_obstacle cover = Building({10, 10}, 4, 2);
  cover.blocks_sight = 0;
  cover.user = 5;
  const flownav_obstacle_id near = world.Add(cover);
  const flownav_obstacle_id far = world.Add(Building({50, 10}, 2, 2));
  cover.active = 0;
  const flownav_obstacle_id inactive = world.Add(cover);
  EXPECT_THAT(List<flownav_obstacle_id>(flownav_obstacles_list, world.handle()),
              testing::ElementsAre(near, far, inactive));
  EXPECT_EQ(List<flownav_obstacle_summary>(flownav_obstacles_live, world.handle()).size(), 2);

  using testing::FieldsAre;
  const flownav_box box = {{0, 0}, {20, 20}};
  EXPECT_THAT(
      List<flownav_obstacle_summary>(flownav_obstacles_in_box, world.handle(), box, kUsualGroups),
      testing::ElementsAre(FieldsAre(near, 5, FieldsAre(FieldsAre(8, 9), FieldsAre(12, 11)),
                                     FieldsAre(1, FLOWNAV_ALL_GROUPS), 1, 0, 0, 1)));
  const flownav_box dragged_up = {{0, 20}, {20, 0}};
  EXPECT_EQ(List<flownav_obstacle_summary>(flownav_obstacles_in_box, world.handle(), dragged_up,
                                           kUsualGroups)
                .size(),
            1);
}

}  // namespace
}  // namespace flownav::test
