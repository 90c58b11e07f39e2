// A unit gets where it can, stays where its routes can leave, and tells the truth about both.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <optional>

#include "flownav/formats/moving_ai.h"
#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

// Steps until `done`, as Scene::Until does, and fails if a unit is ever cut off from `home`.
float UntilWithARouteHome(Scene& scene, const Ids& ids, Vec2 home, float limit,
                          absl::FunctionRef<bool()> done) {
  const float radius = scene.Info(ids[0]).options.radius;
  FlowField field = scene.world().GetField({.goal = scene.At(home), .radius = radius}).value();
  std::optional<Vec2> cut_off;
  const float seconds = scene.Until(limit, [&] {
    for (const AgentId id : ids) {
      const SampleState state = field.Sample(scene.Info(id).options.position).state;
      if (state == SampleState::kUnreachable && !cut_off) cut_off = scene.Position(id);
    }
    return done();
  });
  EXPECT_EQ(cut_off, std::nullopt);
  return seconds;
}

TEST(TrueStates, AUnitOnACellBorderGetsRoundACornerThatItMeetsHeadOn) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(24, 24, variant);
    scene.Block({10, 8, 2 + variant.size, 2});
    const AgentId id = scene.Add({.position = {16, 10}, .radius = 0.4f + 0.05f * variant.size});
    scene.Move({id}, {4, 10});
    EXPECT_WITHIN("arrival s", scene.UntilArrived({id}, 20), 5);
    EXPECT_WITHIN("miss", Norm(scene.Position(id) - Vec2{4, 10}), 0.01);
  });
}

TEST(TrueStates, AUnitArrivesAtAGoalThatIsTooDeepInACornerForItsDisc) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(32, 32, variant);
    scene.Block({9, 9, 1, 8});
    scene.Block({9, 9, 8, 1});
    const AgentId id =
        scene.Add({.position = {20.3f, 22.7f}, .radius = 0.4f + 0.09f * variant.size});
    scene.Move({id}, {10, 10});
    EXPECT_WITHIN("arrival s", scene.UntilArrived({id}, 20), 7);
    // The centre of the corner's cell is 0.71 away.
    EXPECT_WITHIN("miss", Norm(scene.Position(id) - Vec2{10, 10}), 0.75);
    EXPECT_TRUE(scene.EachHad({id}, AgentEventType::kStuck, 0));
  });
}

TEST(TrueStates, AVehicleKeepsItsSpeedAlongASlantedWall) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(80, 60, variant);
    const Polygon rock = {
        {scene.Point({10, 0}), scene.Point({70, 0}), scene.Point({60, 40}), scene.Point({20, 20})}};
    ASSERT_OK(scene.world().AddObstacle({.shape = rock}).status());
    const AgentId id = scene.Add(
        {.position = {6, 6}, .radius = 2, .speed = 9, .acceleration = 20 + 2.f * variant.size});
    scene.Move({id}, {76, 6});
    EXPECT_WITHIN("arrival s", scene.UntilArrived({id}, 80), 13.5 - kTick);
  });
}

TEST(TrueStates, AVehicleArrivesFromAnySideAtAGoalBetweenRocks) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(24, 24, variant);
    scene.Block({12, 10, 1, 1});
    scene.Block({10, 12, 2, 1});
    const Vec2 goal = {12.04f, 11.14f + 0.1f * variant.size};
    for (int i = 0; i < 12; ++i) {
      const AgentId id = scene.Add({.position = Vec2{12, 12} + Bearing(i * kPi / 6) * 9,
                                    .radius = 1,
                                    .speed = 4.1f,
                                    .acceleration = 2.7f,
                                    .turn_rate = 3.4f});
      scene.Move({id}, goal);
      EXPECT_WITHIN("arrival s", scene.UntilArrived({id}, 40), 15) << "from bearing " << i;
      EXPECT_WITHIN("miss", Norm(scene.Position(id) - goal), 1.5) << "from bearing " << i;
      ASSERT_OK(scene.agents().Remove(id));
    }
  });
}

TEST(TrueStates, AVehicleThatComesRoundAgainDoesNotArriveShortOfItsPoint) {
  ForEachVariant([](const Variant& variant) {
    // It is sent to a point beside it, and so overshoots by more and more.
    for (int i = 0; i < 12; ++i) {
      Scene scene(48, 24, variant);
      const AgentId id =
          scene.Add({.position = {2, 8}, .radius = 1.9f, .speed = 3.5f, .acceleration = 1.8f});
      scene.Move({id}, {46, 8});
      scene.Run(3);
      const Vec2 goal = scene.Position(id) + Vec2{0.3f * i, 1.5f + 0.3f * variant.size};
      scene.Move({id}, goal);
      EXPECT_WITHIN("arrival s", scene.UntilArrived({id}, 20), 7) << i;
      EXPECT_WITHIN("miss", Norm(scene.Position(id) - goal), 0.25) << i;
    }
  });
}

TEST(TrueStates, AVehicleThatCannotStopInRangeArrivesOnlyOnce) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(48, 24, variant);
    const AgentId id = scene.Add({.position = {2, 8}, .speed = 6, .acceleration = 4});
    scene.Move({id}, {46, 8});
    scene.Run(2);
    const Vec2 goal = scene.Position(id) + Vec2{0.5f, 0.3f * variant.size};
    scene.Move({id}, goal, {.range = 1});
    scene.Run(8);
    EXPECT_TRUE(scene.EachHad({id}, AgentEventType::kArrived, 1));
    EXPECT_WITHIN("gap", Norm(scene.Position(id) - goal) - 0.4f, 1);
  });
}

TEST(TrueStates, AVehicleThatStartsSlowlyOnAFastRoadIsNotStuck) {
  Scene scene(64, 3);
  scene.SetCost({0, 0, 64, 3}, 0.005f);
  const AgentId id = scene.Add({.position = {1.5f, 1.5f}, .acceleration = 1});
  scene.Move({id}, {60.5f, 1.5f});
  EXPECT_WITHIN("arrival s", scene.UntilArrived({id}, 30), 17);
  EXPECT_TRUE(scene.EachHad({id}, AgentEventType::kStuck, 0));
}

// The pocket is 2 cells square, and opens between two corners 1.41 apart. That lets the discs
// through, but not the square of 2 cells by which routes go.
TEST(TrueStates, NeitherMomentumNorACrowdTakesAUnitIntoAPocketThatRoutesCannotLeave) {
  ForEachVariant([](const Variant& variant) {
    for (const int count : {1, 12}) {
      SCOPED_TRACE(testing::Message() << count << " units");
      Scene scene(40, 40, variant);
      scene.Block({0, 0, 40, 11});
      scene.Block({0, 0, 11, 40});
      scene.Open({10, 10, 2, 2});
      const Vec2 home = {26, 26};
      const Ids ids = scene.Army({.position = home,
                                  .radius = 0.6f + 0.05f * variant.size,
                                  .speed = 7.7f,
                                  .acceleration = 9.5f},
                                 count, 4, 1.5f);
      // They pack against its mouth, and are then sent into it.
      for (const Vec2 goal : {Vec2{12, 12}, Vec2{10.9f, 10.9f}}) {
        scene.Move(ids, goal);
        UntilWithARouteHome(scene, ids, home, 12, [] { return false; });
      }
      EXPECT_TRUE(scene.All(ids, AgentState::kUnreachable));
      scene.Move(ids, home);
      EXPECT_WITHIN("back s", scene.UntilArrived(ids, 30), 15);
    }
  });
}

// Plays a trip on the top left of a public map, which has a tenth of its cells blocked at random.
void ExpectArrivalAmongRandomRocks(AgentOptions unit, Vec2 goal) {
  const char* data = std::getenv("FLOWNAV_DATA");
  if (data == nullptr || *data == '\0') GTEST_SKIP() << "FLOWNAV_DATA is not set";
  const formats::MovingAiMap map =
      formats::ReadMovingAiMap(std::filesystem::path(data) / "movingai/random/random512-10-0.map")
          .value();
  ForEachVariant([&](const Variant& variant) {
    Scene scene(256, 256, variant);
    for (const Cell cell : CellsOf({0, 0, 256, 256})) {
      if (map.IsBlocked(cell)) scene.Block({cell.x, cell.y, 1, 1});
    }
    const AgentId id = scene.Add(unit);
    scene.Move({id}, goal);
    const FieldRequest request = {.goal = scene.At(goal), .radius = scene.Length(unit.radius)};
    ASSERT_EQ(scene.world().GetField(request).value().Sample(scene.Point(unit.position)).state,
              SampleState::kMoving);
    const auto done = [&] { return scene.State(id) == AgentState::kArrived; };
    EXPECT_WITHIN("there s", UntilWithARouteHome(scene, {id}, unit.position, 120, done), 90);
    scene.Move({id}, unit.position);
    EXPECT_WITHIN("back s", scene.UntilArrived({id}, 120), 90);
  });
}

TEST(TrueStatesDataTest, AVehicleDoesNotPivotForEverBesideItsGoal) {
  ExpectArrivalAmongRandomRocks({.position = {33.6993294f, 144.171417f},
                                 .radius = 1,
                                 .speed = 4.09888268f,
                                 .acceleration = 2.71166134f,
                                 .turn_rate = 3.39630008f},
                                {75.0400009f, 111.144714f});
}

TEST(TrueStatesDataTest, AVehicleDoesNotSlideIntoAPocketAmongRocks) {
  ExpectArrivalAmongRandomRocks({.position = {78.7631531f, 178.821533f},
                                 .radius = 0.6f,
                                 .speed = 7.69077253f,
                                 .acceleration = 9.49493027f},
                                {32.8496552f, 201.003571f});
}

TEST(TrueStates, ABuildingDoesNotPushAUnitThroughASealedWall) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(64, 32, variant);
    scene.Block({30, 0, 1, 32});
    const AgentId id = scene.Add({.position = {29.55f, 14.5f}});
    const int side = 4 + std::max(0, 4 * variant.size);
    scene.Build({26 - variant.size, 14 - side / 2, 4 + variant.size, side});
    float farthest = 0;
    scene.Until(5, [&] {
      farthest = std::max(farthest, scene.Position(id).x);
      return false;
    });
    EXPECT_LT(farthest, 30);
    EXPECT_WITHIN("depth in wall", DepthInWall(scene.world(), scene.Info(id).options), 0.01);
  });
}

TEST(TrueStates, AUnitUnderAWallThatCutsTheMapLeavesOnTheSideOfItsGoal) {
  ForEachVariant([](const Variant& variant) {
    const int thickness = 2 + variant.size;
    // The exit away from the goal is a little farther, as near, and a little nearer.
    for (const float past_middle : {0.1f, 0.f, -0.1f, -0.2f}) {
      Scene scene(48, 16, variant);
      const float x = 20 + thickness / 2.f + past_middle;
      const AgentId id = scene.Add({.position = {x - 3 * kTick, 8.5f}});
      scene.Move({id}, {40, 8.5f});
      scene.Step();
      scene.Block({20, 0, thickness, 16});
      EXPECT_WITHIN("arrival s", scene.UntilArrived({id}, 20), 9) << past_middle;
      EXPECT_TRUE(scene.EachHad({id}, AgentEventType::kUnreachable, 0)) << past_middle;
    }
  });
}

TEST(TrueStates, AUnitAtTheEdgeOfAThickWallDoesNotWalkThroughItToItsGoal) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(48, 16, variant);
    const AgentId id = scene.Add({.position = {20.2f, 8.5f}});
    scene.Move({id}, {40, 8.5f});
    scene.Step();
    scene.Block({20, 0, 8 + variant.size, 16});
    scene.Run(8);
    EXPECT_EQ(scene.State(id), AgentState::kUnreachable);
    EXPECT_LT(scene.Position(id).x, 20);
  });
}

TEST(TrueStates, AUnitKeepsItsSpeedAsFarFromZeroAsAGridMayLie) {
  ForEachVariant([](Variant variant) {
    // The farthest origin that a world accepts is 4,194,304 cells from zero.
    const float cells = variant.size == 0 ? 1e6f : 4.19e6f;
    variant.origin = Vec2{cells, variant.size < 0 ? -cells : cells} * variant.cell_size;
    Scene scene(256, 128, variant);
    const AgentId id = scene.Add({.position = {5, 5}, .speed = 1.4f});
    const Vec2 way = scene.Point({230, 105}) - scene.Point({5, 5});
    const float due = Norm(way) / scene.Length(1.4f);
    scene.Move({id}, {230, 105});
    int ticks = 0;
    for (; scene.State(id) != AgentState::kArrived && ticks < 2 * 60 * due; ++ticks) {
      scene.Step(1.f / 60);
    }
    EXPECT_WITHIN("time off %", 100 * std::abs(ticks / 60.f / due - 1), 1);
    EXPECT_WITHIN("miss", Norm(scene.Position(id) - Vec2{230, 105}), 1);
  });
}

TEST(TrueStates, ASlowUnitKeepsItsSpeedAtTheFarEndOfTheLongestGrid) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(kMaxGridSide, 64, variant);
    const float cost = 40 + 10.f * variant.size;
    // Both ends are tried, as a mirror swaps them.
    for (const int x : {16000, 360}) {
      scene.SetCost({x - 10, 0, 40, 64}, cost);
      const Vec2 start = {static_cast<float>(x), 32.5f};
      const AgentId id = scene.Add({.position = start, .speed = 1});
      scene.Move({id}, start + Vec2{20, 0});
      for (int tick = 0; tick < 100 * 60; ++tick) scene.Step(1.f / 60);
      const float speed = (scene.Position(id).x - start.x) / 100;
      EXPECT_WITHIN("speed off %", 100 * std::abs(speed * cost - 1), 1) << "at " << x;
      EXPECT_TRUE(scene.EachHad({id}, AgentEventType::kStuck, 0));
      ASSERT_OK(scene.agents().Remove(id));
    }
  });
}

}  // namespace
}  // namespace flownav::test
