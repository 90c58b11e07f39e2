// Nothing passes through a wall, and nothing stays in one.
#include "nav/crowd/walls.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "tests/nav/agents/support/scene.h"
#include "tests/support/random.h"

namespace flownav::test {
namespace {

TEST(Walls, AFastCrowdCannotPressAnyoneThroughAThinOne) {
  ForEachVariant([](const Variant& variant) {
    for (const float radius : {0.05f, 0.4f}) {
      Scene scene(32, 16, variant);
      scene.Block({20, 0, 1, 16});
      const Ids army = scene.Army(
          {.position = {2, 4}, .radius = radius, .speed = 100.f + 60 * variant.size}, 40, 8);
      scene.Army({.position = {19.5f, 6.5f}, .radius = radius}, 4, 4);
      scene.Move(army, {21.5f, 8});
      EXPECT_EQ(scene.Until(3, [&] { return scene.High(army).x > 20; }), kInfinity);
      EXPECT_THAT(scene.agents().InBox({scene.Point({21, 0}), scene.Point({32, 16})}).value(),
                  testing::IsEmpty());
      EXPECT_TRUE(scene.All(army, AgentState::kUnreachable));
    }
  });
}

TEST(Walls, ADiagonalSeamIsShutAtAnySpeedAndSize) {
  ForEachVariant([](const Variant& variant) {
    for (const float speed : {3.f, 90.f}) {
      for (const float radius : {0.01f, 0.1f, 0.4f}) {
        Scene scene(16, 16, variant);
        for (int i = 0; i < 16; ++i) scene.Block({i, 15 - i, 1, 1});
        const Ids army =
            scene.Army({.position = {4.5f, 4.5f}, .radius = radius, .speed = speed}, 9, 3);
        scene.Move(army, {8.5f, 8.5f});
        const auto crossed = [&] {
          return std::ranges::any_of(scene.Positions(army),
                                     [](Vec2 at) { return at.x + at.y > 16; });
        };
        EXPECT_EQ(scene.Until(4, crossed), kInfinity) << speed << ", " << radius;
      }
    }
  });
}

TEST(Walls, AFastUnitThreadsAZigzag) {
  ForEachVariant([](const Variant& variant) {
    const float speed = 120 + 60 * variant.size;
    Scene scene(21, 12, variant);
    for (int x = 1; x < 21; x += 2) scene.Block({x, x % 4 == 1 ? 0 : 1, 1, 11});
    const AgentId id = scene.Add({.position = {0.5f, 0.5f}, .speed = speed});
    scene.Move({id}, {20.5f, 11.5f});
    // Eleven lanes, of which even a point has to walk 10 cells each.
    const float time = scene.UntilArrived({id}, 20);
    EXPECT_GT(time, 110 / speed);
    EXPECT_WITHIN("x free time", time / (141 / speed), 1.5);
  });
}

TEST(Walls, AFastUnitDoesNotSkipMudOrLeaveARoadThroughAWall) {
  Scene scene(64, 3);
  scene.SetCost({0, 0, 20, 3}, 0.02f);
  scene.SetCost({20, 0, 2, 3}, 6);
  scene.Block({24, 0, 1, 3});
  const AgentId id = scene.Add({.position = {0.5f, 1.5f}});
  scene.Move({id}, {60, 1.5f});
  const float time = scene.Until(20, [&] { return scene.State(id) == AgentState::kUnreachable; });
  EXPECT_NEAR(time, 4.7, 1);
  EXPECT_NEAR(scene.Position(id).x, 23.5, 0.2);
}

TEST(Walls, AWideUnitTakesTheNearestGapThatItFits) {
  ForEachVariant([](const Variant& variant) {
    for (const float radius : {0.5f, 0.6f, 1.f, 1.2f, 1.5f, 2.f}) {
      SCOPED_TRACE(radius);
      Scene scene(32, 48, variant);
      scene.Block({15, 0, 2 + variant.size, 48});
      for (const int width : {1, 2, 3, 4}) scene.Open({15, 9 * width, 3, width});
      const AgentId id = scene.Add({.position = {5.3f, 6.1f}, .radius = radius});
      scene.Move({id}, {27, 6});
      ASSERT_LT(scene.Until(30, [&] { return scene.Position(id).x > 15.5f; }), kInfinity);
      EXPECT_EQ(std::floor(scene.Position(id).y / 9), std::ceil(2 * radius));
      EXPECT_LT(scene.UntilArrived({id}, 30), kInfinity);
      EXPECT_WITHIN("miss", Norm(scene.Position(id) - Vec2{27, 6}), 0.01);
    }
  });
}

TEST(Walls, AUnitTooWideForEveryGapIsToldSo) {
  Scene scene(32, 24);
  scene.Block({15, 0, 1, 24});
  scene.Open({15, 10, 1, 2});
  const Ids pair = {scene.Add({.position = {4, 4}}),
                    scene.Add({.position = {4, 16}, .radius = 1.2f})};
  scene.Move(pair, {27, 20});
  scene.Run(20);
  EXPECT_EQ(scene.State(pair[0]), AgentState::kArrived);
  EXPECT_EQ(scene.State(pair[1]), AgentState::kUnreachable);
  EXPECT_LT(Norm(scene.Position(pair[1]) - Vec2{13.5f, 20}), 1);
}

TEST(Walls, AGoalTightAgainstOneIsReachedWithoutClipping) {
  ForEachVariant([](const Variant& variant) {
    for (const Vec2 goal : {Vec2{19.99f, 8}, Vec2{0.01f, 0.01f}, Vec2{19.95f, 12.05f}}) {
      const float radius = variant.size > 0 ? 1.3f : 0.4f + 0.2f * variant.size;
      Scene scene(32, 24, variant);
      scene.Block({20, 0, 4, 12});
      const AgentId id = scene.Add({.position = {8, 16}, .radius = radius});
      scene.Move({id}, goal);
      EXPECT_LT(scene.UntilArrived({id}, 10), kInfinity) << goal;
      EXPECT_LT(Norm(scene.Position(id) - goal), 1.5f * radius + 0.75f) << goal;
      EXPECT_LT(scene.UntilStill(1), kInfinity) << goal;
    }
  });
}

TEST(Walls, AnAgentPutInOneWalksOutByTheNearSide) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(48, 48, variant);
    scene.Block({10, 10, 24, 24});
    const AgentId id = scene.Add({.position = {14.5f, 20}, .radius = 0.7f + 0.4f * variant.size});
    EXPECT_WITHIN("still s", scene.UntilStill(10), 3);
    EXPECT_LE(DepthInWall(scene.world(), scene.Info(id).options), 0.1f);
    EXPECT_LT(Norm(scene.Position(id) - Vec2{9.5f, 20}), 1.5);
    EXPECT_EQ(scene.State(id), AgentState::kIdle);
  });
}

TEST(Walls, SleepersAndHoldersLeaveABuildingPutOnThem) {
  ForEachVariant([](const Variant& variant) {
    for (const bool hold : {false, true}) {
      Scene scene(80, 80, variant);
      const Ids squad = scene.Army({.position = {62.5f, 62.7f}}, 4, 2, 2);
      ASSERT_OK(hold ? scene.agents().Hold(squad) : scene.agents().Stop(squad));
      scene.Run(5);
      scene.Build({62, 62, 3, 3});
      scene.Run(1.5f);
      for (const AgentId id : squad) {
        EXPECT_LE(DepthInWall(scene.world(), scene.Info(id).options), 0.1f) << hold;
        EXPECT_EQ(scene.Info(id).holding, hold);
      }
      EXPECT_WITHIN("still s", scene.UntilStill(10), 2);
    }
  });
}

TEST(Walls, ABuildingOnAPackedCrowdIsSoonEmpty) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(40, 40, variant);
    const Ids crowd = scene.Army({.position = {14, 14}}, 196, 14, 0.85f);
    scene.Run(1);
    scene.Build({17, 17, 4 + variant.size, 4});
    const auto empty = [&] {
      return std::ranges::all_of(crowd, [&](AgentId id) {
        return DepthInWall(scene.world(), scene.Info(id).options) <= 0.1f;
      });
    };
    EXPECT_WITHIN("empty s", scene.Until(20, empty), 3);
    EXPECT_WITHIN("still s", scene.UntilStill(30), 10);
    EXPECT_WITHIN("overlap at rest %", scene.WorstOverlap(), 20);
  });
}

TEST(Walls, WithNoRoomAnywhereAnAgentWaitsUntilThereIs) {
  Scene scene(12, 12);
  const AgentId id = scene.Add({.position = {3, 3}});
  scene.Block({0, 0, 12, 12});
  scene.Move({id}, {9, 9});
  scene.Run(2);
  EXPECT_EQ(scene.State(id), AgentState::kUnreachable);
  EXPECT_TRUE(scene.IsStill());
  scene.Open({0, 0, 12, 12});
  EXPECT_LT(scene.UntilArrived({id}, 5), kInfinity);
}

TEST(Walls, AnAgentOnItsWayOutOfOneStepsAsideForNobody) {
  Scene scene(24, 24);
  const AgentId id = scene.Add({.position = {10.5f, 12.5f}});
  scene.Block({8, 0, 12, 24});
  const AgentId slow = scene.Add({.position = {9.5f, 12.6f}, .speed = 0.1f});
  scene.Move({id}, {2.5f, 12.5f});
  scene.Move({slow}, {2.5f, 2.5f});
  for (int tick = 0; tick < 15; ++tick) {
    scene.Step();
    ASSERT_NEAR(scene.Positions({id})[0].y, 12.5f, 0.01f);
  }
  EXPECT_LT(scene.Positions({id})[0].x, 8.5f);
}

TEST(Walls, AVehicleWhoseSquareAloneIsBlockedKeepsToItsAcceleration) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(24, 24, variant);
    scene.Block({10, 10, 1, 1});
    const AgentId id =
        scene.Add({.position = {8.6f, 8.6f}, .radius = 1.52f, .speed = 8, .acceleration = 4});
    scene.Move({id}, {3, 3});
    for (int tick = 1; tick <= 10; ++tick) {
      scene.Step();
      ASSERT_LE(Norm(scene.Velocity(id)), 1.01f * 4 * kTick * tick);
    }
    EXPECT_LT(scene.UntilArrived({id}, 10), kInfinity);
  });
}

// The corners of the two rocks are 7.8 apart. The disc just fits between them, and its square not.
TEST(Walls, AWideUnitLeavesABuildingByAGapThatOnlyItsDiscFits) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(30, 30, variant);
    for (const Cell rock : {Cell{10, 16}, {16, 9}, {14, 22}, {16, 22}, {23, 16}})
      scene.Block({rock.x, rock.y, 1, 1});
    const AgentId id = scene.Add({.position = {16.3f, 17}, .radius = 4, .speed = 10});
    scene.Build({18, 14, 4, 6});
    EXPECT_WITHIN("still s", scene.UntilStill(10), 2);
    EXPECT_LE(DepthInWall(scene.world(), scene.Info(id).options), 0.1f);
    EXPECT_LT(scene.Position(id).x, 13);
  });
}

// The yard's doors are 1 and 2 cells wide, and the narrow one is the nearer.
TEST(Walls, AUnitThatFitsNoExitFromABuildingSqueezesOutByTheWidest) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(30, 30, variant);
    scene.Block({10, 10, 10, 10});
    for (const CellRect open : {CellRect{11, 11, 8, 8}, {10, 14, 1, 1}, {19, 14, 1, 2}})
      scene.Open(open);
    const AgentId id = scene.Add({.position = {13, 14.5f}, .radius = 1.4f, .speed = 10});
    scene.Build({11, 11, 8, 8});
    scene.UntilStill(10);
    EXPECT_LE(DepthInWall(scene.world(), scene.Info(id).options), 0.1f);
    EXPECT_GT(scene.Position(id).x, 20);
  });
}

TEST(Walls, APinchedUnitWithNoGapForItsDiscSaysSoUntilThereIsOne) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(24, 24, variant);
    const AgentId id = scene.Add({.position = {9, 9}, .radius = 1.3f});
    for (const Cell rock : {Cell{7, 7}, {7, 10}, {10, 7}, {10, 10}})
      scene.Block({rock.x, rock.y, 1, 1});
    scene.Move({id}, {20, 20});
    scene.Run(0.5f);
    EXPECT_EQ(scene.State(id), AgentState::kUnreachable);
    EXPECT_TRUE(scene.IsStill());
    scene.Open({7, 7, 1, 1});
    EXPECT_LT(scene.UntilArrived({id}, 15), kInfinity);
  });
}

// From a point to the nearest blocked square of the nine round the origin.
float GapToWalls(Vec2 point, uint16_t walls) {
  float gap = kInfinity;
  for (const Cell step : internal::kBlockSteps) {
    if ((walls >> internal::BlockIndex(step) & 1) == 0) continue;
    gap = std::min(gap, std::hypot(std::max(std::abs(point.x - step.x) - 0.5f, 0.f),
                                   std::max(std::abs(point.y - step.y) - 0.5f, 0.f)));
  }
  return gap;
}

TEST(Walls, ASlideOfAnyLengthEndsClearOfThemAndIsNoLongerThanTheMove) {
  ForEachSeed(20, [](Random& random) {
    for (int i = 0; i < 5000; ++i) {
      const float radius = random.Real(0.1f, 0.48f);
      const internal::Footing footing{
          .at = {},
          .local = {random.Real(-0.5f, 0.5f), random.Real(-0.5f, 0.5f)},
          .walls = static_cast<uint16_t>(random.Int(0, 511) & random.Int(0, 511) &
                                         ~(1 << internal::BlockIndex({})))};
      const Vec2 move{random.Real(-1.05f, 1.05f) * radius, random.Real(-1.05f, 1.05f) * radius};
      if (GapToWalls(footing.local, footing.walls) < radius || Norm(move) > 1.05f * radius)
        continue;
      const Vec2 slid = internal::SlideAlongWalls(footing, radius, radius, move, 0);
      ASSERT_LE(Norm(slid), Norm(move) + 1e-5f);
      ASSERT_GE(GapToWalls(footing.local + slid, footing.walls), 0.97f * radius);
    }
  });
}

TEST(Walls, AgentsMeetInTheFarCornersOfTheLargestMap) {
  constexpr float kFar = kMaxGridSide;
  Scene scene(kMaxGridSide, kMaxGridSide);
  const Ids near = scene.Army({.position = {9, 9}}, 20, 5);
  const Ids far = scene.Army({.position = {kFar - 20, kFar - 20}}, 20, 5);
  scene.Move(near, {1, 1});
  scene.Move(far, {kFar - 1, kFar - 1});
  EXPECT_LT(scene.UntilArrived(far, 20), kInfinity);
  EXPECT_WITHIN("still s", scene.UntilStill(30), 10);
  EXPECT_TRUE(scene.All(near, AgentState::kArrived));
  EXPECT_WITHIN("overlap at rest %", scene.WorstOverlap(), 20);
}

}  // namespace
}  // namespace flownav::test
