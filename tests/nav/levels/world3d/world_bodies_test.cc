#include "tests/nav/levels/world3d/stepping.h"

namespace flownav::test {
namespace {

TEST(WorldBodyTest, PlainSolidObstaclesAreWallsOfAnyHeight) {
  const std::pair<Shape, float> walls[] = {
      {Rectangle{2, 4}, 7},
      {Circle{2}, 6},
      {Capsule{1, 4}, 5},
      {Ellipse{6, 2}, 5},
      {Polygon{{{-3, -3}, {3, -3}, {3, 3}, {-3, 3}, {-3, 2}, {1, 2}, {1, -2}, {-3, -2}}}, 9},
      {Polyline{{{-1, -1}, {1, 1}}}, 7.5f},
      {Compound{{{Rectangle{4, 2}, {1, 0}, 1.5707964f}}}, 8}};
  for (const auto& [shape, face] : walls) {
    Stage stage;
    ASSERT_OK(stage.nav.AddObstacle({{3, 8}, Circle{1}, /*terrain_cost=*/2}));
    ASSERT_OK(stage.nav.AddObstacle({.position = {8, 8}, .shape = shape, .class_name = "wall"}));
    const KinematicBody flier = Hero({0, 5000, 8}, {640, 0, 0}, 1);
    EXPECT_NEAR(After(1, flier, stage).position.x, face - 0.5f, 0.01) << shape.index();
    EXPECT_EQ(After(1, flier, stage, {.tag = "other"}).position.x, 20);
  }
}

TEST(WorldBodyTest, CollidersHaveTheirTrueHeightAndShape) {
  const ColliderShape shapes[] = {BoxCollider{{1, 1, 1}}, SphereCollider{1},
                                  CapsuleCollider{0.5f, 0.5f}, Cuboid({-1, -1, -1}, {1, 1, 1}),
                                  HullCollider{{{0, 1, 0}, {-1, -1, 1}, {1, -1, 1}, {0, -1, -1}}}};
  for (const ColliderShape& shape : shapes) {
    Stage stage;
    stage.Add({.position = {8, 1, 8}, .shape = shape, .tag = "rock"});
    EXPECT_NEAR(After(64, Hero({8, 9, 8}), stage).position.y, 2.5f, 1e-3) << shape.index();
    EXPECT_LT(After(64, Hero({8, 9, 8}), stage, {.tag = "other"}).position.y, 0);
    EXPECT_EQ(After(1, Hero({0, 2.6f, 8}, {512, 0, 0}), stage).position.x, 16);
    EXPECT_LT(After(1, Hero({0, 1, 8}, {512, 0, 0}), stage).position.x, 7.1f);
  }
  Stage stage;
  stage.Add({{8, 0, 8}, CapsuleCollider{1, 5}, {}, AboutZ(-0.7853982f)});
  EXPECT_NEAR(After(64, Hero({8, 9, 8}), stage).position.y, 1 + std::sqrt(2.0f), 1e-3);
}

TEST(WorldBodyTest, ItIsPushedOutOfASolidMesh) {
  Stage stage;
  stage.Add({.shape = Cuboid({0, 0, 0}, {8, 8, 8})});
  for (const float x : {-0.25f, 0.25f, 2.0f}) {
    EXPECT_EQ(After(1, Hero({x, 4, 4}), stage, {0}).position, (Vec3{-0.5f, 4, 4}));
  }
}

TEST(WorldBodyTest, ItWalksUpAndDownHillsButNotUpCliffs) {
  const auto land = [](float x, float) { return x < 12 ? 3 - std::abs(x - 6) / 2 : 3 * (x - 12); };
  for (const float step_height : {0.0f, 0.4f}) {
    Stage stage;
    stage.Add(Hills(16, land));
    KinematicBody body = After(32, Hero({1, 2, 8.3f}, {}, step_height), stage);
    for (int tick = 0; tick < 72; ++tick) {
      body.velocity = {4, 0, 0.5f};
      body = After(1, body, stage);
      ASSERT_TRUE(body.grounded) << body;
      ASSERT_NEAR(body.position.y - 0.5f,
                  land(std::clamp(6.0f, body.position.x - 0.5f, body.position.x + 0.5f), 0), 1e-3);
    }
    EXPECT_NEAR(body.position.x, 10, 1e-3);
    body = After(128, body, stage);
    EXPECT_NEAR(body.position.x, 11.65f, 0.15f);
  }
}

TEST(WorldBodyTest, RoughGroundNeitherStopsItNorLetsItThrough) {
  ForEachSeed(10, [](Random& random) {
    Stage stage;
    stage.Add(Hills(16, [&](float, float) { return random.Real(0, 0.6f); }));
    KinematicBody body = Hero({8, random.Real(-3, 3), 8});
    body = After(32, body, stage);
    for (int tick = 0; tick < 60; ++tick) {
      const float pull = random.Pick({0.1f, 1.0f, 30.0f});
      const Vec3 wish = {(random.Real(3, 13) - body.position.x) * pull, 0,
                         (random.Real(3, 13) - body.position.z) * pull};
      body.velocity = {wish.x, body.velocity.y, wish.z};
      body = After(1, body, stage);
      ASSERT_EQ(body.velocity.x, wish.x) << body;
      ASSERT_EQ(body.velocity.z, wish.z) << body;
      ASSERT_GE(body.position.y - 0.499f, stage.Height(body.position.x, body.position.z));
    }
  });
}

TEST(WorldBodyTest, NoSpeedTakesItOutOfATurnedRoomFullOfThings) {
  ForEachSeed(10, [](Random& random) {
    Stage stage;
    MeshCollider room = Cuboid({-5, -5, -5}, {5, 5, 5});
    room.hollow = true;
    stage.Add({{}, room, {}, RandomTurn(random)});
    for (int i = 0; i < 4; ++i) {
      const Vec3 place = RandomVec3(random, -4, 4);
      stage.Add({{place.x, -5, place.z}, RandomSolid(random), {}, RandomTurn(random)});
    }
    KinematicBody body = Hero({0, 1, 0}, {}, 0.4f);
    for (int tick = 0; tick < 100; ++tick) {
      const float speed = random.Pick({3.0f, 50.0f, 5000.0f});
      body.velocity = RandomVec3(random, -speed, speed);
      body = After(1, body, stage, {.terminal_velocity = 1e4f});
      ASSERT_LT(std::hypot(body.position.x, body.position.y, body.position.z), 8.7f) << tick;
    }
  });
}

TEST(WorldBodyTest, TurnedFloorsRampsAndMeshStairsAreWalked) {
  ForEachSeed(8, [](Random& random) {
    Stage stage;
    for (int i = 0; i < 4; ++i) {
      stage.Add({{2.0f * i, -0.5f, 0}, BoxCollider{{2, 0.5f, 2}}, {}, Yaw(random.Real(0, 6))});
    }
    // Its top rises from (6, 0) to (10, 3), where a mesh goes on with stairs of 0.25.
    stage.Add({{8, 1.5f, 0}, BoxCollider{{2.5f, 0.25f, 2}}, {0, -0.25f, 0}, AboutZ(0.6435011f)});
    MeshCollider stairs;
    for (const float i : {0, 1, 2}) AddCuboid(stairs, {10 + i, 0, -2}, {30, 3 + i / 4, 2});
    stage.Add({.shape = stairs});
    const int ticks = random.Pick({2, 16, 256});
    const KinematicBody walker = Hero({0, 0.5f, 0}, {512.0f / ticks, 0, 0});
    const KinematicBody stopped = After(ticks, walker, stage);
    EXPECT_NEAR(stopped.position.x, 10.5f, 1e-3);
    EXPECT_NEAR(stopped.position.y, 3.5f, 1e-3);
    const KinematicBody climbed = After(ticks, Hero(walker.position, walker.velocity, 0.3f), stage);
    EXPECT_NEAR(climbed.position.x, 16, 1e-3);
    EXPECT_NEAR(climbed.position.y, 4, 1e-3);
  });
}

TEST(WorldBodyTest, ItStepsOverALowRoundStone) {
  Stage stage;
  stage.Add({{2, 0.05f, 0}, SphereCollider{0.25f}});
  const auto reached = [&](float step_height) {
    return After(256, Hero({0, 0.5f, 0}, {0.5f, 0, 0}, step_height), stage, {.floor = 0}).position;
  };
  EXPECT_NEAR(reached(0.35f).x, 4, 1e-3);
  EXPECT_NEAR(reached(0.2f).x, 1.25f, 1e-3);
}

TEST(WorldBodyTest, NoTurnedOrRoundWallCancelsAJump) {
  ForEachSeed(12, [](Random& random) {
    const ColliderShape shapes[] = {BoxCollider{{1, 9, 9}}, Cuboid({-1, -9, -9}, {1, 9, 9}),
                                    CapsuleCollider{1, 9}};
    const float far = random.Pick({0.0f, 900.0f});
    Stage stage;
    stage.Add({{far + 2.2f, 0, far}, shapes[random.Int(0, 2)], {}, Yaw(random.Real(-0.4f, 0.4f))});
    KinematicBody beside = Hero({far, 0.5f, far}, {0, 6, 0}, 0.4f);
    KinematicBody free = beside;
    for (int tick = 0; tick < 48; ++tick) {
      beside.velocity = {6, beside.velocity.y, 0.3f};
      beside = After(1, beside, stage, {.floor = 0});
      free = After(1, free, Boxes{}, {.floor = 0});
      ASSERT_EQ(beside.position.y, free.position.y) << tick;
    }
    EXPECT_LT(beside.position.x, far + 2);
  });
}

}  // namespace
}  // namespace flownav::test
