// Crowds come to rest: packed, apart, and exactly still.
#include <cmath>
#include <vector>

#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

// Expects the crowd to be still after `seconds`, and to stay so.
void ExpectRest(Scene& scene, const Ids& army, float seconds, float overlap) {
  const float time = scene.UntilStill(4 * seconds);
  EXPECT_WITHIN("still s", time, seconds);
  if (time < seconds) scene.Run(seconds - time);
  EXPECT_TRUE(scene.IsStill());
  EXPECT_WITHIN("overlap at rest %", scene.WorstOverlap(), overlap);
  const std::vector<Vec2> places = scene.Positions(army);
  scene.Run(1);
  EXPECT_TRUE(scene.Positions(army) == places) << "some crept on";
}

// The radius of a blob, in units of r * sqrt(n). Perfect packing gives 1.05.
float Spread(Scene& scene, const Ids& army, Vec2 goal) {
  return scene.Farthest(army, goal) / (0.4f * std::sqrt(static_cast<float>(army.size())));
}

Ids SendCrowd(Scene& scene, int count, Vec2 goal) {
  const Ids army = scene.Army({.position = {2, 3}}, count, 24, 1.1f);
  scene.Move(army, goal);
  EXPECT_WITHIN("arrive s", scene.UntilArrived(army, 150), 150);
  return army;
}

TEST(SettlingSlowTest, Settling) {
  ForEachVariant([](const Variant& variant) {
    const Vec2 goal = {44.5f + variant.size, 40.2f};
    Scene scene(64, 64, variant);
    const Ids army = SendCrowd(scene, 500 + 130 * variant.size, goal);
    EXPECT_WITHIN("spread on arrival", Spread(scene, army, goal), 1.8);
    ExpectRest(scene, army, 5, 5);
    EXPECT_WITHIN("spread at rest", Spread(scene, army, goal), 1.8);
    EXPECT_TRUE(scene.EachHad(army, AgentEventType::kArrived, 1));
  });
}

TEST(SettlingSlowTest, SettlingInACorner) {
  ForEachVariant([](const Variant& variant) {
    const Vec2 goal = {63.5f, 63.4f};
    Scene scene(64, 64, variant);
    const Ids army = SendCrowd(scene, 500 + 130 * variant.size, goal);
    ExpectRest(scene, army, 10, 20);
    // A quarter of a disc needs twice the radius.
    EXPECT_WITHIN("spread at rest", Spread(scene, army, goal), 2 * 1.8);
  });
}

TEST(SettlingSlowTest, SettlingInANook) {
  ForEachVariant([](const Variant& variant) {
    const Vec2 goal = {61.5f, 41.5f};
    Scene scene(64, 64, variant);
    scene.Block({54, 0, 10, 64});
    scene.Open({54, 40, 8, 4 + variant.size});
    const Ids army = SendCrowd(scene, 500 + 130 * variant.size, goal);
    ExpectRest(scene, army, 10, 20);
    // Those that do not fit make half a disc round its mouth.
    EXPECT_WITHIN("spread at rest", Spread(scene, army, {54, 42}), std::sqrt(2) * 1.8);
  });
}

std::vector<Vec2> SpreadFrom(Vec2 spot, const Variant& variant, float seconds, float overlap) {
  Scene scene(32, 32, variant);
  const Ids heap = scene.Army({.position = spot}, 40 + 15 * variant.size, 1, 0);
  const float apart = scene.Until(30, [&] { return scene.WorstOverlap() < overlap; });
  EXPECT_WITHIN("apart s", apart, variant.Allow(seconds, 15 / 40.f));
  ExpectRest(scene, heap, 10, overlap);
  EXPECT_TRUE(scene.All(heap, AgentState::kIdle));
  EXPECT_THAT(scene.events(), testing::IsEmpty());
  return scene.Positions(heap);
}

TEST(SettlingCases, OneSpot) {
  ForEachVariant([](const Variant& variant) {
    const std::vector<Vec2> first = SpreadFrom({15.3f, 14.5f}, variant, 5, 10);
    EXPECT_TRUE(SpreadFrom({15.3f, 14.5f}, variant, 5, 10) == first);
  });
}

TEST(SettlingCases, OneSpotInACorner) {
  ForEachVariant([](const Variant& variant) { SpreadFrom({0.5f, 0.5f}, variant, 10, 20); });
}

}  // namespace
}  // namespace flownav::test
