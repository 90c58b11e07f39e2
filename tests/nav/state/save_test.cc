#include "nav/state/decoder.h"
#include "nav/state/envelope.h"
#include "nav/state/writer.h"
#include "tests/nav/state/worlds.h"

namespace flownav::test {
namespace {

NavigationManager Reloaded(NavigationManager& world, const WorldOptions& options = {}) {
  const std::string save = world.Save();
  NavigationManager loaded = NavigationManager::Load(save, options).value();
  EXPECT_EQ(loaded.StateHash(), world.StateHash());
  EXPECT_TRUE(loaded.Save() == save);
  return loaded;
}

TEST(SaveTest, ALoadedWorldIsTheSameAndGoesOnTheSame) {
  ForEachSeed(20, [](Random& random) {
    NavigationManager world = WorldWithEverything();
    const Random past = Branch(random);
    Play(world, past, random.Int(0, 60));
    NavigationManager loaded = Reloaded(world, {.field_cache_bytes = 0});
    ASSERT_EQ(Describe(loaded), Describe(world));
    EXPECT_EQ(Play(loaded, random, 60), Play(world, random, 60));
    EXPECT_EQ(Describe(loaded), Describe(world));
  });
}

// The checks on a load must never refuse what a tick can make.
TEST(SaveTest, AWorldLoadsAfterEveryMoveWhateverItsNumbers) {
  ForEachSeed(8, [](Random& random) {
    NavigationManager world = WorldWithEverything();
    for (int move = 0; move < 40; ++move) {
      PlayOneMove(world, random);
      const std::vector<AgentId> agents = AllAgents(world);
      if (agents.empty()) continue;
      const AgentId id = random.Pick(agents);
      AgentOptions options = world.agents().Get(id)->options;
      const float number = random.Pick({1e-44f, 1e-20f, 1e-6f, 1e6f, 1e20f, 3e38f});
      const int option = random.Int(0, 7);
      if (option == 0) options.radius = std::min(number, 6.0f);
      if (option == 1) options.speed = number;
      if (option == 2) options.acceleration = number;
      if (option == 3) options.turn_rate = number;
      if (option == 4) options.mass = number;
      ASSERT_OK(world.agents().Update(id, options));
      ASSERT_OK(world.Step(random.Pick({0.0f, 2e-9f, 1e-4f, kTickSeconds})));
      const absl::StatusOr<NavigationManager> loaded = NavigationManager::Load(world.Save());
      ASSERT_OK(loaded) << "after move " << move;
    }
  });
}

// Floats are a quarter of a cell apart here, so most of each step is held in Agent::remainder.
TEST(SaveTest, AWalkFarFromZeroGoesOnThroughALoadAtEveryTick) {
  NavigationManager world = *NavigationManager::Create({24, 8, 1, {4e6f, 0}});
  const AgentId id = *world.agents().Add({.position = {4e6f + 2, 4}, .speed = 1});
  ASSERT_OK(world.agents().Move({id}, Goal::At({4e6f + 20, 4})));
  for (int tick = 0; tick < 100; ++tick) {
    RunTicks(world, 1);
    world = Reloaded(world);
  }
  EXPECT_NEAR(world.agents().Get(id)->options.position.x, 4e6 + 7, 0.25);
}

TEST(SaveTest, EveryCellComesBackOnGridsOfAnySize) {
  ForEachSeed(40, [](Random& random) {
    const Cell size = {random.Pick({1, 31, 32, 33, 64, 75}), random.Pick({1, 32, 33, 70})};
    NavigationManager world = OpenWorld(static_cast<float>(size.x), static_cast<float>(size.y));
    GridProfile& ground = world.GetProfile(0);
    ASSERT_OK(ground.SetCostRect(world.grid().bounds(), random.Pick({1.0f, 0.25f})));
    if (random.Percent(40)) {
      ASSERT_OK(ground.BlockRect(world.grid().bounds()));
    }
    for (int edits = random.Pick({0, 1, 3, 2000}); edits > 0; --edits) {
      const Cell cell = random.CellIn(size.x, size.y);
      ASSERT_OK(random.Percent(50) ? ground.MarkBlocked(cell) : ground.Unblock(cell));
      ASSERT_OK(ground.SetCost(cell, random.Pick({1.0f, 1e-40f, 0.25f, kMaxCost})));
    }
    NavigationManager loaded = Reloaded(world);
    EXPECT_EQ(Describe(loaded), Describe(world));
  });
}

TEST(SaveTest, ManualEditsAndFootprintsStayApart) {
  NavigationManager world = OpenWorld(8, 8);
  const ObstacleId id = *world.AddObstacle({{4, 4}, Rectangle{4, 4}});
  ASSERT_OK(world.GetProfile(0).MarkBlocked({3, 3}));
  NavigationManager loaded = Reloaded(world);
  ASSERT_OK(loaded.RemoveObstacle(id));
  EXPECT_TRUE(loaded.GetProfile(0).IsBlocked({3, 3}));
  EXPECT_FALSE(loaded.GetProfile(0).IsBlocked({4, 4}));
}

TEST(SaveTest, OptionsSetTheCacheButNotTheGrid) {
  NavigationManager world = WorldWithEverything();
  NavigationManager loaded = Reloaded(world, {.width = -1, .field_cache_bytes = 12345});
  EXPECT_EQ(loaded.grid(), world.grid());
  EXPECT_EQ(loaded.fields().stats().budget, 12345u);
}

TEST(SaveTest, LikeChunksShareMemoryAfterALoad) {
  NavigationManager world = OpenWorld(1024, 1024);
  for (int x = 0; x < 1024; x += 64) ASSERT_OK(world.GetProfile(0).BlockRect({x, 0, 32, 1024}));
  // Unshared, the 512 blocked chunks would more than double it.
  EXPECT_LT(Reloaded(world).GetProfile(0).CountBytes(), world.GetProfile(0).CountBytes() * 11 / 10);
}

TEST(SaveSlowTest, TheLargestWorldAllBlockedStaysSmall) {
  for (const float side : {16384.0f, 16383.0f}) {
    NavigationManager world = OpenWorld(side, side);
    EXPECT_LT(world.Save().size(), 150u);
    ASSERT_OK(world.GetProfile(0).BlockRect(world.grid().bounds()));
    EXPECT_LT(world.Save().size(), 150u);
    EXPECT_TRUE(Reloaded(world).GetProfile(0).IsBlocked({16382, 16382}));
  }
}

TEST(SaveSlowTest, AVastWorldOfFewWordsIsPaddedSoThatItLoads) {
  NavigationManager world = OpenWorld(8192, 8192);
  ASSERT_OK(world.AddObstacle({{4096, 4096}, Rectangle{9000, 9000}, 2}));
  EXPECT_EQ(Reloaded(world).GetProfile(0).GetCost({8191, 0}), 2);

  const std::string save = world.Save();
  internal::Envelope envelope = *internal::Unseal(save);
  ASSERT_EQ(envelope.sections.back().tag, "PADS");
  envelope.sections.pop_back();
  EXPECT_TRUE(Fails(NavigationManager::Load(Seal(envelope)), absl::StatusCode::kDataLoss, "MiB"));
}

TEST(SaveTest, TheChecksumIsTheStandardOne) {
  EXPECT_EQ(internal::Crc32(""), 0u);
  EXPECT_EQ(internal::Crc32("123456789"), 0xcbf43926u);
  EXPECT_EQ(internal::Crc32("The quick brown fox jumps over the lazy dog"), 0x414fa339u);
}

TEST(SaveTest, NumbersAreLittleEndian) {
  internal::Writer out;
  out.Put(uint32_t{0x01020304});
  out.Put(Vec2{1, -2});
  out.Put(int8_t{-1});
  out.Count(300);
  EXPECT_EQ(out.bytes(), std::string("\4\3\2\1\0\0\x80\x3f\0\0\0\xc0\xff\xac\2", 15));
}

// A circle as a later release might have it.
struct RoundedCircle {
  float radius = 0;
  float softness = 7;
};
void VisitMembers(RoundedCircle& circle, auto visit) { visit(circle.radius, circle.softness); }

TEST(SaveTest, ARecordThatHasGrownStillReadsFromOlderSaves) {
  internal::Writer out;
  out.Put(std::vector<Circle>{{2}, {3}});
  internal::Decoder older(out.bytes(), /*older=*/true);
  const auto circles = older.Take<std::vector<RoundedCircle>>();
  ASSERT_OK(older.Finish());
  EXPECT_THAT(circles, testing::ElementsAre(testing::FieldsAre(2, 7), testing::FieldsAre(3, 7)));

  internal::Decoder current(out.bytes());
  current.Take<std::vector<RoundedCircle>>();
  EXPECT_TRUE(Fails(current.Finish(), absl::StatusCode::kDataLoss, "has 1 members, but needs 2"));
}

}  // namespace
}  // namespace flownav::test
