#include "tests/nav/state/worlds.h"

namespace flownav::test {
namespace {

TEST(SnapshotTest, ARestoredWorldIsTheSameAndReplaysTheSame) {
  ForEachSeed(20, [](Random& random) {
    NavigationManager world = WorldWithEverything();
    Play(world, Branch(random), 30);
    const WorldSnapshot snapshot = world.Snapshot();
    const std::string description = Describe(world);
    const std::string save = world.Save();
    const uint64_t hash = world.StateHash();
    const Random game = Branch(random);
    const std::vector<uint64_t> hashes = Play(world, game, 40);

    for (int rollback = 0; rollback < 2; ++rollback) {
      ASSERT_OK(world.Restore(snapshot));
      ASSERT_EQ(Describe(world), description);
      ASSERT_EQ(world.StateHash(), hash);
      ASSERT_TRUE(world.Save() == save);
      ASSERT_EQ(Play(world, game, 40), hashes);
      Play(world, Branch(random), 20);
    }
  });
}

TEST(SnapshotTest, SnapshotsMayBeRestoredInAnyOrder) {
  ForEachSeed(5, [](Random& random) {
    NavigationManager world = WorldWithEverything();
    std::vector<std::pair<WorldSnapshot, std::string>> moments;
    for (int i = 0; i < 15; ++i) {
      moments.emplace_back(world.Snapshot(), world.Save());
      const auto& [snapshot, save] = random.Pick(moments);
      ASSERT_OK(world.Restore(snapshot));
      NavigationManager fresh = *NavigationManager::Load(save);
      const Random game = Branch(random);
      ASSERT_EQ(Play(world, game, 10), Play(fresh, game, 10));
    }
  });
}

TEST(SnapshotTest, IdsAreHandedOutAgainInTheSameOrder) {
  NavigationManager world = WorldWithEverything();
  const WorldSnapshot snapshot = world.Snapshot();
  const auto add = [&] {
    std::vector<uint64_t> ids;
    for (int i = 0; i < 4; ++i) {
      ids.push_back(world.AddObstacle({})->value);
      ids.push_back(world.agents().Add({.position = {0, 30}})->value);
    }
    return ids;
  };
  const std::vector<uint64_t> ids = add();
  ASSERT_OK(world.Restore(snapshot));
  EXPECT_TRUE(Fails(world.GetObstacle({ids[0]}), absl::StatusCode::kNotFound));
  EXPECT_TRUE(Fails(world.agents().Get({ids[1]}), absl::StatusCode::kNotFound));
  EXPECT_EQ(add(), ids);
}

TEST(SnapshotTest, HandlesAndReferencesSurvive) {
  ForEachSeed(10, [](Random& random) {
    NavigationManager world = WorldWithEverything();
    const GridProfile& ground = world.GetProfile(0);
    FlowField to_keep = *world.GetField({Goal::RimOf(world.ListObstacles().front())});
    FlowField wide = *world.GetField({.goal = Goal::At({0, 90}), .profile = 7, .radius = 2});
    const std::vector<float> keep_distances = to_keep.ReadDistances();
    const std::vector<float> wide_distances = wide.ReadDistances();
    const WorldSnapshot snapshot = world.Snapshot();

    ASSERT_OK(world.RemoveScene("town"));
    Play(world, random, 40);
    ASSERT_NE(to_keep.ReadDistances(), keep_distances);
    wide.SolveAll();
    ASSERT_OK(world.Restore(snapshot));
    EXPECT_TRUE(to_keep.ReadDistances() == keep_distances);
    EXPECT_TRUE(wide.ReadDistances() == wide_distances);
    EXPECT_EQ(&world.GetProfile(0), &ground);
  });
}

TEST(SnapshotTest, OnlyChunksThatDifferCountAsEdited) {
  NavigationManager world = OpenWorld(160, 32);
  GridProfile& ground = world.GetProfile(0);
  ASSERT_OK(ground.BlockRect({0, 5, 160, 1}));
  const WorldSnapshot snapshot = world.Snapshot();
  // Of five chunks, the second is edited, the third is edited and put back, the fourth is built
  // on, and the fifth is built on only where it is blocked.
  ASSERT_OK(ground.SetCost({40, 9}, 2));
  ASSERT_OK(ground.MarkBlocked({70, 9}));
  ASSERT_OK(ground.Unblock({70, 9}));
  ASSERT_OK(world.AddObstacle({{110, 9}, Circle{2}}));
  ASSERT_OK(world.AddObstacle({{140, 5.5f}, Rectangle{4, 1}}));
  const auto revisions = [&] {
    std::vector<uint64_t> all;
    for (int x = 0; x < 160; x += kChunkSide) all.push_back(ground.ChunkRevisionAt({x, 0}));
    return all;
  };
  std::vector<uint64_t> expected = revisions();
  expected[1] = expected[3] = ground.revision() + 1;

  for (int twice = 0; twice < 2; ++twice) {
    ASSERT_OK(world.Restore(snapshot));
    EXPECT_EQ(revisions(), expected);
    EXPECT_EQ(ground.revision(), expected[1]);
  }
}

TEST(SnapshotTest, RollingBackAgentsAloneSolvesNothingAgain) {
  NavigationManager world = WorldWithEverything();
  const WorldSnapshot snapshot = world.Snapshot();
  RunTicks(world, 10);
  const uint64_t solved = world.fields().stats().tiles_solved;
  ASSERT_OK(world.Restore(snapshot));
  RunTicks(world, 10);
  EXPECT_EQ(world.fields().stats().tiles_solved, solved);
}

TEST(SnapshotTest, AProfileFirstNamedLaterIsCleared) {
  NavigationManager world = OpenWorld(8, 8);
  const WorldSnapshot snapshot = world.Snapshot();
  GridProfile& water = world.GetProfile(200);
  ASSERT_OK(water.MarkBlocked({1, 1}));
  ASSERT_OK(world.Restore(snapshot));
  EXPECT_FALSE(water.IsBlocked({1, 1}));
}

TEST(SnapshotTest, EventsAreCleared) {
  NavigationManager world = OpenWorld(8, 8);
  ASSERT_OK(world.agents().Move({*world.agents().Add({.position = {2, 2}})}, Goal::At({3, 2})));
  const WorldSnapshot snapshot = world.Snapshot();
  for (int i = 0; i < 100 && world.agents().events().empty(); ++i) RunTicks(world, 1);
  ASSERT_FALSE(world.agents().events().empty());
  ASSERT_OK(world.Restore(snapshot));
  EXPECT_TRUE(world.agents().events().empty());
}

TEST(SnapshotTest, ItOutlivesItsWorldAndFitsAnotherOfTheSameGrid) {
  const WorldSnapshot snapshot = WorldWithEverything().Snapshot();
  NavigationManager other = *NavigationManager::Create({140, 80, 2, {-10, 20}});
  ASSERT_OK(other.Restore(snapshot));
  NavigationManager original = WorldWithEverything();
  EXPECT_EQ(Describe(other), Describe(original));
  EXPECT_EQ(Play(other, Random(1), 40), Play(original, Random(1), 40));
}

TEST(SnapshotTest, AnEmptyOrForeignOneIsRefusedAndChangesNothing) {
  NavigationManager world = WorldWithEverything();
  const uint64_t hash = world.StateHash();
  EXPECT_TRUE(IsInvalid(world.Restore({}), "empty"));
  EXPECT_TRUE(IsInvalid(world.Restore(OpenWorld(70, 40).Snapshot()), "another grid"));
  EXPECT_EQ(world.StateHash(), hash);
}

}  // namespace
}  // namespace flownav::test
