// One battle has one hash, on every thread count, instruction set, compiler and build type.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <ios>
#include <iterator>
#include <string>
#include <vector>

#include "nav/world_link.h"
#include "tests/nav/agents/support/player.h"
#include "tests/nav/agents/support/scene.h"
#include "tests/support/hwy_targets.h"
#include "tests/support/thread_executor.h"

namespace flownav::test {
namespace {

// Any change to how agents move changes this, and a release with such a change must raise
// kSimulationVersion. So does a change to the battle below or to the random player, which need not.
constexpr uint64_t kGoldenHash = 0x5564f1f42d8faa88;

// Two armies meet in the gaps of a wall, among units of every kind, while the ground changes.
uint64_t FightBattle(Executor& executor, int64_t target) {
  hwy::SetSupportedTargetsForTest(target);
  Scene scene(100, 72, {}, {.executor = &executor});
  NavigationManager& world = scene.world();
  EXPECT_EQ(world.fields().instruction_set(), hwy::TargetName(target));
  scene.Block({49, 0, 2, 72});
  scene.Open({49, 20, 2, 4});
  scene.Open({49, 40, 2, 12});
  scene.SetCost({30, 44, 40, 3}, 0.5f);
  scene.SetCost({52, 16, 9, 12}, 3);
  scene.Move(scene.Army({.position = {33, 16}}, 600, 40), {90, 30});
  scene.Move(scene.Army({.position = {53, 16}, .team = 1}, 600, 40), {8, 40});
  Random random(7);
  Populate(world, random, 200);
  ObstacleId gate;
  // Turned shapes of each kind, whose cells and events rest on the library's own sine.
  const Compound camp = {{{Ellipse{9, 4}, {-6, 0}, 0.7f},
                          {Capsule{1.3f, 5}, {6, 1}, -2.1f},
                          {Polygon{{{0, 3}, {5, 9}, {0, 6}, {-5, 9}}}},
                          {Polyline{{{-9, -5}, {0, -7}, {9, -5}}}}}};
  EXPECT_OK(world.AddObstacle({.position = {75, 30}, .shape = camp, .rotation = 0.3f}));
  EXPECT_OK(world.sensors().Add({.position = {50, 44}, .shape = camp, .rotation = 4}));
  for (const float x : {52.f, 64.f, 77.f, 88.f}) EXPECT_OK(world.vision().AddViewer({{x, 22}, 19}));
  size_t crossings = 0;
  for (int tick = 0; tick < 100; ++tick) {
    if (tick == 30) gate = scene.Build({48, 40, 4, 6});
    if (tick == 70) world.RemoveObstacle(gate).IgnoreError();  // The player may have been first.
    EXPECT_OK(world.Step(PlayAtRandom(world, 7)));
    crossings += world.sensors().events().size();
  }
  EXPECT_GT(crossings, 0u);
  internal::AttachmentsOf(world).Set("crossings", std::to_string(crossings));
  hwy::SetSupportedTargetsForTest(0);
  // The tests of the packages take the battle on from here, on each platform.
  if (const char* file = std::getenv("FLOWNAV_SAVE_BATTLE"))
    std::ofstream(file, std::ios::binary) << world.Save();
  return world.StateHash();
}

void ExpectGoldenHash(int64_t target, int threads) {
  ThreadExecutor executor(threads);
  const uint64_t hash = FightBattle(executor, target);
  EXPECT_TRUE(hash == kGoldenHash)
      << hwy::TargetName(target) << " on " << threads << " threads gives 0x" << std::hex << hash;
  EXPECT_GT(executor.jobs(), 0);
}

constexpr int kThreadCounts[] = {1, 2, 8};

// Few enough battles for debug and sanitized builds.
TEST(Golden, OneHashOnEachThreadCountAndEachInstructionSet) {
  const std::vector<int64_t> targets = hwy::SupportedAndGeneratedTargets();
  for (size_t i = 0; i < std::max(targets.size(), std::size(kThreadCounts)); ++i) {
    ExpectGoldenHash(targets[i % targets.size()], kThreadCounts[i % std::size(kThreadCounts)]);
  }
}

TEST(GoldenSlowTest, OneHashOnEveryPairingOfThem) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    for (const int threads : kThreadCounts) ExpectGoldenHash(target, threads);
  }
}

}  // namespace
}  // namespace flownav::test
