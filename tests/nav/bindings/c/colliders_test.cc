// Colliders, walkers and bodies give the world and the motion that C++ gives.
#include <array>
#include <cmath>

#include "tests/nav/bindings/c/support.h"

namespace flownav::test {
namespace {

class Colliders : public testing::Test {
 protected:
  Colliders() { collider.position = {20, 1, 12}; }

  flownav_collider_id Add() {
    flownav_collider_id id = 0;
    EXPECT_C(flownav_collider_add(world, &collider, &id));
    return id;
  }

  // Adds `collider` and `expected`, and then writes back what it reads.
  flownav_collider_id ExpectSame(const Collider& expected) {
    const flownav_collider_id id = Add();
    EXPECT_EQ(id, level.AddCollider(expected)->value);
    EXPECT_EQ(world.Hash(), twin.StateHash());
    flownav_collider read = Defaults(flownav_collider_init);
    EXPECT_C(flownav_collider_get(world, id, &read));
    EXPECT_C(flownav_collider_update(world, id, &read));
    NavigationManager loaded = world.Twin();
    EXPECT_EQ(*World3d(loaded).GetCollider({id}), expected);
    EXPECT_OK(level.UpdateCollider({id}, expected));
    return id;
  }

  const CWorld world;
  flownav_collider collider = Defaults(flownav_collider_init);
  NavigationManager twin = NavigationManager::Create({.width = 64, .height = 32}).value();
  World3d level{twin};
};

TEST_F(Colliders, EveryShapeIsThatOfCpp) {
  const std::array<flownav_vec3, 4> points = {{{0, 0, 0}, {4, 0, 0}, {0, 3, 0}, {0, 0, 5}}};
  const std::vector<Vec3> vertices = Converted(points.data(), 4, AsVec3);
  const std::vector<uint32_t> indices = {0, 1, 2, 0, 2, 3};
  const std::vector<float> heights = {0, 1, 2, 3, 4, 5};
  flownav_collider_part part = {};
  part.shape.half_extents = {1, 1, 2};
  part.offset = {3, 0, 1};
  // Each type must read its own members alone.
  collider.shape = {0, {1, 2, 3},     1.5f,           0.5f,           1,    2, 3, {}, 4, 6, 6,
                    1, points.data(), indices.data(), heights.data(), &part};
  for (const ColliderShape& shape : std::vector<ColliderShape>{
           BoxCollider{{1, 2, 3}}, SphereCollider{1.5f}, CapsuleCollider{1.5f, 0.5f},
           HullCollider{vertices}, MeshCollider{vertices, indices, true},
           HeightfieldCollider{2, 3, heights},
           CompoundCollider{{{BoxCollider{{1, 1, 2}}, {3, 0, 1}}}}}) {
    collider.shape.type = shape.index();
    ExpectSame({.position = {20, 1, 12}, .shape = shape});
  }
  EXPECT_EQ(List<uint64_t>(flownav_colliders_list, world.handle()).size(), 7);
}

TEST_F(Colliders, KeepEveryMemberAndLeadToTheirObstaclesAndSensors) {
  collider.shape.half_extents = {2, 1, 1};
  collider.offset = {1, 0, 0};
  ASSERT_C(flownav_geometry_yaw(0.5f, &collider.rotation));
  collider.blocks_sight = 0;
  collider.groups = {2, 6};
  collider.user = 5;
  collider.scene = "yard";
  collider.tag = "crate";
  Collider expected = {.position = {20, 1, 12},
                       .shape = BoxCollider{{2, 1, 1}},
                       .offset = {1, 0, 0},
                       .rotation = Yaw(0.5f),
                       .blocks_sight = false,
                       .groups = {2, 6},
                       .scene = "yard",
                       .user = 5,
                       .tag = "crate"};
  const flownav_collider_id solid = ExpectSame(expected);
  const auto marks = List<uint64_t>(flownav_collider_obstacles, world.handle(), solid, 0);
  ASSERT_EQ(marks.size(), 1);
  flownav_collider_id owner = 0;
  ASSERT_C(flownav_obstacle_collider(world, marks[0], &owner));
  EXPECT_EQ(owner, solid);

  collider.sensor = expected.sensor = true;
  collider.blocks_bullets = expected.blocks_bullets = false;
  const flownav_collider_id trigger = ExpectSame(expected);
  EXPECT_THAT(List<uint64_t>(flownav_collider_sensors, world.handle(), trigger),
              testing::ElementsAre(level.SensorsOf({trigger})->at(0).value));
  collider.active = expected.active = false;
  ASSERT_C(flownav_collider_remove(world, ExpectSame(expected)));

  uint32_t removed = 0;
  ASSERT_C(flownav_world_remove_scene(world, "yard", &removed));
  EXPECT_EQ(removed, 2);
  EXPECT_EQ(flownav_collider_remove(world, solid), FLOWNAV_NOT_FOUND);
}

TEST_F(Colliders, GroundAndWalkersRollBack) {
  flownav_snapshot before;
  ASSERT_C(flownav_snapshot_create(world, &before));
  flownav_walker walker = {sizeof walker, 0.25f, 3, 0.5f, 2};
  ASSERT_C(flownav_profile_set_walker(world, 4, &walker));
  ASSERT_C(flownav_profile_set_walker(world, 0, nullptr));
  ASSERT_OK(level.SetWalker(4, Walker{0.25f, 3, 0.5f, 2}));
  ASSERT_OK(level.SetWalker(0, std::nullopt));
  collider.shape.half_extents = {2, 1, 2};
  collider.ground = 1;
  ExpectSame({.position = {20, 1, 12}, .shape = BoxCollider{{2, 1, 2}}, .ground = true});

  const auto look = [&] {
    const std::array<flownav_vec2, 2> points = {{{20, 12}, {1, 1}}};
    std::array<float, 2> heights = {};
    flownav_bool found = 0;
    EXPECT_C(flownav_query_ground_heights(world, points.data(), 2, heights.data()));
    EXPECT_C(flownav_profile_get_walker(world, 4, &walker, &found));
    return std::vector<float>{heights[0], heights[1], static_cast<float>(found),
                              walker.head_height};
  };
  EXPECT_THAT(look(), testing::ElementsAre(2, 0, 1, 3));
  ASSERT_C(flownav_snapshot_restore(before));
  EXPECT_THAT(look(), testing::ElementsAre(0, 0, 0, 2));
}

TEST_F(Colliders, ShapesThatHoldThemselvesOrAreTooLargeAreRefused) {
  flownav_collider_part part = {};
  part.shape.type = FLOWNAV_COLLIDER_COMPOUND;
  part.shape.parts = &part;
  part.shape.part_count = 1;
  collider.shape = part.shape;
  flownav_collider_id id = 0;
  const auto add = [&] { return flownav_collider_add(world, &collider, &id); };
  EXPECT_TRUE(Refused(add(), FLOWNAV_INVALID_ARGUMENT, "nested"));
  collider.shape.type = FLOWNAV_COLLIDER_HULL;
  collider.shape.point_count = UINT32_MAX;
  EXPECT_TRUE(Refused(add(), FLOWNAV_INVALID_ARGUMENT, "more than"));
  collider.shape.type = 7;
  EXPECT_TRUE(Refused(add(), FLOWNAV_INVALID_ARGUMENT, "type is 7"));
}

TEST_F(Colliders, BodiesMoveAsInCppAmongCollidersAndAmongBarriers) {
  collider.shape.half_extents = {1, 1, 4};
  collider.tag = "wall";
  ExpectSame({.position = {20, 1, 12}, .shape = BoxCollider{{1, 1, 4}}, .tag = "wall"});
  std::vector barriers(2, Defaults(flownav_barrier_init));
  barriers[0].low = {19, 0, 8};
  barriers[0].high = {21, 2, 16};
  barriers[0].tag = "wall";
  barriers[1].low = {17, 0, 8};  // It has no tag, and so stops nothing.
  barriers[1].high = {18, 2, 16};
  const flownav_body_options options = {sizeof options, 20, 30, 1, 0.25f, 0, "wall"};

  std::vector<KinematicBody> expected = {{.position = {15, 1, 12}, .velocity = {9, 0, 0}},
                                         {.position = {5, 90, 5}, .user = 3}};
  std::vector bodies(2, Defaults(flownav_body_init));
  bodies[0].position = {15, 1, 12};
  bodies[0].velocity.x = 9;
  bodies[1].position = {5, 90, 5};
  bodies[1].user = 3;
  std::vector among = bodies;
  for (int tick = 0; tick < 20; ++tick) {
    ASSERT_OK(level.StepBodies(absl::MakeSpan(expected), 0.1f, {20, 30, "wall", 0.25f}));
    ASSERT_C(flownav_bodies_step(world, bodies.data(), 2, 0.1f, &options));
    ASSERT_C(flownav_bodies_step_among(barriers.data(), 2, among.data(), 2, 0.1f, &options));
  }
  const auto as_body = [](const flownav_body& body) {
    return KinematicBody{.position = AsVec3(body.position),
                         .velocity = AsVec3(body.velocity),
                         .user = body.user,
                         .grounded = body.grounded != 0};
  };
  EXPECT_EQ(Converted(bodies.data(), 2, as_body), expected);
  EXPECT_EQ(Converted(among.data(), 2, as_body), expected);
  EXPECT_NEAR(among[0].position.x, 18.5, 0.01);

  barriers[1].low.x = NAN;
  EXPECT_TRUE(Refused(flownav_bodies_step_among(barriers.data(), 2, among.data(), 2, 1, nullptr),
                      FLOWNAV_INVALID_ARGUMENT, "barriers[1]"));
}

}  // namespace
}  // namespace flownav::test
