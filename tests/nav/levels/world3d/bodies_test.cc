#include <limits>

#include "tests/nav/levels/world3d/stepping.h"

namespace flownav::test {
namespace {

const BodyCandidate kFloorBox = {{{-100, -1, -100}, {100, 0, 100}}};

TEST(BodyTest, ASpanOfBodiesFallsUnderGravityUpToATerminalVelocity) {
  std::vector<KinematicBody> bodies = {Hero({0, 100, 0}), Hero({0, 100, 0}, {1, -19, 0})};
  ASSERT_OK(StepBodies(absl::MakeSpan(bodies), 0.5f, [](const Box3&, Boxes&) {}, {8, 20}));
  EXPECT_EQ(bodies[0], Hero({0, 98, 0}, {0, -4, 0}));
  EXPECT_EQ(bodies[1], Hero({0.5f, 90, 0}, {1, -20, 0}));
}

TEST(BodyTest, ItLandsAndIsGroundedUntilItJumps) {
  KinematicBody body = After(64, Hero({0, 5, 0}), {}, {.floor = 2});
  EXPECT_EQ(body.position, (Vec3{0, 2.5f, 0}));
  EXPECT_EQ(body.velocity, Vec3{});
  EXPECT_TRUE(body.grounded);
  body.velocity.y = 5;
  EXPECT_FALSE(After(1, body, {}, {.floor = 2}).grounded);
}

TEST(BodyTest, ItMovesAlongXThenZThenY) {
  // Each box is met only in that order.
  const BodyOptions weightless = {.gravity = 0};
  EXPECT_EQ(After(1, Hero({}, {128, 0, 128}), {{{{3, -1, 2}, {5, 1, 9}}}}, weightless).position,
            (Vec3{4, 0, 1.5f}));
  EXPECT_EQ(After(1, Hero({}, {0, 128, 128}), {{{{-1, 2, 3}, {1, 9, 5}}}}, weightless).position,
            (Vec3{0, 1.5f, 4}));
}

TEST(BodyTest, ItIsPushedOutByTheShallowestWay) {
  const Boxes crate = {{{{0, 0, 0}, {4, 4, 4}}}};
  const auto pushed = [&](Vec3 from) { return After(1, Hero(from), crate, {0}).position; };
  EXPECT_EQ(pushed({0.25f, 2, 2}), (Vec3{-0.5f, 2, 2}));
  EXPECT_EQ(pushed({1, 2, 3.5f}), (Vec3{1, 2, 4.5f}));
  EXPECT_EQ(pushed({1, 3.5f, 2}), (Vec3{1, 4.5f, 2}));
  EXPECT_EQ(pushed({2, 0.25f, 2}), (Vec3{2, -0.5f, 2}));
}

TEST(BodyTest, APushDoesNotGoThroughAnotherWall) {
  const Boxes boxes = {{{{0, -9, 0}, {4, 9, 4}}}, {{{-0.5f, -9, -9}, {-0.5f, 9, 9}}}};
  EXPECT_EQ(After(1, Hero({0.25f, 0, 1}), boxes, {0}).position, (Vec3{0.25f, 0, -0.5f}));
}

TEST(BodyTest, AFloorNeverBlocksWalkingEvenAtItsSeams) {
  for (const float start : {0.0f, 3000.0f}) {
    Boxes tiles;
    for (int i = -2; i < 30; ++i) {
      // Their tops differ by roundings.
      const float depth = 0.3f + 0.37f * i * i;
      tiles.push_back(
          {{{start + 0.7f * i, -1, -9}, {start + 0.7f * (i + 1), 1.1f - depth + depth, 9}}});
    }
    for (const float sunk : {0.0f, 0.2f}) {
      const KinematicBody body =
          After(128, Hero({start + 0.25f, 1.6f - sunk, 0}, {4, 0, 1}), tiles);
      EXPECT_EQ(body.velocity, (Vec3{4, 0, 1}));
      EXPECT_NEAR(body.position.x, start + 16.25f, 1e-3);
      EXPECT_NEAR(body.position.y, 1.6f, 1e-3);
    }
  }
}

TEST(BodyTest, AWallNeverCancelsAJump) {
  Boxes boxes = {kFloorBox};
  for (int i = 0; i < 9; ++i) boxes.push_back({{{0.6f, 0.3f * i, -9}, {1, 0.3f * (i + 1), 9}}});
  KinematicBody beside = Hero({0.15f, 0.5f, 0}, {0, 6, 0}, 0.4f);
  KinematicBody free = beside;
  for (int tick = 0; tick < 48; ++tick) {
    beside.velocity.x = 5;
    beside = After(1, beside, boxes);
    free = After(1, free, {kFloorBox});
    ASSERT_EQ(beside.position.y, free.position.y);
    ASSERT_NEAR(beside.position.x, 0.1f, 1e-6);
  }
}

TEST(BodyTest, AThinWallIsNeverTunnelledOnAnyAxis) {
  const BodyOptions unbounded = {0, std::numeric_limits<float>::infinity()};
  for (float Vec3::*axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    for (const float speed : {-1e15f, -700.0f, 700.0f, 1e15f}) {
      Box3 sheet = {{-9, -9, -9}, {9, 9, 9}};
      sheet.low.*axis = sheet.high.*axis = std::copysign(10.0f, speed);
      KinematicBody body;
      body.velocity.*axis = speed;
      body = After(1, body, {{sheet}}, unbounded);
      EXPECT_EQ(body.position.*axis, std::copysign(9.5f, speed));
      EXPECT_EQ(body.velocity, Vec3{});
    }
  }
}

TEST(BodyTest, OnlyAGroundedBodyClimbsAndOnlyUpToItsStepHeight) {
  const Boxes kerb = {kFloorBox, {{{1, 0, -9}, {9, 0.3f, 9}}}};
  EXPECT_EQ(After(32, Hero({0, 0.5f, 0}, {2, 0, 0}, 0.3f), kerb).position, (Vec3{2, 0.8f, 0}));
  EXPECT_EQ(After(32, Hero({0, 0.5f, 0}, {2, 0, 0}, 0.29f), kerb).position, (Vec3{0.5f, 0.5f, 0}));
  EXPECT_EQ(After(32, Hero({0, 0.5f, 0}, {2, 0, 0}), kerb).position, (Vec3{0.5f, 0.5f, 0}));
  EXPECT_EQ(After(32, Hero({0, 0.6f, 0}, {2, 0, 0}, 0.3f), kerb, {0}).position.x, 0.5f);
}

TEST(BodyTest, AStepNeedsHeadroomButNoMore) {
  for (const float lintel : {1.25f, 1.35f}) {
    const Boxes door = {kFloorBox, {{{1, 0, -9}, {9, 0.3f, 9}}}, {{{1, lintel, -9}, {9, 3, 9}}}};
    EXPECT_EQ(After(32, Hero({0, 0.5f, 0}, {2, 0, 0}, 0.6f), door).position.x,
              lintel > 1.3f ? 2 : 0.5f);
  }
}

TEST(BodyTest, ItClimbsStairsAtAnySpeed) {
  Boxes stairs = {kFloorBox};
  for (int i = 1; i <= 8; ++i) stairs.push_back({{{0.5f + 0.25f * i, 0, -9}, {9, 0.25f * i, 9}}});
  for (const int ticks : {1, 8, 512}) {
    EXPECT_EQ(After(ticks, Hero({0, 0.5f, 0}, {128.0f / ticks, 0, 0}, 0.3f), stairs).position,
              (Vec3{4, 2.5f, 0}));
  }
}

TEST(BodyTest, ATagGroupsAndItsOwnUserPickWhatStopsIt) {
  const Boxes boxes = {{{{1, -9, -9}, {2, 9, 9}}, "static", {}, 7},
                       {{{3, -9, -9}, {4, 9, 9}}, "static", {kEnemyGroup}},
                       {{{5, -9, -9}, {6, 9, 9}}, "pickup"},
                       {{{7, -9, -9}, {8, 9, 9}}, "static"}};
  KinematicBody body = Hero({}, {320, 0, 0});
  EXPECT_EQ(After(1, body, boxes).position.x, 0.5f);
  body.user = 7;
  EXPECT_EQ(After(1, body, boxes).position.x, 2.5f);
  body.groups.filter = kDefaultGroup;
  EXPECT_EQ(After(1, body, boxes).position.x, 4.5f);
  EXPECT_EQ(After(1, body, boxes, {.tag = "static"}).position.x, 6.5f);
}

double Overlap(const KinematicBody& body, const Box3& box) {
  double least = 1e9;
  for (float Vec3::*axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    least = std::min<double>({least, body.position.*axis + body.half_extents.*axis - box.low.*axis,
                              box.high.*axis - body.position.*axis + body.half_extents.*axis});
  }
  return least;
}

TEST(BodyTest, ABroadphaseInAnyOrderAndTheWorldAgree) {
  ForEachSeed(20, [](Random& random) {
    Stage stage;
    Boxes boxes;
    for (int i = 0; i < 25; ++i) {
      const Vec3 low = RandomVec3(random, -4, 4);
      const Vec3 size = RandomVec3(random, 0.125f, 2.125f);
      boxes.push_back({{low, {low.x + size.x, low.y + size.y, low.z + size.z}}});
      stage.Add(Block(low, boxes.back().box.high));
    }
    const auto tight_and_backward = [&](const Box3& region, Boxes& found) {
      const Collider around = Block(region.low, region.high);
      const KinematicBody probe = {around.position,
                                   std::get<BoxCollider>(around.shape).half_extents};
      for (const BodyCandidate& box : boxes) {
        if (Overlap(probe, box.box) >= 0) found.insert(found.begin(), 2, box);
      }
    };
    KinematicBody body = Hero(RandomVec3(random, -3, 3), {}, 0.5f);
    bool was_clear = false;
    for (int tick = 0; tick < 40; ++tick) {
      body.velocity = RandomVec3(random, -20, 20);
      KinematicBody by_callback = body;
      ASSERT_OK(StepBodies({&by_callback, 1}, kTick, tight_and_backward));
      const KinematicBody by_world = After(1, body, stage);
      body = After(1, body, boxes);
      ASSERT_EQ(by_callback, body);
      ASSERT_EQ(by_world, body);
      const bool clear = std::all_of(boxes.begin(), boxes.end(), [&](const BodyCandidate& box) {
        return Overlap(body, box.box) < 1e-3;
      });
      ASSERT_TRUE(clear || !was_clear) << body;
      was_clear = clear;
    }
  });
}

TEST(BodyTest, BadInputIsNamedAndMovesNoBody) {
  std::vector<KinematicBody> bodies = {Hero({}), {.half_extents = {1, 0, 1}}};
  const auto none = [](const Box3&, Boxes&) {};
  const auto inverted = [](const Box3&, Boxes& found) { found = {{{{1, 0, 0}, {}}}}; };
  const absl::Span<KinematicBody> both = absl::MakeSpan(bodies);
  EXPECT_TRUE(IsInvalid(StepBodies(both, 1, none), "bodies[1]: half_extents"));
  EXPECT_TRUE(IsInvalid(StepBodies(both, -1, none), "dt"));
  EXPECT_TRUE(IsInvalid(StepBodies(both, 1, none, {1, 0}), "terminal_velocity"));
  EXPECT_TRUE(IsInvalid(StepBodies(both, 1, inverted), "bodies[0]: the broadphase"));
  EXPECT_EQ(bodies[0], Hero({}));
}

}  // namespace
}  // namespace flownav::test
