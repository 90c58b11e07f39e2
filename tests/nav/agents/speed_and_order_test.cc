// Changing only an agent's speed, and reading its present order.
#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

TEST(SetSpeed, ChangesThePaceAndNothingElse) {
  Scene scene(60, 20);
  const Ids ids = {scene.Add({.position = {3, 5}, .team = 2}), scene.Add({.position = {3, 15}})};
  scene.Move({ids[0]}, {55, 5});
  scene.Move({ids[1]}, {5, 15});
  scene.Run(2);
  AgentInfo expected = scene.Info(ids[0]);
  expected.options.speed = 7;
  ASSERT_OK(scene.agents().SetSpeed({ids[0], ids[1], ids[0]}, 7));
  EXPECT_EQ(scene.Info(ids[0]).options, expected.options);
  EXPECT_EQ(scene.Info(ids[0]).velocity, expected.velocity);
  EXPECT_EQ(scene.Info(ids[0]).order, expected.order);
  scene.Run(2);
  EXPECT_NEAR(scene.Position(ids[0]).x, 3 + 2 * 3 + 2 * 7, 0.05);
  EXPECT_EQ(scene.State(ids[1]), AgentState::kArrived);
  EXPECT_EQ(scene.events().size(), 1);
}

TEST(SetSpeed, ABadCallChangesNothing) {
  Scene scene(10, 10);
  const AgentId id = scene.Add({.position = {5, 5}});
  const uint64_t hash = scene.world().StateHash();
  for (const float speed : {0.f, -1.f, kNan, kInfinity}) {
    EXPECT_TRUE(IsInvalid(scene.agents().SetSpeed({id}, speed), "speed"));
  }
  EXPECT_TRUE(Fails(scene.agents().SetSpeed({id, {99}}, 5), absl::StatusCode::kNotFound, "99"));
  EXPECT_EQ(scene.world().StateHash(), hash);
}

TEST(PresentOrder, FollowsTheQueueAndLastsUntilTheAgentIsStopped) {
  Scene scene(30, 20);
  const AgentId id = scene.Add({.position = {3, 5}});
  const AgentId target = scene.Add({.position = {25, 15}});
  EXPECT_EQ(scene.Info(id).order, std::nullopt);
  scene.Move({id}, {10, 5}, {.queue = true, .keep_shape = true});
  scene.Follow({id}, target, {.range = 2, .queue = true});
  EXPECT_EQ(scene.Info(id).order,
            (AgentOrder{.goal = Goal::At({10, 5}), .how = {.keep_shape = true}}));
  ASSERT_LT(scene.UntilArrived({id}, 15), kInfinity);
  EXPECT_EQ(scene.Info(id).order, (AgentOrder{.target = target, .how = {.range = 2}}));
  ASSERT_OK(scene.agents().Hold({id}));
  EXPECT_EQ(scene.Info(id).order, std::nullopt);
}

}  // namespace
}  // namespace flownav::test
