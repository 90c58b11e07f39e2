// Each event comes once, in the tick in which it happened.
#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Events, ArrivalComesWithTheStateAndLastsOneTick) {
  Scene scene(24, 16);
  const AgentId id = scene.Add({.position = {4, 8}, .user = 77});
  scene.Move({id}, {12, 8});
  ASSERT_LT(scene.UntilArrived({id}, 5), kInfinity);
  EXPECT_THAT(scene.agents().events(), ElementsAre(AgentEvent{AgentEventType::kArrived, id, 77}));
  scene.Step();
  EXPECT_THAT(scene.agents().events(), IsEmpty());
  scene.Run(5);
  EXPECT_EQ(scene.events().size(), 1);
}

TEST(Events, TheSpanOutlastsCallsBetweenTicks) {
  Scene scene(64, 64);
  const AgentId id = scene.Add({.position = {4, 8}, .user = 77});
  scene.Move({id}, {5, 8});
  ASSERT_LT(scene.UntilArrived({id}, 5), kInfinity);
  const absl::Span<const AgentEvent> events = scene.agents().events();
  scene.Follow(scene.Army({.position = {10, 10}}, 100, 10), id);
  ASSERT_OK(scene.agents().Remove(id));
  EXPECT_THAT(events, ElementsAre(AgentEvent{AgentEventType::kArrived, id, 77}));
}

TEST(Events, AnOrderToWhereItStandsArrivesOnceUnlessAnotherComesBetween) {
  Scene scene(16, 16);
  const AgentId id = scene.Add({.position = {4, 8}});
  for (int orders = 1; orders <= 3; ++orders) {
    for (int repeats = 0; repeats < 2; ++repeats) {
      scene.Move({id}, {4, 8});
      scene.Run(0.2f);
      EXPECT_EQ(scene.CountEvents(AgentEventType::kArrived, id), orders);
    }
    ASSERT_OK(scene.agents().Stop({id}));
  }
}

TEST(Events, UnreachableIsNotRepeatedForEditsThatOpenNoWay) {
  Scene scene(40, 24);
  scene.Block({20, 0, 1, 24});
  const AgentId id = scene.Add({.position = {4, 8}, .user = 5});
  scene.Move({id}, {30, 8});
  scene.Run(8);
  for (int x = 0; x < 40; x += 3) {
    scene.Block({x, 22, 1, 1});
    scene.Run(1);
  }
  EXPECT_THAT(scene.events(), ElementsAre(AgentEvent{AgentEventType::kUnreachable, id, 5}));
}

TEST(Events, StuckComesOnceAfterSecondsAndTheOrderGoesOn) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(24, 1, variant);
    const AgentId guard = scene.Add({.position = {6, 0.5f}, .team = 1});
    const AgentId id = scene.Add({.position = {4, 0.5f}, .user = 9});
    scene.Move({id}, {20, 0.5f});
    const float time = scene.Until(30, [&] { return scene.State(id) == AgentState::kStuck; });
    EXPECT_GT(time, 1);
    EXPECT_WITHIN("stuck s", time, 10);
    scene.Run(30);
    ASSERT_OK(scene.agents().Remove(guard));
    scene.Run(2);
    EXPECT_EQ(scene.State(id), AgentState::kMoving);
    scene.Run(5);
    EXPECT_THAT(scene.events(), ElementsAre(AgentEvent{AgentEventType::kStuck, id, 9},
                                            AgentEvent{AgentEventType::kArrived, id, 9}));
  });
}

TEST(Events, AGroupBarredFromItsGoalNeverArrivesAndGoesOnLater) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(48, 4, variant);
    const Ids line = scene.HoldLine({20, 0.4f}, {20, 3.6f}, /*team=*/1);
    const Ids army = scene.Army({.position = {10, 0.5f}}, 12, 4);
    const AgentId ahead = scene.Add({.position = {30, 2}});
    scene.Move(army, {42, 2});
    scene.Move({ahead}, {42, 2});
    scene.Run(90);
    EXPECT_TRUE(scene.EachHad(army, AgentEventType::kArrived, 0));
    EXPECT_TRUE(scene.EachHad(army, AgentEventType::kStuck, 1));
    for (const AgentId id : line) ASSERT_OK(scene.agents().Remove(id));
    EXPECT_WITHIN("then arrive s", scene.UntilArrived(army, 60), 15);
    EXPECT_LT(scene.Farthest(army, {42, 2}), 4);
  });
}

TEST(Events, BeingSlowIsNotBeingStuck) {
  Scene scene(24, 12);
  scene.SetCost({0, 0, 24, 4}, 200);
  scene.Block({0, 4, 24, 1});
  const Ids ids = {scene.Add({.position = {2, 2}}), scene.Add({.position = {2, 7}, .speed = 0.02f}),
                   scene.Add({.position = {2, 10}, .heading = {-1, 0}, .turn_rate = 0.1f})};
  for (const AgentId id : ids) scene.Move({id}, {20, scene.Position(id).y});
  scene.Run(14);
  EXPECT_TRUE(scene.All(ids, AgentState::kMoving));
  EXPECT_THAT(scene.events(), IsEmpty());
}

TEST(Events, LosingAFollowedAgentEndsTheOrderEvenIfItsSlotIsReused) {
  for (const float seconds : {1.f, 15.f}) {
    Scene scene(40, 24);
    const AgentId target = scene.Add({.position = {24, 12}});
    const Ids pack = scene.Army({.position = {4, 10}}, 4, 2);
    scene.Follow(pack, target);
    scene.Run(seconds);
    ASSERT_OK(scene.agents().Remove(target));
    scene.Add({.position = {35, 20}});
    scene.Step();
    EXPECT_EQ(scene.agents().events().size(), 4);
    scene.Run(2);
    EXPECT_TRUE(scene.EachHad(pack, AgentEventType::kTargetLost, 1));
    EXPECT_TRUE(scene.All(pack, AgentState::kIdle));
    EXPECT_TRUE(scene.IsStill());
  }
}

TEST(Events, AGoalIsLostOnlyWithItsLastObstacle) {
  Scene scene(64, 24);
  const ObstacleId near = scene.Build({30, 4, 1, 1});
  const ObstacleId far = scene.Build({60, 20, 1, 1});
  const AgentId id = scene.Add({.position = {4, 4}, .user = 3});
  scene.Move({id}, Goal::AnyOf({Goal::RimOf(near), Goal::RimOf(far)}));
  scene.Run(1);
  ASSERT_OK(scene.world().RemoveObstacle(near));
  scene.Run(11);
  EXPECT_GT(scene.Position(id).x, 33);
  EXPECT_THAT(scene.events(), IsEmpty());
  ASSERT_OK(scene.world().RemoveObstacle(far));
  scene.Run(2);
  EXPECT_THAT(scene.events(), ElementsAre(AgentEvent{AgentEventType::kTargetLost, id, 3}));
  EXPECT_EQ(scene.State(id), AgentState::kIdle);
}

TEST(Events, TheQueueGoesOnPastALostTarget) {
  for (const bool lost_while_queued : {false, true}) {
    Scene scene(40, 24);
    const AgentId target = scene.Add({.position = {36, 12}});
    const AgentId id = scene.Add({.position = {4, 4}});
    if (lost_while_queued) scene.Move({id}, {10, 4});
    scene.Follow({id}, target, {.queue = true});
    scene.Move({id}, {4, 20}, {.queue = true});
    scene.Run(1);
    ASSERT_OK(scene.agents().Remove(target));
    scene.Run(10);
    EXPECT_THAT(scene.events(), ElementsAre(AgentEvent{AgentEventType::kTargetLost, id},
                                            AgentEvent{AgentEventType::kArrived, id}));
  }
}

}  // namespace
}  // namespace flownav::test
