#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

// How many times as far back the first is pushed as the second, when they start overlapped.
float RatioOfPushes(AgentOptions first, AgentOptions second, const Variant& variant = {}) {
  Scene scene(20, 20, variant);
  first.position = {10, 10};
  second.position = {10 + 0.9f * (first.radius + second.radius), 10};
  first.speed = second.speed = 6;
  const Ids ids = {scene.Add(first), scene.Add(second)};
  scene.Run(2);
  EXPECT_LT(scene.WorstOverlap(), 5);
  return (first.position.x - scene.Position(ids[0]).x) /
         (scene.Position(ids[1]).x - second.position.x);
}

TEST(Mass, TheLighterIsMovedMore) {
  ForEachVariant([](const Variant& variant) {
    EXPECT_NEAR(RatioOfPushes({.mass = 7}, {.mass = 7}, variant), 1, 0.05);
    EXPECT_NEAR(RatioOfPushes({.mass = 1}, {.mass = 3}, variant), 3, 0.75);
    EXPECT_NEAR(1 / RatioOfPushes({.mass = 3}, {.mass = 1}, variant), 3, 0.75);
    EXPECT_GT(RatioOfPushes({.radius = 1, .mass = 1}, {.radius = 0.4f, .mass = 9}, variant), 5);
  });
}

TEST(Mass, IsTheAreaByDefault) {
  const float by_default = RatioOfPushes({.radius = 0.4f}, {.radius = 0.8f});
  EXPECT_GT(by_default, 3);
  EXPECT_NEAR(RatioOfPushes({.radius = 0.4f, .mass = kPi * 0.16f}, {.radius = 0.8f}), by_default,
              0.01);
  // It is in world units, whatever the size of a cell.
  EXPECT_NEAR(RatioOfPushes({.radius = 0.5f, .mass = 4 * kPi}, {.radius = 0.5f}, {.cell_size = 4}),
              1, 0.05);
}

TEST(Mass, TheMostUnequalStillPart) {
  EXPECT_NEAR(RatioOfPushes({.mass = kHuge}, {.mass = 1e-44f}), 0, 0.05);
}

TEST(Mass, TheLighterOfTwoMoversIsMovedMore) {
  for (const int heavy : {0, 1}) {
    Scene scene(40, 20);
    const Ids ids = {scene.Add({.position = {3, 9.8f}, .mass = heavy == 0 ? 20.f : 1.f}),
                     scene.Add({.position = {3, 10.2f}, .mass = heavy == 1 ? 20.f : 1.f})};
    scene.Move(ids, {38, 10});
    scene.Run(0.5f);
    EXPECT_GT(std::abs(scene.Position(ids[1 - heavy]).y - 10),
              std::abs(scene.Position(ids[heavy]).y - 10) + 0.1f);
  }
}

TEST(Mass, DoesNotMoveAHolder) {
  Scene scene(20, 20);
  const AgentId holder = scene.Add({.position = {10, 10}, .mass = 1});
  ASSERT_OK(scene.agents().Hold({holder}));
  scene.Add({.position = {10.3f, 10}, .mass = 1000});
  scene.Run(2);
  EXPECT_EQ(scene.Position(holder), (Vec2{10, 10}));
  EXPECT_LT(scene.WorstOverlap(), 5);
}

TEST(Mass, ABadOneChangesNothing) {
  Scene scene(10, 10);
  const AgentId id = scene.Add({.position = {5, 5}});
  const uint64_t hash = scene.world().StateHash();
  for (const float mass : {0.f, -1.f, kNan, kInfinity}) {
    EXPECT_TRUE(IsInvalid(scene.agents().AddAll({{}, {.mass = mass}}), "mass"));
    EXPECT_TRUE(IsInvalid(scene.agents().Update(id, {.mass = mass, .active = false}), "mass"));
  }
  EXPECT_EQ(scene.world().StateHash(), hash);
}

}  // namespace
}  // namespace flownav::test
