// Friends make way and go back to their places. Enemies do not.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

float FarthestFrom(Scene& scene, const Ids& ids, const std::vector<Vec2>& places) {
  float farthest = 0;
  for (size_t i = 0; i < ids.size(); ++i)
    farthest = std::max(farthest, Norm(scene.Position(ids[i]) - places[i]));
  return farthest;
}

Ids Both(Ids some, const Ids& others) {
  some.insert(some.end(), others.begin(), others.end());
  return some;
}

// The seconds until all have arrived, and the most that `measure` gives on the way.
template <class Measure>
std::pair<float, float> PeakUntilArrived(Scene& scene, const Ids& ids, float seconds,
                                         Measure measure) {
  float peak = 0;
  const float time = scene.Until(seconds, [&] {
    peak = std::max(peak, measure());
    return scene.All(ids, AgentState::kArrived);
  });
  return {time, peak};
}

// From (12, 8) to (36, 20), with two bends.
void CutBentPass(Scene& scene, int rows, int wide) {
  scene.Block({12, 0, 24, rows});
  scene.Open({12, 8, 10 + wide, wide});
  scene.Open({22, 8, wide, 12});
  scene.Open({22, 20, 14, wide});
}

TEST(MakingWay, FriendsAtRestLeaveAPassForAUnitOfAnySize) {
  struct Case {
    int wide;
    float radius;
    AgentOptions friends;
  };
  ForEachVariant([](const Variant& variant) {
    for (Case one : {Case{1, 0.4f, {}}, Case{2, 0.5f, {.radius = 0.5f}}, Case{3, 1.4f, {}},
                     Case{2, 0.4f, {.radius = 0.9f, .acceleration = 4, .turn_rate = 2}}}) {
      SCOPED_TRACE(testing::Message() << "a radius of " << one.radius << " in " << one.wide);
      Scene scene(56, 36, variant);
      CutBentPass(scene, 36, one.wide);
      const Vec2 post = {22 + one.wide / 2.f, 14};
      one.friends.position = {3, 6};
      const Ids friends = scene.Army(one.friends, one.friends.turn_rate ? 3 : 10, 3, 2);
      scene.Move(friends, post);
      ASSERT_LT(scene.UntilArrived(friends, 60) + scene.UntilStill(20), kInfinity);
      const float spread = scene.Farthest(friends, post);

      const AgentId walker = scene.Add({.position = {4, 9}, .radius = one.radius});
      scene.Move({walker}, {52, 30});
      EXPECT_WITHIN("arrive s", scene.UntilArrived({walker}, 120), 45);
      scene.Run(25);
      EXPECT_TRUE(scene.IsStill());
      EXPECT_TRUE(scene.EachHad(friends, AgentEventType::kArrived, 1));
      EXPECT_WITHIN("farther out", scene.Farthest(friends, post) - spread, 6);
    }
  });
}

TEST(MakingWay, ALineOfFriendsStepsAsideAndGoesBack) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(64, 24, variant);
    const Ids line = scene.Army({.position = {28, 0.5f}, .heading = {0, 1}}, 24, 24);
    const std::vector<Vec2> places = scene.Positions(line);
    const Ids squad = scene.Army({.position = {8, 9}}, 36 + 6 * variant.size, 6);
    scene.Move(squad, {56, 12});
    const auto [time, aside] =
        PeakUntilArrived(scene, squad, 60, [&] { return FarthestFrom(scene, line, places); });
    EXPECT_WITHIN("arrive s", time, 20);
    EXPECT_GT(aside, 0.4f);
    scene.Run(8);
    EXPECT_TRUE(scene.IsStill());
    EXPECT_WITHIN("from their places", FarthestFrom(scene, line, places), 0.6);
    EXPECT_TRUE(scene.All(line, AgentState::kIdle));
    for (const AgentId id : line) EXPECT_NEAR(scene.Heading(id).y, 1, 0.01);
  });
}

TEST(MakingWay, AnOrderOrATeleportEndsTheWayBack) {
  for (const bool teleport : {false, true}) {
    Scene scene(40, 9);
    scene.Block({6, 0, 10, 4});
    scene.Block({6, 5, 10, 4});
    const AgentId idle = scene.Add({.position = {10.5f, 4.5f}});
    scene.Move({scene.Add({.position = {3, 4.5f}})}, {38, 4.5f});
    ASSERT_LT(scene.Until(10, [&] { return scene.Position(idle).x > 16; }), kInfinity);
    ASSERT_OK(teleport ? scene.agents().Teleport(idle, {18, 1}) : scene.agents().Stop({idle}));
    scene.Run(15);
    EXPECT_GT(scene.Position(idle).x, 15);
  }
}

TEST(MakingWay, TheLightGoRoundTheHeavy) {
  ForEachVariant([](const Variant& variant) {
    for (AgentOptions heavy :
         {AgentOptions{.radius = 1, .speed = 2, .heading = {0, 1}, .turn_rate = 1},
          AgentOptions{.radius = 2, .speed = 1}, AgentOptions{.mass = 10}}) {
      Scene scene(64, 40, variant);
      heavy.position = {30, 20};
      const AgentId id = scene.Add(heavy);
      const Ids infantry = scene.Army({.position = {10, 17}}, 42 + 7 * variant.size, 7);
      scene.Move(infantry, {56, 20});
      const auto [time, moved] = PeakUntilArrived(
          scene, infantry, 60, [&] { return Norm(scene.Position(id) - heavy.position); });
      EXPECT_WITHIN("arrive s", time, 20);
      EXPECT_WITHIN("moved", moved, 2);
    }
  });
}

TEST(MakingWay, AVehicleLeavesAGateByDriving) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(64, 40, variant);
    scene.Block({29, 0, 2, 40});
    scene.Open({29, 19, 2, 2});
    const AgentId tank =
        scene.Add({.position = {30, 20}, .radius = 0.9f, .heading = {0, 1}, .turn_rate = 1});
    const Ids infantry = scene.Army({.position = {14, 18}}, 20, 5);
    scene.Move(infantry, {56, 20});
    float slid = 0;
    const float time = scene.Until(60, [&] {
      // In the gate, the walls may turn it aside.
      if (scene.Position(tank).x > 32)
        slid += std::abs(Cross(scene.Heading(tank), scene.Velocity(tank))) * kTick;
      return scene.All(infantry, AgentState::kArrived);
    });
    EXPECT_WITHIN("arrive s", time, 30);
    EXPECT_WITHIN("slid", slid, 0.5);
    scene.Run(15);
    EXPECT_WITHIN("from its place", Norm(scene.Position(tank) - Vec2{30, 20}), 0.5);
  });
}

TEST(MakingWaySlowTest, VehiclesThatMeetInABentPassKeepApart) {
  ForEachVariant([](const Variant& variant) {
    for (const float radius : {0.4f, 0.9f}) {
      Scene scene(60, 40, variant);
      CutBentPass(scene, 40, radius < 0.5f ? 3 : 6);
      AgentOptions unit = {.position = {2, 6}, .radius = radius, .acceleration = 3, .turn_rate = 2};
      const Ids eastward = scene.Army(unit, 12 + 4 * variant.size, 4, 2.6f * radius);
      unit.position = {42, 18};
      const Ids westward = scene.Army(unit, 12, 4, 2.6f * radius);
      scene.Move(eastward, {52, 32});
      scene.Move(westward, {5, 30});
      const auto [time, overlap] = PeakUntilArrived(scene, Both(eastward, westward), 240,
                                                    [&] { return scene.WorstOverlap(); });
      EXPECT_WITHIN("arrive s", time, 90);
      EXPECT_WITHIN("overlap %", overlap, 50);
    }
  });
}

TEST(MakingWay, FilesTakeTurnsWhereTwoCannotPass) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(56, 30, variant);
    CutBentPass(scene, 30, 1);
    const Ids eastward = scene.Army({.position = {7, 7}}, 3, 3);
    const Ids westward = scene.Army({.position = {40, 19}}, 3, 3);
    scene.Move(eastward, {50, 20});
    scene.Move(westward, {3, 20});
    const auto [time, overlap] = PeakUntilArrived(scene, Both(eastward, westward), 120,
                                                  [&] { return scene.WorstOverlap(); });
    EXPECT_WITHIN("arrive s", time, 40);
    EXPECT_WITHIN("overlap %", overlap, 50);
  });
}

TEST(MakingWay, TheFastCarryNobodyAlong) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(56, 30, variant);
    CutBentPass(scene, 30, 1);
    const Ids slow = scene.Army({.position = {9.5f, 7.5f}, .speed = 1}, 4, 2);
    const Ids fast = scene.Army({.position = {5.5f, 7.5f}, .speed = 6}, 6, 2);
    scene.Move(slow, {44, 20});
    scene.Move(fast, {41, 20});
    float fastest = 0;
    const float time = scene.Until(120, [&] {
      for (const AgentId id : slow) fastest = std::max(fastest, Norm(scene.Velocity(id)));
      return scene.All(Both(slow, fast), AgentState::kArrived);
    });
    EXPECT_WITHIN("arrive s", time, 60);
    EXPECT_WITHIN("speed", fastest, 1.01);
  });
}

TEST(EnemiesSlowTest, BlockEachOtherInACorridor) {
  ForEachVariant([](const Variant& variant) {
    for (const int wide : {1, 4}) {
      Scene scene(64, 24, variant);
      scene.Block({22, 0, 20, 24});
      scene.Open({22, 10, 20, wide});
      const Ids eastward = scene.Army({.position = {12, 8}}, 28, 7);
      const Ids westward =
          scene.Army({.position = {48, 8}, .speed = 3.f + variant.size, .team = 1}, 28, 7);
      scene.Move(eastward, {58, 12});
      scene.Move(westward, {6, 12});
      float nearest = kInfinity;
      scene.Until(80, [&] {
        const std::vector<Vec2> others = scene.Positions(westward);
        for (const Vec2 own : scene.Positions(eastward)) {
          for (const Vec2 other : others) nearest = std::min(nearest, Norm(own - other));
        }
        return false;
      });
      EXPECT_WITHIN("overlap %", 100 * (1 - nearest / 0.8f), 30);
      if (wide > 1) continue;
      EXPECT_LT(scene.High(eastward).x, scene.Low(westward).x);
      EXPECT_TRUE(scene.All(Both(eastward, westward), AgentState::kStuck));
      EXPECT_WITHIN("then still s", scene.UntilStill(60), 30);
    }
  });
}

}  // namespace
}  // namespace flownav::test
