#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

// The angle from an agent's heading to a point, in radians.
float AngleTo(Scene& scene, AgentId id, Vec2 point) {
  const Vec2 toward = point - scene.Position(id);
  return std::abs(std::atan2(Cross(scene.Heading(id), toward), Dot(scene.Heading(id), toward)));
}

TEST(Facing, TakesOneTickWithNoTurnRate) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(20, 20, variant);
    const Ids ids = {scene.Add({.position = {5, 5}}),
                     scene.Add({.position = {15, 5}, .acceleration = 2})};
    scene.Run(1);
    const std::vector<Vec2> before = scene.Positions(ids);
    ASSERT_OK(scene.agents().Face(ids, scene.Point({9, 30})));
    scene.Step();
    for (const AgentId id : ids) EXPECT_LT(AngleTo(scene, id, {9, 30}), 0.01);
    EXPECT_EQ(scene.Positions(ids), before);
  });
}

TEST(Facing, TurnsOnTheSpotWithinItsRateEvenWhileHolding) {
  ForEachVariant([](const Variant& variant) {
    for (const bool hold : {false, true}) {
      for (const Vec2 point : {Vec2{10, 15}, Vec2{2, 10}, Vec2{5, 5}}) {
        Scene scene(20, 20, variant);
        const AgentId id = scene.Add({.position = {10, 10}, .acceleration = 3, .turn_rate = 1});
        ASSERT_OK(hold ? scene.agents().Hold({id}) : scene.agents().Stop({id}));
        scene.Run(1);
        const Vec2 before = scene.Position(id);
        const float angle = AngleTo(scene, id, point);
        ASSERT_OK(scene.agents().Face({id}, scene.Point(point)));
        EXPECT_NEAR(scene.Until(5, [&] { return AngleTo(scene, id, point) < 0.01f; }), angle, 0.1);
        scene.Run(1);
        EXPECT_LT(AngleTo(scene, id, point), 0.01);
        EXPECT_EQ(scene.Position(id), before);
        EXPECT_EQ(scene.Info(id).holding, hold);
        EXPECT_EQ(scene.State(id), AgentState::kIdle);
      }
    }
  });
}

TEST(Facing, KeepsAnAgentArrivedAndInRange) {
  for (const std::optional<float> range : {std::optional<float>(), std::optional(4.f)}) {
    Scene scene(30, 20);
    const AgentId id = scene.Add({.position = {3, 10}, .turn_rate = 2});
    scene.Move({id}, {20, 10}, {.range = range});
    ASSERT_LT(scene.UntilArrived({id}, 10), kInfinity);
    scene.Run(1);
    const AgentInfo before = scene.Info(id);
    ASSERT_OK(scene.agents().Face({id}, {3, 3}));
    scene.Run(2);
    EXPECT_LT(AngleTo(scene, id, {3, 3}), 0.01);
    EXPECT_EQ(scene.Position(id), before.options.position);
    EXPECT_EQ(scene.Info(id).order, before.order);
    EXPECT_EQ(scene.State(id), AgentState::kArrived);
    EXPECT_EQ(scene.events().size(), 1);
  }
}

TEST(Facing, WaitsUntilAnAgentUnderWayHasStopped) {
  for (const std::optional<float> rate : {std::optional<float>(), std::optional(2.f)}) {
    Scene scene(30, 20);
    const AgentId id = scene.Add({.position = {3, 10}, .turn_rate = rate});
    scene.Move({id}, {12, 10});
    scene.Move({id}, {25, 10}, {.queue = true});
    scene.Run(1);
    ASSERT_OK(scene.agents().Face({id}, {25, 0}));
    scene.Run(4);
    EXPECT_LT(AngleTo(scene, id, {25, 10}), 0.05);
    ASSERT_LT(scene.UntilArrived({id}, 4), kInfinity);
    scene.Run(1.5f);
    EXPECT_LT(AngleTo(scene, id, {25, 0}), 0.01);
  }
}

TEST(Facing, IsCancelledByANewOrder) {
  Scene scene(30, 20);
  const AgentId id = scene.Add({.position = {3, 10}, .turn_rate = 2});
  ASSERT_OK(scene.agents().Face({id}, {3, 0}));
  scene.Move({id}, {12, 10});
  scene.Run(6);
  EXPECT_LT(AngleTo(scene, id, {30, 10}), 0.05);
}

TEST(Facing, TakesAnyFinitePoint) {
  Scene scene(10, 10);
  const AgentId id = scene.Add({.position = {5, 5}, .heading = {0, 1}, .turn_rate = 3});
  ASSERT_OK(scene.agents().Face({id}, {5, 5}));
  scene.Run(1);
  EXPECT_EQ(scene.Heading(id), (Vec2{0, 1}));
  ASSERT_OK(scene.agents().Face({id}, {-kHuge, 5}));
  scene.Run(1);
  EXPECT_LT(AngleTo(scene, id, {0, 5}), 0.01);
}

TEST(Facing, ABadCallChangesNothing) {
  Scene scene(10, 10);
  const AgentId id = scene.Add({.position = {5, 5}});
  const uint64_t hash = scene.world().StateHash();
  EXPECT_TRUE(IsInvalid(scene.agents().Face({id}, {kNan, 0}), "the point to face"));
  EXPECT_TRUE(IsInvalid(scene.agents().Face({id}, {0, kInfinity}), "the point to face"));
  EXPECT_TRUE(Fails(scene.agents().Face({id, {99}}, {}), absl::StatusCode::kNotFound, "99"));
  EXPECT_EQ(scene.world().StateHash(), hash);
}

}  // namespace
}  // namespace flownav::test
