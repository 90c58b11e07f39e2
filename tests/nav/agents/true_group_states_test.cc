// The members of a group arrive only where they are due, keep off dear ground, and are not upset by
// an order that they already have.
#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

TEST(TrueGroupStates, AllThatFitAGapGetThroughAndTheRestStandClearOfIt) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(96, 72, variant);
    scene.Block({47, 0, 3, 72});
    scene.Open({47, 35, 3, 3});
    const int count = 10 + 2 * variant.size;
    Ids fitting;
    for (const Ids& army :
         {scene.Army({.position = {10, 13}, .speed = 7}, count, 2),
          scene.Army({.position = {8, 57}, .radius = 0.9f, .speed = 5}, count, 2, 2),
          scene.Army({.position = {6, 34}, .radius = 1.4f, .speed = 4}, 10, 2, 3)}) {
      fitting.insert(fitting.end(), army.begin(), army.end());
    }
    const Ids giants = scene.Army({.position = {24, 33}, .radius = 2.3f}, 10, 2, 4.8f);
    Ids all = fitting;
    all.insert(all.end(), giants.begin(), giants.end());
    const Vec2 goal = {70, 36};
    scene.Move(all, goal);

    float farthest_arrival = 0;
    scene.Until(120, [&] {
      for (const AgentEvent& event : scene.agents().events()) {
        if (event.type != AgentEventType::kArrived) continue;
        farthest_arrival = std::max(farthest_arrival, Norm(scene.Position(event.agent) - goal));
      }
      return false;
    });
    // Packed tightly, those that fit would reach about 6 cells from the goal.
    EXPECT_WITHIN("farthest arrival", farthest_arrival, 12);
    EXPECT_TRUE(scene.All(fitting, AgentState::kArrived));
    EXPECT_WITHIN("farthest", scene.Farthest(fitting, goal), 12);
    EXPECT_TRUE(scene.All(giants, AgentState::kUnreachable));
    // The widest that fits could stand in the mouth of the gap.
    for (const Vec2 at : scene.Positions(giants)) {
      EXPECT_GE(Norm(at - Vec2{47 - 1.4f, 36.5f}), 0.95f * (2.3f + 1.4f)) << "a giant is at " << at;
    }
  });
}

// Packed in a sunflower round `center`, as a group is that has arrived there.
Ids AddBlob(Scene& scene, Vec2 center, int count) {
  Ids ids;
  for (int i = 0; i < count; ++i) {
    const Vec2 offset = Bearing(2.4f * i) * (0.52f * std::sqrt(static_cast<float>(i)));
    ids.push_back(scene.Add({.position = center + offset, .speed = 4}));
  }
  return ids;
}

TEST(TrueGroupStates, AGroupFlowsRoundABuildingAndLeavesNoStragglers) {
  ForEachVariant([](const Variant& variant) {
    for (const CellRect house : {CellRect{28, 24, 6, 5}, {24, 26, 10, 1}, {10, 10, 24, 24}}) {
      Scene scene(64, 56, variant);
      const Ids ids = AddBlob(scene, {46, 28 + 2.f * variant.size}, 100);
      scene.Move(ids, Goal::RimOf(scene.Build(house)));
      // The last of them could walk to its wall in 4.3 s.
      EXPECT_WITHIN("arrival s", scene.UntilArrived(ids, 30), 11) << house.columns;
      EXPECT_WITHIN("still s", scene.UntilStill(30), 8) << house.columns;
      for (const Vec2 at : scene.Positions(ids)) {
        const Vec2 wall{std::clamp<float>(at.x, house.x, house.x + house.columns),
                        std::clamp<float>(at.y, house.y, house.y + house.rows)};
        ASSERT_LT(Norm(at - wall), 4.5f) << house.columns;
      }
    }
  });
}

TEST(TrueGroupStates, TheLastOfAGroupNeedNotPushIntoItsBlob) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(48, 32, variant);
    const Ids ids = AddBlob(scene, {32, 16.f + variant.size}, 100);
    scene.Move(ids, {12.5f, 16.5f});
    EXPECT_WITHIN("arrival s", scene.UntilArrived(ids, 30), 9.5);
    EXPECT_WITHIN("still s", scene.UntilStill(30), 5);
    EXPECT_WITHIN("farthest", scene.Farthest(ids, {12.5f, 16.5f}), 1.8 * 0.4 * 10);
  });
}

TEST(TrueGroupStates, BeingHeldUpJustOutOfRangeDoesNotMakeAGoalUnreachable) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(24, 16, variant);
    const Goal goal = Goal::RimOf(scene.Build({4, 4, 4, 8}));
    // It is on the rim already, but behind two crawlers that it may not push.
    const AgentId id = scene.Add({.position = {8.8f, 8.5f}, .radius = 0.2f});
    scene.Move(
        scene.Army({.position = {8.45f, 8.3f}, .radius = 0.2f, .speed = 0.001f, .priority = 1}, 2,
                   2, 0.4f),
        {20, 8.5f});
    scene.Move({id}, goal, {.range = 0.05f});
    scene.Run(3);
    EXPECT_TRUE(scene.EachHad({id}, AgentEventType::kUnreachable, 0));
  });
}

// Fails if a centre is ever on ground that costs over 1.
void ExpectArrivalOverCheapGround(Scene& scene, const Ids& ids, Vec2 goal) {
  scene.Move(ids, goal);
  const GridProfile& ground = scene.world().GetProfile(0);
  std::optional<Vec2> strayed;
  const float seconds = scene.Until(120, [&] {
    for (const AgentId id : ids) {
      const Cell cell = ground.grid().CellAt(scene.Info(id).options.position).value_or(Cell{});
      if (ground.GetCost(cell) > 1) strayed = scene.Position(id);
    }
    return strayed || scene.All(ids, AgentState::kArrived);
  });
  EXPECT_EQ(strayed, std::nullopt);
  EXPECT_WITHIN("arrival s", seconds, 120);
}

TEST(TrueGroupStates, ACrowdPushesNobodyOffACauseway) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(128, 64, variant);
    scene.SetCost({50, 0, 20, 64}, 1000);
    scene.SetCost({50, 30, 20, 4}, 1);
    const Ids ids = scene.Army({.position = {20, 25}}, 200 + 30 * variant.size, 14, 0.9f);
    ExpectArrivalOverCheapGround(scene, ids, {110, 32});
  });
}

TEST(TrueGroupStates, ACrowdPushesNobodyIntoALakeThatItGoesRound) {
  ForEachVariant([](const Variant& variant) {
    for (const float cost : {50.f, 4.f}) {
      SCOPED_TRACE(testing::Message() << "cost " << cost);
      Scene scene(64, 64, variant);
      scene.SetCost({24, 0, 16, 40}, cost);
      const Ids ids = scene.Army({.position = {6, 14}}, 60 + 10 * variant.size, 10);
      ExpectArrivalOverCheapGround(scene, ids, {56, 18});
    }
  });
}

// Two equal scenes are stepped together, and one of them has its order again every second.
void ExpectRepeatsToChangeNothing(Scene& once, Scene& often, const Ids& ids,
                                  absl::FunctionRef<void(Scene&)> order) {
  order(once);
  for (int second = 0; second < 30; ++second) {
    order(often);
    once.Run(1);
    often.Run(1);
    ASSERT_EQ(often.Positions(ids), once.Positions(ids)) << "after " << second + 1 << " s";
    ASSERT_EQ(often.events(), once.events()) << "after " << second + 1 << " s";
  }
  EXPECT_TRUE(often.All(ids, AgentState::kArrived));
}

TEST(TrueGroupStates, RepeatingARangedOrderChangesNothing) {
  ForEachVariant([](const Variant& variant) {
    Scene once(64, 48, variant);
    Scene often(64, 48, variant);
    AgentId enemy;
    Ids ids;
    for (Scene* scene : {&once, &often}) {
      enemy = scene->Add({.position = {40, 24}, .radius = 0.5f, .team = 1});
      ASSERT_OK(scene->agents().Hold({enemy}));
      ids = scene->Army({.position = {22, 21}, .radius = 0.375f, .speed = 4},
                        40 + 4 * std::min(0, variant.size), 7 + std::max(0, variant.size));
    }
    ExpectRepeatsToChangeNothing(once, often, ids,
                                 [&](Scene& scene) { scene.Follow(ids, enemy, {.range = 5}); });
    EXPECT_WITHIN("farthest", often.Farthest(ids, {40, 24}), 5 + 0.5 + 0.375 + 0.01);
  });
}

TEST(TrueGroupStates, RepeatingAnOrderToAPointChangesNothing) {
  ForEachVariant([](const Variant& variant) {
    Scene once(64, 48, variant);
    Scene often(64, 48, variant);
    Ids ids;
    for (Scene* scene : {&once, &often}) {
      ids = scene->Army({.position = {22, 21}}, 40 + 10 * variant.size, 7);
    }
    ExpectRepeatsToChangeNothing(once, often, ids, [&](Scene& scene) {
      scene.Move(ids, {40, 24});
    });
  });
}

TEST(TrueGroupStates, ARepeatedOrderBringsAUnitNearerOnceItsMatesHaveGone) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(64, 48, variant);
    const Vec2 goal = {40, 24};
    const Ids ids = scene.Army({.position = {22, 21}}, 40 + 10 * variant.size, 7);
    scene.Move(ids, goal);
    ASSERT_LT(scene.UntilArrived(ids, 30), 30);
    const AgentId last =
        std::ranges::max(ids, {}, [&](AgentId id) { return Norm(scene.Position(id) - goal); });
    for (const AgentId id : ids) {
      if (id != last) {
        ASSERT_OK(scene.agents().Remove(id));
      }
    }
    scene.Move({last}, goal);
    EXPECT_WITHIN("arrival s", scene.UntilArrived({last}, 10), 3);
    EXPECT_WITHIN("miss", Norm(scene.Position(last) - goal), 0.01);
  });
}

TEST(TrueGroupStates, ARepeatedOrderBringsBackAUnitThatWasDisplaced) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(32, 32, variant);
    const Vec2 goal = {16.3f, 16.4f};
    const AgentId id = scene.Add({.position = {10, 16}});
    scene.Move({id}, goal);
    ASSERT_LT(scene.UntilArrived({id}, 10), 10);
    const ObstacleId building = scene.Build({14, 14, 5 + variant.size, 5 + variant.size});
    scene.Run(3);
    ASSERT_GT(Norm(scene.Position(id) - goal), 1);
    ASSERT_OK(scene.world().RemoveObstacle(building));
    scene.Move({id}, goal);
    EXPECT_WITHIN("arrival s", scene.UntilArrived({id}, 10), 3);
    EXPECT_WITHIN("miss", Norm(scene.Position(id) - goal), 0.01);
  });
}

}  // namespace
}  // namespace flownav::test
