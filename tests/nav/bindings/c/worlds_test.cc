#include <unistd.h>

#include <cmath>
#include <filesystem>
#include <fstream>

#include "flownav/version.h"
#include "tests/nav/bindings/c/support.h"

namespace flownav::test {
namespace {

TEST(Worlds, VersionsAreThoseOfTheHeaders) {
  EXPECT_EQ(flownav_version(), kVersion);
  EXPECT_EQ(flownav_api_version(), FLOWNAV_API_VERSION);
  EXPECT_EQ(flownav_simulation_version(), kSimulationVersion);
}

TEST(Worlds, TakeAllTheirOptions) {
  flownav_world_options options = Defaults(flownav_world_options_init);
  flownav_world made = {};
  EXPECT_TRUE(Refused(flownav_world_create(&options, &made), FLOWNAV_INVALID_ARGUMENT, "width"));
  EXPECT_EQ(made.handle, 0);

  options.width = 100;
  options.height = 50;
  options.cell_size = 8;
  options.origin = {-3, 7};
  options.field_cache_bytes = 12345;
  ASSERT_C(flownav_world_create(&options, &made));
  const CWorld world(made);
  flownav_grid grid;
  ASSERT_C(flownav_world_grid(world, &grid));
  EXPECT_EQ((GridGeometry{grid.columns, grid.rows, grid.cell_size, AsVec2(grid.origin)}),
            (GridGeometry{13, 7, 8, {-3, 7}}));
  flownav_cache_stats stats = Defaults(flownav_cache_stats_init);
  ASSERT_C(flownav_cache_get_stats(world, &stats));
  EXPECT_EQ(stats.budget, 12345);
}

TEST(Worlds, ASaveGoesOnAsTheOriginalDoesInEitherLanguage) {
  const CWorld world;
  const flownav_agent_id agent = world.AddAgent({2, 2});
  const flownav_goal goal = GoalAt(60, 20);
  ASSERT_C(flownav_agents_move(world, &agent, 1, &goal, 1, nullptr));
  ASSERT_C(flownav_world_step(world, 1));

  const std::string bytes = world.Save();
  flownav_world made;
  ASSERT_C(flownav_world_load(bytes.data(), bytes.size(), nullptr, &made));
  const CWorld loaded(made);
  NavigationManager twin = world.Twin();
  ASSERT_C(flownav_world_step(world, 1));
  ASSERT_C(flownav_world_step(loaded, 1));
  ASSERT_OK(twin.Step(1));
  EXPECT_EQ(loaded.Hash(), world.Hash());
  EXPECT_EQ(twin.StateHash(), world.Hash());
  uint64_t tick = 0;
  ASSERT_C(flownav_world_tick(loaded, &tick));
  EXPECT_EQ(tick, 2);
  EXPECT_EQ(flownav_world_load(bytes.data(), bytes.size() - 1, nullptr, &made), FLOWNAV_DATA_LOSS);
}

TEST(Worlds, AShortBufferIsLeftAloneAndToldItsSize) {
  const CWorld world;
  const size_t needed = world.Save().size();
  std::string bytes(needed - 1, 'x');
  uint64_t size = 0;
  EXPECT_TRUE(Refused(flownav_world_save(world, bytes.data(), bytes.size(), &size),
                      FLOWNAV_BUFFER_TOO_SMALL, "needs " + std::to_string(needed)));
  EXPECT_EQ(size, needed);
  EXPECT_EQ(bytes, std::string(needed - 1, 'x'));
}

TEST(Worlds, ASnapshotCanBeRestoredAgainAndAgain) {
  const CWorld world;
  world.AddAgent({2, 2});
  const uint64_t hash = world.Hash();
  flownav_snapshot snapshot;
  ASSERT_C(flownav_snapshot_create(world, &snapshot));
  for (int i = 0; i < 2; ++i) {
    world.Add(Building({9, 9}, 3, 3));
    ASSERT_NE(world.Hash(), hash);
    ASSERT_C(flownav_snapshot_restore(snapshot));
    EXPECT_EQ(world.Hash(), hash);
  }
}

class Maps : public testing::Test {
 protected:
  Maps() {
    std::filesystem::create_directories(folder / "inner");
    std::ofstream(path) << R"(<map orientation="orthogonal" width="3" height="1" tilewidth="16"
      tileheight="16"><tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1"/>
      <layer name="Lake" width="3" height="1"><data encoding="csv">1,0,0</data></layer>
      <layer name="Bog" width="3" height="1"><data encoding="csv">0,1,0</data></layer></map>)";
  }
  ~Maps() override { std::filesystem::remove_all(folder); }

  flownav_result Load(const std::vector<flownav_map_rule>& rules) {
    options.rules = rules.data();
    options.rule_count = rules.size();
    return flownav_world_load_map(path.c_str(), &options, nullptr, &made);
  }

  const std::filesystem::path folder =
      testing::TempDir() + "flownav_c_maps_" + std::to_string(getpid());
  const std::string path = folder / "vall\xc3\xa9\x65.tmx";
  flownav_map_options options = Defaults(flownav_map_options_init);
  flownav_world made = {};
};

TEST_F(Maps, EachProfileTakesItsRules) {
  ASSERT_C(Load({{"Lake", 0, 1, 0}, {"Bog", 0, 0, 3}, {"Bog", 2, 1, 0}}));
  const CWorld world(made);
  std::vector<float> costs(3);
  ASSERT_C(flownav_profile_read(world, 0, {0, 0, 3, 1}, costs.data(), 3));
  EXPECT_THAT(costs, testing::ElementsAre(INFINITY, 3, 1));
  ASSERT_C(flownav_profile_read(world, 2, {0, 0, 3, 1}, costs.data(), 3));
  EXPECT_THAT(costs, testing::ElementsAre(1, INFINITY, 1));
  EXPECT_THAT(List<const char*>(flownav_world_warnings, made), testing::IsEmpty());
}

TEST_F(Maps, RulesAddToTheConventionsUnlessThoseAreOff) {
  std::ofstream(path) << R"(<map width="2" height="1" tilewidth="16" tileheight="16">
      <layer name="Walls"><data encoding="csv">1,0</data></layer>
      <layer name="Bog"><data encoding="csv">0,1</data></layer></map>)";
  const uint32_t boats = 2;
  options.without_conventions = &boats;
  options.without_conventions_count = 1;
  ASSERT_C(Load({{"Bog", 0, 0, 3}, {"Bog", boats, 0, 3}}));
  const CWorld world(made);
  std::vector<float> costs(2);
  ASSERT_C(flownav_profile_read(world, 0, {0, 0, 2, 1}, costs.data(), 2));
  EXPECT_THAT(costs, testing::ElementsAre(INFINITY, 3));
  ASSERT_C(flownav_profile_read(world, boats, {0, 0, 2, 1}, costs.data(), 2));
  EXPECT_THAT(costs, testing::ElementsAre(1, 3));
}

TEST_F(Maps, OneThatBlocksNothingWarns) {
  options.cell_size = 8;
  ASSERT_C(Load({}));
  const CWorld world(made);
  EXPECT_EQ(world.Twin().grid().columns, 6);
  EXPECT_THAT(List<const char*>(flownav_world_warnings, made),
              testing::Contains(testing::HasSubstr("Lake")));
}

TEST_F(Maps, FaultsAreNamed) {
  EXPECT_TRUE(Refused(Load({{"Lava", 0, 1, 0}}), FLOWNAV_INVALID_ARGUMENT, "Lava"));
  EXPECT_TRUE(Refused(Load({{"Bog", 0, 0, 0}}), FLOWNAV_INVALID_ARGUMENT, "Bog"));
  EXPECT_TRUE(Refused(Load({{nullptr, 0, 1, 0}}), FLOWNAV_INVALID_ARGUMENT, "rules[0]: name is"));
  EXPECT_TRUE(Refused(Load({{"Bog", 0, 0, 2}, {"Bog", 0, 0, 3}}), FLOWNAV_INVALID_ARGUMENT,
                      "rules[1]: \"Bog\" already has a cost"));
  options.depth = 1;
  EXPECT_TRUE(Refused(Load({}), FLOWNAV_INVALID_ARGUMENT, "has_depth"));
  options.depth = 0;
  const std::string root = folder / "inner";
  options.root = root.c_str();
  EXPECT_TRUE(Refused(Load({}), FLOWNAV_PERMISSION_DENIED, "vall"));
  EXPECT_TRUE(Refused(flownav_world_load_map((root + "/none.tmx").c_str(), nullptr, nullptr, &made),
                      FLOWNAV_NOT_FOUND, "none.tmx"));
  EXPECT_EQ(made.handle, 0);
}

TEST_F(Maps, ANameMakesABlockSeeThroughOnItsProfile) {
  flownav_map_name name = {"Bog", 2};
  options.see_through = &name;
  options.see_through_count = 1;
  ASSERT_C(Load({{"Bog", 0, 1, 0}, {"Bog", 2, 1, 0}}));
  NavigationManager twin = CWorld(made).Twin();
  for (const Cell cell : {Cell{0, 0}, Cell{1, 0}, Cell{2, 0}}) {
    EXPECT_EQ(twin.GetProfile(0).IsOpaque(cell), twin.GetProfile(2).IsBlocked(cell));
    EXPECT_FALSE(twin.GetProfile(2).IsOpaque(cell));
  }
  name.name = nullptr;
  EXPECT_TRUE(Refused(Load({}), FLOWNAV_INVALID_ARGUMENT, "see_through[0]"));
}

TEST_F(Maps, ALongMessageIsCutBetweenCharacters) {
  std::string name;
  for (int i = 0; i < 9000; ++i) name += "\xc3\xa9";
  for (const std::string& long_name : {name, "x" + name}) {
    ASSERT_NE(Load({{long_name.c_str(), 0, 0, 2}, {long_name.c_str(), 0, 0, 2}}), FLOWNAV_OK);
    EXPECT_THAT(flownav_last_error(), testing::EndsWith("\xc3\xa9..."));
  }
}

}  // namespace
}  // namespace flownav::test
