// Adding, changing, teleporting and removing agents.
#include <algorithm>
#include <utility>
#include <vector>

#include "nav/state/check_agents.h"
#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

TEST(Roster, ANewAgentIsIdleAndKeepsItsOptions) {
  Scene scene(16, 16);
  AgentOptions options = {{3, 4}, 0.7f, 5, {0, -8}, 2, 1.5f, 3, 4, 5, true, ~uint64_t{0}};
  const AgentInfo info = scene.Info(scene.agents().Add(options).value());
  options.heading = {0, -1};
  EXPECT_EQ(info.options, options);
  EXPECT_EQ(info.velocity, Vec2{});
  EXPECT_EQ(info.state, AgentState::kIdle);
  EXPECT_FALSE(info.holding);
  EXPECT_EQ(info.queued, 0);
}

TEST(Roster, AHeadingMayHaveAnyLength) {
  Scene scene(16, 16);
  for (const float length : {1e-40f, 1e-25f, 1.f, 1e25f, kHuge}) {
    const AgentId id = scene.Add({.position = {3, 3}, .heading = Vec2{0.6f, -0.8f} * length});
    EXPECT_LT(Norm(scene.Heading(id) - Vec2{0.6f, -0.8f}), 1e-3) << length;
  }
}

TEST(Roster, AddAllReturnsIdsInOrder) {
  Scene scene(16, 16);
  const Ids ids =
      scene.agents().AddAll({{.position = {1, 1}, .user = 7}, {.position = {5, 5}}}).value();
  ASSERT_EQ(ids.size(), 2);
  EXPECT_EQ(scene.agents().size(), 2);
  EXPECT_EQ(scene.Info(ids[0]).options.user, 7);
  EXPECT_EQ(scene.Position(ids[1]), (Vec2{5, 5}));
  EXPECT_THAT(scene.agents().AddAll({}).value(), testing::IsEmpty());
}

TEST(Roster, AnIdIsNeverGivenOutAgain) {
  Scene scene(16, 16);
  Ids gone;
  for (int i = 0; i < 300; ++i) {
    const AgentId id = scene.Add({.position = {3, 3}});
    ASSERT_GT(id.value, 0);
    ASSERT_LT(id.value, uint64_t{1} << 53);
    for (const AgentId old : gone) ASSERT_FALSE(scene.agents().Get(old).ok());
    ASSERT_OK(scene.agents().Remove(id));
    gone.push_back(id);
  }
  EXPECT_EQ(scene.agents().size(), 0);
}

TEST(Roster, ANewAgentInheritsNothingFromARemovedOne) {
  Scene scene(32, 16);
  const Ids old = scene.Army({.position = {3, 3}}, 2, 2, 4);
  scene.Move({old[0]}, {30, 3});
  scene.Move({old[0]}, {30, 9}, {.queue = true});
  ASSERT_OK(scene.agents().Hold({old[1]}));
  scene.Run(1);
  for (const AgentId id : old) ASSERT_OK(scene.agents().Remove(id));
  const Ids fresh = scene.Army({.position = {9, 9}}, 2, 2, 4);
  scene.Run(1);
  EXPECT_THAT(scene.Positions(fresh), testing::ElementsAre(Vec2{9, 9}, Vec2{9, 13}));
  for (const AgentId id : fresh) {
    EXPECT_EQ(scene.State(id), AgentState::kIdle);
    EXPECT_FALSE(scene.Info(id).holding);
    EXPECT_EQ(scene.Info(id).queued, 0);
  }
}

TEST(Roster, SurvivorsArriveWhenMostOfTheGroupIsRemoved) {
  Scene scene(48, 32);
  Ids army = scene.Army({.position = {3, 10}}, 100, 10);
  scene.Move(army, {40, 16});
  while (army.size() > 10) {
    scene.Step();
    const auto victim = army.begin() + std::ssize(army) / 3;
    ASSERT_OK(scene.agents().Remove(*victim));
    army.erase(victim);
  }
  EXPECT_LT(scene.UntilArrived(army, 30), kInfinity);
  EXPECT_WITHIN("from the goal", scene.Farthest(army, {40, 16}), 3);
}

TEST(Roster, UpdateKeepsOrdersAndChangesSpeed) {
  Scene scene(64, 16);
  const AgentId id = scene.Add({.position = {3, 8}});
  scene.Move({id}, {40, 8});
  scene.Move({id}, {60, 8}, {.queue = true});
  scene.Run(1);
  AgentOptions options = scene.Info(id).options;
  options.speed = 9;
  ASSERT_OK(scene.agents().Update(id, options));
  EXPECT_EQ(scene.Info(id).queued, 1);
  EXPECT_NEAR(scene.UntilArrived({id}, 30), 54 / 9.0, 0.3);
  EXPECT_LT(Norm(scene.Position(id) - Vec2{60, 8}), 0.01);
}

TEST(Roster, AnAgentThatGrowsOrChangesProfileFindsItsOwnWay) {
  for (const bool grows : {true, false}) {
    Scene scene(40, 30);
    scene.Block({20, 0, 1, 5});
    scene.Block({20, 6, 1, 18});
    scene.Block({20, 0, 1, 24}, /*profile=*/1);
    const AgentId id = scene.Add({.position = {5.5f, 5.5f}});
    scene.Move({id}, {35.5f, 5.5f});
    scene.Run(1);
    AgentOptions options = scene.Info(id).options;
    options.radius = grows ? 1 : options.radius;
    options.profile = grows ? 0 : 1;
    ASSERT_OK(scene.agents().Update(id, options));
    EXPECT_LT(scene.Until(15, [&] { return scene.Position(id).y > 24; }), kInfinity) << grows;
    EXPECT_LT(scene.UntilArrived({id}, 15), kInfinity) << grows;
  }
}

TEST(Roster, AnUpdateThatChangesNothingLeavesAnArrivedAgentArrived) {
  Scene scene(16, 16);
  const AgentId id = scene.Add({.position = {3, 8}});
  scene.Move({id}, {9, 8});
  ASSERT_LT(scene.UntilArrived({id}, 5), kInfinity);
  ASSERT_OK(scene.agents().Update(id, scene.Info(id).options));
  scene.Run(1);
  EXPECT_EQ(scene.State(id), AgentState::kArrived);
  EXPECT_EQ(scene.CountEvents(AgentEventType::kArrived, id), 1);
}

TEST(Roster, ATeleportedMoverGoesOnFromItsNewPlace) {
  Scene scene(64, 64);
  const AgentId id = scene.Add({.position = {3, 8}});
  scene.Move({id}, {40, 8});
  scene.Run(1);
  ASSERT_OK(scene.agents().Teleport(id, {40, 38}));
  EXPECT_EQ(scene.Position(id), (Vec2{40, 38}));
  EXPECT_NEAR(scene.UntilArrived({id}, 30), 10, 0.2);
  EXPECT_EQ(scene.CountEvents(AgentEventType::kStuck, id), 0);
}

TEST(Roster, AnArrivedAgentThatIsMovedBecomesIdle) {
  for (const bool by_update : {true, false}) {
    Scene scene(32, 16);
    const AgentId id = scene.Add({.position = {3, 8}});
    scene.Move({id}, {9, 8});
    ASSERT_LT(scene.UntilArrived({id}, 5), kInfinity);
    ASSERT_OK(by_update ? scene.agents().Update(id, {.position = {25, 3}})
                        : scene.agents().Teleport(id, {25, 3}));
    scene.Run(2);
    EXPECT_EQ(scene.State(id), AgentState::kIdle);
    EXPECT_EQ(scene.Position(id), (Vec2{25, 3}));
  }
}

TEST(Roster, OneWithARangeOrATargetComesBackWhenMoved) {
  for (const bool follows : {true, false}) {
    Scene scene(32, 16);
    const AgentId target = scene.Add({.position = {9, 8}});
    const AgentId id = scene.Add({.position = {3, 8}});
    if (follows) scene.Follow({id}, target);
    if (!follows) scene.Move({id}, {9, 8}, {.range = 1});
    ASSERT_LT(scene.UntilArrived({id}, 5), kInfinity);
    ASSERT_OK(scene.agents().Teleport(id, {25, 3}));
    scene.Run(8);
    EXPECT_EQ(scene.State(id), AgentState::kArrived);
    EXPECT_LT(Norm(scene.Position(id) - Vec2{9, 8}), 2);
  }
}

TEST(Roster, OneDroppedOnASleeperWakesIt) {
  Scene scene(200, 200);
  const AgentId sleeper = scene.Add({.position = {150, 150}});
  const AgentId other = scene.Add({.position = {3, 3}});
  scene.Run(10);
  ASSERT_OK(scene.agents().Teleport(other, scene.Position(sleeper)));
  scene.Run(2);
  EXPECT_LT(scene.WorstOverlap(), 5);
  ASSERT_OK(scene.agents().Update(sleeper, {.position = scene.Position(sleeper), .radius = 3}));
  scene.Run(3);
  EXPECT_LT(scene.WorstOverlap(), 5);
}

TEST(Roster, AgentsSurviveAMoveOfTheManager) {
  NavigationManager first = MakeWorld(Terrain(16, 16));
  Agents& agents = first.agents();
  const AgentId id = agents.Add({.position = {2, 2}}).value();
  NavigationManager second = std::move(first);
  ASSERT_OK(agents.Move({id}, Goal::At({5, 2})));
  ASSERT_OK(second.Step(2));
  EXPECT_EQ(agents.Get(id)->state, AgentState::kArrived);
}

TEST(StoredCrowd, TimersAndAreasThatATickWouldOverflowAreRefused) {
  const GridGeometry grid{.columns = 8, .rows = 8};
  const auto accepts = [&](auto change) {
    internal::OrderState orders;
    change(orders.squads.emplace_back(internal::Squad{.order = {Goal::At({1, 1})}}).value());
    return internal::CheckAgents({}, orders, grid).ok();
  };
  EXPECT_TRUE(accepts([](internal::Squad& squad) { squad.blob.filling = 3; }));
  EXPECT_TRUE(accepts([](internal::Squad& squad) { squad.area = 5e10; }));
  EXPECT_FALSE(accepts([](internal::Squad& squad) { squad.blob.filling = 2e38f; }));
  EXPECT_FALSE(accepts([](internal::Squad& squad) { squad.blob.filling = -1; }));
  EXPECT_FALSE(accepts([](internal::Squad& squad) { squad.blob.drift.x = 2e38f; }));
  EXPECT_FALSE(accepts([](internal::Squad& squad) { squad.area = 2e38f; }));
}

}  // namespace
}  // namespace flownav::test
