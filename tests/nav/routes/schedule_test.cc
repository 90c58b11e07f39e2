// A flood of orders is spread over ticks.
#include <algorithm>

#include "tests/nav/agents/support/scene.h"
#include "tests/support/thread_executor.h"

namespace flownav::test {
namespace {

constexpr int kFlood = 400;

Ids Flood(Scene& scene) {
  scene.Block({250, 20, 4, 360});
  Ids units;
  for (int i = 0; i < kFlood; ++i) {
    units.push_back(scene.Add({.position = GridPlace({10, 10}, i, 20, {4, 19})}));
    scene.Move({units.back()}, {490, 399.5f - i});
  }
  return units;
}

int CountUnderWay(Scene& scene, const Ids& ids) {
  return static_cast<int>(
      std::ranges::count_if(ids, [&](AgentId id) { return scene.Velocity(id) != Vec2{}; }));
}

TEST(ScheduleTest, AFloodIsSpreadEvenlyAndAllAreUnderWayWithinASecond) {
  for (const float dt : {1.f / 60, 0.05f, 0.25f}) {
    Scene scene(500, 400);
    const Ids units = Flood(scene);
    int before = 0;
    for (float time = dt; time < 1.001f; time += dt) {
      scene.Step(dt);
      EXPECT_TRUE(scene.All(units, AgentState::kMoving));
      const int now = CountUnderWay(scene, units);
      EXPECT_LE(now - std::exchange(before, now), 20 + 1.6f * kFlood * dt) << time;
    }
    EXPECT_EQ(before, kFlood);
  }
}

TEST(ScheduleTest, ASingleOrderStartsAtOnceAmidAFlood) {
  Scene scene(500, 400);
  Flood(scene);
  scene.Step();
  const Ids squad = scene.Army({.position = {150, 200}}, 9, 3);
  scene.Move(squad, {480, 200});
  scene.Step();
  EXPECT_EQ(CountUnderWay(scene, squad), 9);
}

TEST(ScheduleTest, AFloodGoesTheSameOnThreadsWithNoCacheAndThroughReloads) {
  ThreadExecutor threads(3);
  const WorldOptions options = {.field_cache_bytes = 0, .executor = &threads};
  Scene plain(500, 400);
  Flood(plain);
  NavigationManager other = NavigationManager::Load(plain.world().Save(), options).value();
  for (int tick = 0; tick < 45; ++tick) {
    for (NavigationManager* world : {&plain.world(), &other}) {
      if (tick != 8 && tick != 22) continue;
      GridProfile& ground = world->GetProfile(0);
      ASSERT_OK(tick == 8 ? ground.UnblockRect({250, 190, 4, 20})
                          : ground.BlockRect({250, 0, 4, 400}));
    }
    if (tick % 11 == 0) other = NavigationManager::Load(other.Save(), options).value();
    plain.Step();
    ASSERT_OK(other.Step(kTick));
    ASSERT_EQ(other.StateHash(), plain.world().StateHash()) << tick;
  }
}

}  // namespace
}  // namespace flownav::test
