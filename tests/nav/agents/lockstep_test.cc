// Peers that make the same calls stay equal, whatever else differs between them.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "tests/nav/agents/support/player.h"
#include "tests/nav/agents/support/scene.h"
#include "tests/support/modelled_world.h"
#include "tests/support/thread_executor.h"

namespace flownav::test {
namespace {

// A seeded game, and what a plain run of it gave after each tick.
class Match {
 public:
  Match(Random& random, int side, int agents, int ticks)
      : terrain_(RandomTerrain(random, side, side * 3 / 4)),
        scale_(RandomScale(random)),
        seed_(random.Int(0, 1 << 30)),
        agents_(agents) {
    // Most games keep to costs at which units visibly walk.
    const bool tame = random.Percent(80);
    for (float& cost : terrain_.costs) {
      if (tame && cost != kWall) cost = std::clamp(cost, 0.5f, 3.f);
    }
    NavigationManager world = Start({});
    while (std::ssize(record_) < ticks && !testing::Test::HasFailure()) {
      EXPECT_TRUE(CheckedStep(world, PlayAtRandom(world, seed_)));
      record_.push_back(Observe(world));
    }
  }

  NavigationManager Start(WorldOptions options) const {
    options.cell_size = scale_.cell_size;
    options.origin = scale_.origin;
    NavigationManager world = MakeWorld(terrain_, options);
    Random random(seed_);
    Populate(world, random, agents_);
    return world;
  }

  bool IsOver(const NavigationManager& world) const { return world.tick() >= record_.size(); }

  // Plays one tick, which must turn out as it did before.
  testing::AssertionResult Replay(NavigationManager& world) const {
    EXPECT_OK(world.Step(PlayAtRandom(world, seed_)));
    const Outcome now = Observe(world);
    const Outcome& then = record_.at(world.tick() - 1);
    const char* what = now.positions != then.positions ? "positions"
                       : now.events != then.events     ? "events"
                       : now.hash != then.hash         ? "hashes"
                                                       : nullptr;
    if (what == nullptr) return testing::AssertionSuccess();
    return testing::AssertionFailure() << what << " differ at tick " << world.tick();
  }

 private:
  // More than the hash, which might leave something out.
  struct Outcome {
    uint64_t hash;
    std::vector<Vec2> positions;
    std::vector<AgentEvent> events;
  };

  static Outcome Observe(NavigationManager& world) {
    AgentArrays arrays;
    EXPECT_OK(world.agents().ReadAll(arrays));
    const absl::Span<const AgentEvent> events = world.agents().events();
    return {world.StateHash(), arrays.positions, {events.begin(), events.end()}};
  }

  Terrain terrain_;
  WorldOptions scale_;
  uint64_t seed_;
  int agents_;
  std::vector<Outcome> record_;
};

TEST(RandomPlay, KeepsTheInvariants) {
  ForEachSeed(20, [](Random& random) {
    const Match match(random, random.Pick({12, 33, 70}), 60, 300);
  });
}

TEST(RandomPlay, IsTheSameOnAnyNumberOfThreads) {
  ForEachSeed(2, [](Random& random) {
    const Match match(random, 120, 2500, 40);
    for (const int threads : {1, 2, 8}) {
      ThreadExecutor executor(threads);
      NavigationManager world = match.Start({.executor = &executor});
      while (!match.IsOver(world)) ASSERT_TRUE(match.Replay(world)) << threads << " threads";
      EXPECT_GT(executor.jobs(), 0);
    }
  });
}

TEST(RandomPlay, IsTheSameWithATinyCacheAndOtherQuestions) {
  ForEachSeed(6, [](Random& random) {
    const Match match(random, 90, 100, 200);
    NavigationManager world = match.Start({.field_cache_bytes = 1});
    while (!match.IsOver(world)) {
      LookAround(world, random);
      ASSERT_TRUE(match.Replay(world));
    }
  });
}

TEST(RandomPlay, IsTheSameAfterSavingAndLoadingAtAnyTick) {
  ForEachSeed(8, [](Random& random) {
    const Match match(random, 50, 80, 300);
    NavigationManager world = match.Start({});
    while (!match.IsOver(world)) {
      if (random.Percent(10)) {
        const uint64_t hash = world.StateHash();
        world = NavigationManager::Load(world.Save()).value();
        ASSERT_EQ(world.StateHash(), hash) << "at tick " << world.tick();
      }
      ASSERT_TRUE(match.Replay(world));
    }
  });
}

TEST(RandomPlay, IsTheSameAfterWanderingOffAndRestoring) {
  ForEachSeed(8, [](Random& random) {
    const Match match(random, 50, 80, 300);
    NavigationManager world = match.Start({});
    WorldSnapshot earlier = world.Snapshot();
    for (int rewinds = 3; !match.IsOver(world);) {
      if (random.Percent(8)) {
        const uint64_t hash = world.StateHash();
        const WorldSnapshot now = world.Snapshot();
        const int other_seed = random.Int(0, 1000);
        for (int i = random.Int(0, 12); i > 0; --i) {
          ASSERT_OK(world.Step(PlayAtRandom(world, other_seed)));
        }
        ASSERT_OK(world.Restore(now));
        ASSERT_EQ(world.StateHash(), hash) << "at tick " << world.tick();
        if (random.Percent(15) && rewinds-- > 0) {
          ASSERT_OK(world.Restore(earlier));
        }
        earlier = now;
      }
      ASSERT_TRUE(match.Replay(world));
    }
  });
}

Ids StartMarch(Scene& scene, int size) {
  scene.Block({40, 0, 2, 70});
  scene.Open({40, 20, 2, 3});
  scene.Open({40, 50, 2, 5});
  const Ids army = scene.Army({.position = {22, 16}}, 100 + 30 * size, 10);
  scene.Move(army, {66, 28});
  return army;
}

TEST(LockstepSlowTest, Preview) {
  ForEachVariant([](const Variant& variant) {
    Scene plain(80, 70, variant);
    Scene curious(80, 70, variant, {.field_cache_bytes = 1});
    const Ids army = StartMarch(plain, variant.size);
    StartMarch(curious, variant.size);
    Random random(1);
    for (int tick = 0; tick < 150; ++tick) {
      for (int i = 0; i < 100; ++i) {
        const Vec2 goal = {random.Real(0, 80), random.Real(0, 70)};
        curious.world().GetField({.goal = curious.At(goal)})->Sample(curious.Point({30, 20}));
      }
      for (Scene* scene : {&plain, &curious}) {
        if (tick == 70) scene->Build({37, 19, 2, 3});
        scene->Step();
      }
      ASSERT_EQ(curious.world().StateHash(), plain.world().StateHash()) << "at tick " << tick;
    }
    EXPECT_GT(curious.world().fields().stats().evictions, 1000);
    EXPECT_GT(plain.High(army).x, 42);
  });
}

TEST(LockstepCases, Reload) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(80, 70, variant);
    const Ids army = StartMarch(scene, variant.size);
    scene.Run(5);
    scene.Build({37, 19, 2, 3});
    NavigationManager loaded = NavigationManager::Load(scene.world().Save()).value();
    for (int tick = 0; tick < 500; ++tick) {
      scene.Step();
      ASSERT_TRUE(CheckedStep(loaded));
      ASSERT_EQ(loaded.StateHash(), scene.world().StateHash()) << "at tick " << tick;
    }
    EXPECT_GT(scene.Count(army, AgentState::kArrived), 0);
  });
}

TEST(Lockstep, SamplingAGoalAtMinusZeroChangesNoHash) {
  const auto play = [](bool peek) {
    NavigationManager world =
        NavigationManager::Create({.width = 32, .height = 32, .origin = {-16, -16}}).value();
    if (peek) world.GetField({.goal = Goal::At({-0.f, 8})})->Sample({0, -8});
    const AgentId id = world.agents().Add({.position = {0, -8}}).value();
    EXPECT_TRUE(world.agents().Move({id}, Goal::At({0, 8})).ok());
    for (int tick = 0; tick < 150; ++tick) EXPECT_TRUE(world.Step(0.05f).ok());
    return world.StateHash();
  };
  EXPECT_EQ(play(true), play(false));
}

TEST(Lockstep, AnAgentTooSlowToMeasureStillSavesAndLoads) {
  NavigationManager world =
      NavigationManager::Create({.width = 32, .height = 32, .origin = {-16, -16}}).value();
  const AgentId id = world.agents().Add({.speed = 5e-23f}).value();
  ASSERT_OK(world.agents().Move({id}, Goal::At({5, 8})));
  ASSERT_OK(world.Step(0.1f));
  absl::StatusOr<NavigationManager> loaded = NavigationManager::Load(world.Save());
  ASSERT_OK(loaded.status());
  EXPECT_EQ(loaded->StateHash(), world.StateHash());
}

}  // namespace
}  // namespace flownav::test
