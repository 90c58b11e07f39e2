// Groups, waypoints, stopping, holding and keeping shape.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

TEST(Groups, EqualOrdersAreOneGroupHoweverManyCallsItTook) {
  const auto run = [](bool one_by_one) {
    Scene scene(48, 32);
    const Ids army = scene.Army({.position = {4, 10}}, 60, 10);
    if (!one_by_one) scene.Move(army, {36, 16});
    for (size_t i = 0; one_by_one && i < army.size(); ++i) {
      scene.Move({army[i], army[i]}, {36, 16});
    }
    EXPECT_LT(scene.UntilArrived(army, 40), kInfinity);
    EXPECT_TRUE(scene.EachHad(army, AgentEventType::kArrived, 1));
    return scene.Positions(army);
  };
  EXPECT_TRUE(run(true) == run(false));
}

TEST(Groups, LatecomersJoinTheBlob) {
  Scene scene(48, 32);
  Ids all;
  for (int wave = 0; wave < 4; ++wave) {
    const Ids army = scene.Army({.position = {4, 13}}, 25, 5);
    scene.Move(army, {34, 16});
    EXPECT_WITHIN("arrive s", scene.UntilArrived(army, 60), 20);
    EXPECT_WITHIN("still s", scene.UntilStill(20), 5);
    all.insert(all.end(), army.begin(), army.end());
  }
  EXPECT_WITHIN("from the goal", scene.Farthest(all, {34, 16}), 1.8 * 0.4 * 10);
  EXPECT_TRUE(scene.EachHad(all, AgentEventType::kArrived, 1));
}

TEST(Groups, TwoSentToNearlyOnePointBothSettle) {
  ForEachVariant([](const Variant& variant) {
    for (const uint8_t team : {0, 1}) {
      Scene scene(56, 32, variant);
      const Ids first = scene.Army({.position = {14, 12}}, 48, 8);
      const Ids second = scene.Army({.position = {46, 12}, .team = team}, 48, 8);
      scene.Move(first, {28, 16});
      scene.Move(second, {28.5f, 16.5f});
      scene.Run(20);
      EXPECT_WITHIN(team == 0 ? "friends still s" : "enemies still s", 20 + scene.UntilStill(60),
                    45);
      EXPECT_WITHIN("from the goal", scene.Farthest(second, {28, 16}), 12);
    }
  });
}

TEST(GroupsSlowTest, InfantryAndTanksPackRoundTheirGoalBeyondAPass) {
  ForEachVariant([](const Variant& variant) {
    const Vec2 goal = {70, 32};
    Scene scene(112, 64, variant);
    scene.Block({44, 0, 16, 64});
    scene.Open({44, 27, 16, 10});
    Ids army = scene.Army({.position = {4, 20}, .radius = 0.7f}, 160 + 32 * variant.size, 16, 1.6f);
    const double area = std::ssize(army) * 0.7 * 0.7 + 16 * 1.4 * 1.4;
    const Ids tanks = scene.Army(
        {.position = {32, 21}, .radius = 1.4f, .acceleration = 8, .turn_rate = 3, .priority = 1},
        16, 8, 3);
    army.insert(army.end(), tanks.begin(), tanks.end());
    scene.Move(army, goal);
    EXPECT_WITHIN("arrive s", scene.UntilArrived(army, 180), 75);
    EXPECT_WITHIN("still s", scene.UntilStill(30), 10);
    // Tanks cannot move up sideways, so this blob is less round than one of infantry.
    EXPECT_WITHIN("spread", scene.Farthest(army, goal) / std::sqrt(area), 2);
  });
}

TEST(Groups, ThoseOfOneProfileAndSizeShareAField) {
  Scene scene(64, 48);
  for (const uint8_t profile : {0, 1}) scene.Block({30, 0, 1, 40}, profile);
  const auto send = [&](const AgentOptions& kind) {
    for (const AgentId id : scene.Army(kind, 9, 3, 2.5f)) scene.Move({id}, {55, 5});
    scene.Run(0.5f);
    return scene.world().fields().stats().misses;
  };
  EXPECT_EQ(send({.position = {3, 3}}), 1);
  EXPECT_EQ(send({.position = {3, 12}, .radius = 0.3f, .speed = 5, .team = 1}), 1);
  EXPECT_EQ(send({.position = {3, 21}, .radius = 0.9f}), 2);
  EXPECT_EQ(send({.position = {3, 30}, .profile = 1}), 3);
}

TEST(Groups, EndlessNewOrdersKeepTheCacheInItsBudget) {
  constexpr size_t kBudget = 256 << 10;
  Scene scene(64, 64, {}, {.field_cache_bytes = kBudget});
  scene.Block({30, 0, 1, 60});
  const Ids squad = scene.Army({.position = {3, 3}, .speed = 0.1f}, 4, 2);
  for (int i = 0; i < 600; ++i) {
    const int row = i / 30;
    scene.Move(squad, {32.5f + i % 30, row + 0.5f});
    scene.Step();
  }
  EXPECT_LE(scene.world().fields().stats().bytes, kBudget);
}

TEST(Groups, TheirFieldsOutlastABudgetOfNothing) {
  const auto visits = [](size_t budget) {
    Scene scene(128, 64, {}, {.field_cache_bytes = budget});
    scene.Block({60, 0, 1, 56});
    for (const float y : {5, 30}) scene.Move(scene.Army({.position = {3, y}}, 4, 2), {120, y});
    scene.Run(10);
    return scene.world().fields().stats().tiles_solved;
  };
  EXPECT_EQ(visits(0), visits(WorldOptions{}.field_cache_bytes));
}

TEST(Waypoints, ArePassedInOrderWithOneEventAtTheEnd) {
  ForEachVariant([](const Variant& variant) {
    const std::vector<Vec2> route = {{40, 8}, {40, 40}, {8, 40}, {24, 20}};
    for (const int rows : {1, 5}) {
      Scene scene(48, 48, variant);
      const Ids army = scene.Army({.position = {6, 6}}, rows * rows, rows);
      for (const Vec2 point : route) scene.Move(army, point, {.queue = true});
      EXPECT_EQ(scene.Info(army[0]).queued, 3);
      std::vector<int> passed(army.size());
      const float time = scene.Until(150, [&] {
        for (size_t i = 0; i < army.size(); ++i) {
          const Vec2 at = scene.Position(army[i]);
          if (passed[i] < 4 && Norm(at - route[passed[i]]) < rows) ++passed[i];
        }
        return scene.All(army, AgentState::kArrived);
      });
      EXPECT_WITHIN("x free time", time / (123.7f / 3), rows == 1 ? 1.02 : 1.4);
      EXPECT_THAT(passed, testing::Each(4));
      EXPECT_EQ(scene.Info(army[0]).queued, 0);
      EXPECT_TRUE(scene.EachHad(army, AgentEventType::kArrived, 1));
    }
  });
}

// Sends `army` by way of `waypoint`. Returns the most by which anyone missed that, and the time.
std::pair<float, float> MarchBy(Scene& scene, const Ids& army, Vec2 waypoint, Vec2 end) {
  scene.Move(army, waypoint);
  scene.Move(army, end, {.queue = true});
  std::vector<double> misses(army.size(), 1e9);
  const float time = scene.Until(90, [&] {
    for (size_t i = 0; i < army.size(); ++i)
      misses[i] = std::min<double>(misses[i], Norm(scene.Position(army[i]) - waypoint));
    return scene.All(army, AgentState::kArrived);
  });
  return {std::ranges::max(misses), time};
}

// The blob of these 64 has a radius of 4.1, and the route takes one of them 21 seconds.
TEST(Waypoints, AGroupPassesAsWideAsItIsOnARoadAndInMud) {
  ForEachVariant([](const Variant& variant) {
    for (const float cost : {0.25f, 1.f, 16.f}) {
      SCOPED_TRACE(cost);
      Scene scene(80, 60, variant);
      scene.SetCost({0, 0, 80, 60}, cost);
      scene.SetCost({0, 0, 1, 1}, 1);
      const Ids army = scene.Army({.position = {6, 40}, .speed = 4 * cost}, 64, 8);
      const auto [miss, time] = MarchBy(scene, army, {40, 15}, {70, 45});
      EXPECT_WITHIN("miss", miss, 5.5);
      EXPECT_WITHIN("s", time, 28);
    }
  });
}

TEST(Waypoints, AGroupInMudDoesNotPassOneThatIsBehindAWall) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(50, 50, variant);
    scene.SetCost({0, 0, 25, 50}, 30);
    scene.Block({25, 0, 1, 34});
    const Ids army = scene.Army({.position = {17.5f, 24}, .speed = 30}, 64, 8);
    scene.Move(army, {26.5f, 31});
    scene.Move(army, {12, 28}, {.queue = true});
    // Each must come to the end of the wall.
    std::vector<float> lowest(army.size());
    scene.Until(90, [&] {
      for (size_t i = 0; i < army.size(); ++i)
        lowest[i] = std::max(lowest[i], scene.Position(army[i]).y);
      return scene.All(army, AgentState::kArrived);
    });
    EXPECT_GT(std::ranges::min(lowest), 33);
  });
}

TEST(Waypoints, APatrolMayVisitOnePointTwice) {
  Scene scene(32, 16);
  const AgentId id = scene.Add({.position = {4, 8}});
  for (const float x : {16, 4, 16, 16, 4}) scene.Move({id, id}, {x, 8}, {.queue = true});
  EXPECT_LE(scene.Info(id).queued, 4) << "naming it twice queued an order twice";
  EXPECT_NEAR(scene.UntilArrived({id}, 60), 15.5, 1);
  EXPECT_EQ(scene.CountEvents(AgentEventType::kArrived, id), 1);
}

TEST(Waypoints, OneQueuedAfterArrivalStartsAtOnce) {
  Scene scene(32, 16);
  const AgentId id = scene.Add({.position = {4, 8}});
  scene.Move({id}, {10, 8});
  ASSERT_LT(scene.UntilArrived({id}, 5), kInfinity);
  scene.Run(5);
  scene.Move({id}, {22, 8}, {.queue = true});
  EXPECT_NEAR(scene.UntilArrived({id}, 10), 4, 0.2);
  EXPECT_EQ(scene.CountEvents(AgentEventType::kArrived, id), 2);
}

TEST(Waypoints, AnOrderThatIsNotQueuedReplacesThemAll) {
  Scene scene(32, 32);
  const AgentId id = scene.Add({.position = {4, 4}});
  for (const float y : {4, 28}) scene.Move({id}, {28, y}, {.queue = true});
  scene.Move({id}, {4, 10});
  EXPECT_EQ(scene.Info(id).queued, 0);
  scene.Run(6);
  EXPECT_LT(Norm(scene.Position(id) - Vec2{4, 10}), 0.01);
}

TEST(Waypoints, OneThatCannotBeReachedIsPassedAsNearAsPossible) {
  Scene scene(40, 24);
  scene.Block({20, 0, 1, 24});
  const AgentId id = scene.Add({.position = {4, 4}});
  scene.Move({id}, {30, 4});
  scene.Move({id}, {4, 20}, {.queue = true});
  EXPECT_LT(scene.Until(6, [&] { return scene.Position(id).x > 18.5f; }), kInfinity);
  EXPECT_LT(scene.UntilArrived({id}, 9), kInfinity);
  EXPECT_LT(Norm(scene.Position(id) - Vec2{4, 20}), 0.01);
}

TEST(Halting, StopAndHoldDropAllOrders) {
  for (const bool hold : {false, true}) {
    Scene scene(32, 32);
    const AgentId id = scene.Add({.position = {4, 4}});
    for (const float y : {4, 28}) scene.Move({id}, {28, y}, {.queue = true});
    scene.Run(1);
    const Vec2 at = scene.Position(id);
    ASSERT_OK(hold ? scene.agents().Hold({id, id}) : scene.agents().Stop({id, id}));
    EXPECT_EQ(scene.Info(id).queued, 0);
    EXPECT_EQ(scene.Info(id).holding, hold);
    EXPECT_EQ(scene.State(id), AgentState::kIdle);
    scene.Run(1);
    EXPECT_EQ(scene.Position(id), at);
    EXPECT_TRUE(scene.IsStill());
    EXPECT_THAT(scene.events(), testing::IsEmpty());
  }
}

TEST(Halting, AnyOtherOrderEndsAHold) {
  Scene scene(32, 32);
  const Ids ids = scene.Army({.position = {4, 4}}, 4, 4, 6);
  ASSERT_OK(scene.agents().Hold(ids));
  ASSERT_OK(scene.agents().Stop({ids[0]}));
  scene.Move({ids[1]}, {20, 10});
  scene.Move({ids[2]}, {20, 16}, {.queue = true});
  scene.Follow({ids[3]}, ids[0]);
  EXPECT_LT(scene.UntilArrived({ids[1], ids[2], ids[3]}, 10), kInfinity);
  for (const AgentId id : ids) EXPECT_FALSE(scene.Info(id).holding);
}

TEST(KeepShape, EachAgentGoesToItsOwnPlace) {
  ForEachVariant([](const Variant& variant) {
    for (const bool wall : {false, true}) {
      Scene scene(64, 40, variant);
      if (wall) scene.Block({28, 0, 2, 28});
      const int columns = 4 + variant.size;
      const Ids army = scene.Army({.position = {5, 8}}, 5 * columns, 5, 2);
      const std::vector<Vec2> before = scene.Positions(army);
      const Vec2 shift = Vec2{50, 14} - (before.front() + before.back()) * 0.5f;
      scene.Move(army, {50, 14}, {.keep_shape = true});
      EXPECT_WITHIN("arrive s", scene.UntilArrived(army, 120), wall ? 40 : 17);
      EXPECT_WITHIN("still s", scene.UntilStill(20), 5);
      float off = 0;
      for (size_t i = 0; i < army.size(); ++i) {
        off = std::max(off, Norm(scene.Position(army[i]) - before[i] - shift));
      }
      EXPECT_WITHIN(wall ? "off its place after a wall" : "off its place", off, wall ? 1 : 0.05);
      EXPECT_LE(scene.world().fields().stats().misses, 2) << "the group should share a field";
      EXPECT_TRUE(scene.EachHad(army, AgentEventType::kArrived, 1));
    }
  });
}

TEST(KeepShape, EachGoesRoundTheRockThatHidesItsPlace) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(60, 30, variant);
    const Ids squad = scene.Army({.position = {4.5f, 10.5f}}, 9, 3, 5);
    // Each place is in a niche that opens away from them and from the goal.
    for (const int y : {10, 20}) {
      scene.Block({44, y - 1, 2, 3});
      scene.Open({45, y, 1, 1});
    }
    const std::vector<Vec2> starts = scene.Positions(squad);
    scene.Move(squad, {40.5f, 15.5f}, {.keep_shape = true});
    EXPECT_WITHIN("arrive s", scene.UntilArrived(squad, 40), 16);
    for (size_t i = 0; i < squad.size(); ++i)
      EXPECT_WITHIN("miss", Norm(scene.Position(squad[i]) - starts[i] - Vec2{31, 0}), 0.25);
  });
}

TEST(KeepShape, AVehicleOnARoadBrakesForItsPlaceOnTheVerge) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(60, 20, variant);
    scene.SetCost({0, 0, 40, 20}, 0.25f);
    const Ids pair = scene.Army({.position = {4.5f, 7.5f}, .acceleration = 3}, 2, 2, 6);
    scene.Move(pair, {40.5f, 10.5f}, {.keep_shape = true});
    float farthest = 0;
    const float time = scene.Until(30, [&] {
      farthest = std::max(farthest, scene.High(pair).x);
      return scene.All(pair, AgentState::kArrived);
    });
    EXPECT_WITHIN("arrive s", time, 9);
    EXPECT_WITHIN("overshoot", farthest - 40.5f, 0.1);
  });
}

TEST(KeepShape, HoldsFromWaypointToWaypoint) {
  Scene scene(64, 64);
  const Ids army = scene.Army({.position = {6, 6}}, 9, 3, 2);
  const std::vector<Vec2> before = scene.Positions(army);
  for (const float y : {8, 50}) scene.Move(army, {50, y}, {.queue = true, .keep_shape = true});
  EXPECT_WITHIN("arrive s", scene.UntilArrived(army, 90), 30);
  for (size_t i = 0; i < army.size(); ++i) {
    EXPECT_WITHIN("off its place", Norm(scene.Position(army[i]) - before[i] - Vec2{42, 42}), 0.05);
  }
}

TEST(KeepShape, ThoseWhosePlaceHasNoRoomStillArriveNearby) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(48, 24, variant);
    scene.Block({40, 0, 1, 24});
    scene.Block({34, 3, 3, 3});
    const Ids army = scene.Army({.position = {5, 8}}, 25, 5, 2);
    scene.Move(army, {38, 2.5f}, {.keep_shape = true});
    EXPECT_WITHIN("arrive s", scene.UntilArrived(army, 90), 30);
    EXPECT_WITHIN("from the goal", scene.Farthest(army, {38, 2.5f}), 8);
    EXPECT_WITHIN("still s", scene.UntilStill(30), 10);
    EXPECT_WITHIN("overlap at rest %", scene.WorstOverlap(), 20);
  });
}

}  // namespace
}  // namespace flownav::test
