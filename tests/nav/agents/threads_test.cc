// Each use of the core from several threads, in the middle of a game. `./dev races` runs these
// under ThreadSanitizer.
#include <cstdint>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "tests/nav/agents/support/player.h"
#include "tests/nav/agents/support/scene.h"
#include "tests/support/thread_executor.h"

namespace flownav::test {
namespace {

std::string SaveOfBusyWorld() {
  Scene scene(100, 72);
  scene.Block({49, 8, 2, 64});
  scene.SetCost({20, 20, 60, 6}, 3);
  scene.Build({70, 40, 5, 5});
  Random random(3);
  Populate(scene.world(), random, 400);
  return scene.world().Save();
}

uint64_t PlayOn(NavigationManager& world) {
  Random random(5);
  for (int tick = 0; tick < 10; ++tick) {
    EXPECT_OK(world.Step(PlayAtRandom(world, 11)));
    LookAround(world, random);
  }
  return world.StateHash();
}

TEST(GameOnThreads, WorldsOnThreadsOfTheirOwnShareNothing) {
  const std::string save = SaveOfBusyWorld();
  std::vector<uint64_t> hashes(4);
  // Before any has played alone, so that whatever is made at first use is made here.
  ThreadExecutor(4).ParallelFor(hashes.size(), [&](size_t i) {
    NavigationManager world = NavigationManager::Load(save).value();
    const WorldSnapshot start = world.Snapshot();
    PlayOn(world);
    EXPECT_OK(world.Restore(start));
    hashes[i] = PlayOn(world);
  });
  NavigationManager alone = NavigationManager::Load(save).value();
  EXPECT_THAT(hashes, testing::Each(PlayOn(alone)));
}

// Those in a jam read each other's routes, which no thread, cache or reload may change. With so
// many squads, some are priced in the same tick.
TEST(GameOnThreads, JamsAtBendsClearAsOnOneThread) {
  Scene scene(31, 256);
  scene.Block({12, 0, 7, 256});
  Ids eastward;
  for (int y = 0; y < 256; y += 16) {
    scene.Block({0, y, 31, 1});
    scene.Open({12, y + 6, 4, 1});
    scene.Open({15, y + 7, 4, 1});
    const Ids squad = scene.Army({.position = {8.5f, y + 5.5f}}, 14, 4);
    scene.Move(squad, {27.5f, y + 12.5f});
    scene.Move(scene.Army({.position = {19.5f, y + 5.5f}, .radius = 0.3f}, 14, 4), {3, y + 3.f});
    eastward.insert(eastward.end(), squad.begin(), squad.end());
  }
  scene.Run(5);
  ThreadExecutor executor(4);
  const WorldOptions other{.field_cache_bytes = 1, .executor = &executor};
  for (int reloads = 0; reloads < 4; ++reloads) {
    NavigationManager world = NavigationManager::Load(scene.world().Save(), other).value();
    for (int tick = 0; tick < 40; ++tick) {
      ASSERT_OK(scene.world().Step(kTick));
      ASSERT_OK(world.Step(kTick));
    }
    ASSERT_EQ(world.StateHash(), scene.world().StateHash());
  }
  EXPECT_GT(executor.jobs(), 0);
  EXPECT_GT(scene.High(eastward).x, 19);
}

TEST(GameOnThreads, BatchesAreSolvedAndRepairedAsOnOneThread) {
  const auto costs = [save = SaveOfBusyWorld()](Executor* executor) {
    NavigationManager world = NavigationManager::Load(save, {.executor = executor}).value();
    std::vector<FlowField> fields;
    for (const float radius : {0.0f, 0.9f, 1.4f}) {
      for (const float y : {5.0f, 30.0f, 60.0f}) {
        fields.push_back(world.GetField({.goal = Goal::At({90, y}), .radius = radius}).value());
      }
    }
    std::vector<FlowSample> samples;
    for (int round = 0; round < 3; ++round) {
      EXPECT_OK(world.GetProfile(0).BlockRect({30 + 5 * round, 2, 2, 40}));
      EXPECT_OK(world.fields().SolveAll(fields));
      for (FlowField& field : fields) samples.push_back(field.Sample({5, 35}));
      EXPECT_OK(world.Step(0.1f));
    }
    return samples;
  };
  ThreadExecutor executor(4);
  EXPECT_EQ(costs(&executor), costs(nullptr));
  EXPECT_GT(executor.jobs(), 0);
}

TEST(GameOnThreads, AViewIsReadWhileTheGameGoesOnAndEnds) {
  std::optional world = NavigationManager::Load(SaveOfBusyWorld()).value();
  const std::vector<Vec2> points = {{5, 5}, {40, 60}, {60, 22}, {99, 71}};
  FlowField field = world->GetField({.goal = Goal::At({90, 60})}).value();
  const FieldView view = field.Pin(points);
  std::vector<FlowSample> expected(points.size());
  ASSERT_OK(field.Sample(points, absl::MakeSpan(expected)));

  std::thread game([&] {
    PlayOn(*world);
    world.reset();
  });
  ThreadExecutor(3).ParallelFor(3000, [&](size_t i) {
    EXPECT_EQ(FieldView(view).Sample(points[i % points.size()]), expected[i % points.size()]);
  });
  game.join();
}

TEST(GameOnThreads, SightRaysAreCastTogetherStraightAfterAnEdit) {
  NavigationManager world = NavigationManager::Load(SaveOfBusyWorld()).value();
  ASSERT_OK(world.AddObstacle({.position = {20, 36}, .shape = Rectangle{2, 72}}));
  ThreadExecutor(4).ParallelFor(700, [&](size_t i) {
    const float y = 1 + static_cast<float>(i) / 10;
    EXPECT_TRUE(world.queries().Raycast({{1, y}, {99, y}, LinePurpose::kSight})->has_value());
  });
}

}  // namespace
}  // namespace flownav::test
