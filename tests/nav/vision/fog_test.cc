// What a team sees and remembers, in scenes that can be checked by eye.
#include <cmath>
#include <string>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/terrain.h"
#include "tests/support/thread_executor.h"

namespace flownav::test {
namespace {

using testing::ElementsAre;
using enum Visibility;

// '.' visible, '-' explored and ' ' unseen.
std::vector<std::string> FogOf(NavigationManager& world, uint8_t team = 0) {
  const GridGeometry& grid = world.grid();
  std::vector<uint8_t> texels(grid.columns * grid.rows);
  EXPECT_OK(world.vision().Read(team, grid.bounds(), absl::MakeSpan(texels)));
  std::vector<std::string> rows(grid.rows);
  for (size_t i = 0; i < texels.size(); ++i) rows[i / grid.columns] += " -."[texels[i]];
  return rows;
}

TEST(FogOfWar, AUnitSeesTheWallsOfItsRoomAndOutOfTheDoor) {
  NavigationManager world = MakeWorld(Draw({"..........",  //
                                            ".#####....",  //
                                            ".#...#....",  //
                                            ".#........",  //
                                            ".#...#....",  //
                                            ".#####....",  //
                                            ".........."}));
  ASSERT_OK(world.agents().Add({.position = {2.2f, 3.9f}, .sight_range = 6.5f}));
  EXPECT_THAT(FogOf(world), ElementsAre("          ",  //
                                        " .....    ",  //
                                        " .....    ",  //
                                        " ........ ",  //
                                        " .....    ",  //
                                        " .....    ",  //
                                        "          "));
  EXPECT_THAT(FogOf(world, 1), testing::Each("          "));
}

TEST(FogOfWar, WaterAndLowCoverHideNothing) {
  NavigationManager world = MakeWorld(Draw({"..#.....#.."}));
  ASSERT_OK(world.vision().AddViewer({{0.5f, 0.5f}, 20}));
  EXPECT_THAT(FogOf(world), ElementsAre("...        "));
  ASSERT_OK(world.GetProfile(0).SetSeeThrough({2, 0}, true));
  Obstacle cover = {.position = {5, 0.5f}, .shape = Rectangle{2, 1}, .blocks_sight = false};
  const ObstacleId id = *world.AddObstacle(cover);
  EXPECT_THAT(FogOf(world), ElementsAre(".........  "));
  ASSERT_OK(world.Step(0.05f));
  cover.blocks_sight = true;
  ASSERT_OK(world.UpdateObstacle(id, cover));
  EXPECT_THAT(FogOf(world), ElementsAre("......---  "));
}

TEST(FogOfWar, AWallHidesEvenBeneathLowCover) {
  NavigationManager world = MakeWorld(Terrain(6, 1));
  ASSERT_OK(world.vision().AddViewer({{0.5f, 0.5f}, 20}));
  ASSERT_OK(world.AddObstacle({.position = {3, 0.5f}, .shape = Circle{1}, .blocks_sight = false}));
  EXPECT_THAT(FogOf(world), ElementsAre("......"));
  const uint64_t revision = world.GetProfile(0).revision();
  ASSERT_OK(world.GetProfile(0).MarkBlocked({3, 0}));
  EXPECT_EQ(world.GetProfile(0).revision(), revision);
  EXPECT_THAT(FogOf(world), ElementsAre("....  "));
}

TEST(FogOfWar, ATowerSeesOutOfItsOwnBuilding) {
  NavigationManager world = MakeWorld(Terrain(40, 40));
  ASSERT_OK(world.AddObstacle({{20, 20}, Rectangle{4, 4}}));
  ASSERT_OK(world.AddObstacle({{26, 20}, Rectangle{2, 4}}));
  const ViewerId tower = *world.vision().AddViewer({{20, 20}, 12});
  EXPECT_EQ(world.vision().At(0, {10, 20}), kVisible);
  EXPECT_EQ(world.vision().At(0, {26, 20}), kVisible);
  EXPECT_EQ(world.vision().At(0, {30, 20}), kUnseen);
  ASSERT_OK(world.vision().UpdateViewer(
      tower, {.position = {20, 20}, .sight_range = 12, .over_walls = true}));
  EXPECT_EQ(world.vision().At(0, {30, 20}), kVisible);
}

TEST(FogOfWar, ARangeOfWholeCellsReachesThatFarAtAnyCellSize) {
  for (const float size : {0.1f, 0.3f, 0.7f, 33.3f}) {
    NavigationManager world = MakeWorld(Terrain(15, 1), {.cell_size = size});
    ASSERT_OK(world.vision().AddViewer({world.grid().CenterOf({0, 0}), 12 * size}));
    EXPECT_THAT(FogOf(world), ElementsAre(".............  ")) << size;
  }
}

TEST(FogOfWar, OneLongStepExploresTheWholeWay) {
  NavigationManager world = MakeWorld(Terrain(30, 1));
  const AgentId scout = *world.agents().Add({.position = {2.5f, 0.5f}, .sight_range = 1});
  ASSERT_OK(world.agents().Move({scout}, Goal::At({25.5f, 0.5f})));
  ASSERT_OK(world.Step(20));
  EXPECT_THAT(FogOf(world), ElementsAre(" -----------------------...   "));
  EXPECT_GT(world.tick_times().vision, 0);
  ASSERT_OK(world.agents().SetActive(scout, false));
  EXPECT_THAT(FogOf(world), ElementsAre(" --------------------------   "));
}

TEST(FogOfWar, AWorldWithNobodyWhoSeesPaysNothing) {
  NavigationManager world = MakeWorld(Terrain(30, 30));
  ASSERT_OK(world.agents().Move({*world.agents().Add({.position = {2, 2}})}, Goal::At({25, 25})));
  ASSERT_OK(world.Step(0.05f));
  EXPECT_EQ(world.tick_times().vision, 0);
  EXPECT_EQ(world.Save().find("VISN"), std::string::npos);
  const ViewerId scan = *world.vision().AddViewer({{9, 9}, 5});
  ASSERT_OK(world.Step(0.05f));
  ASSERT_OK(world.vision().RemoveViewer(scan));
  for (int i = 0; i < 2; ++i) ASSERT_OK(world.Step(0.05f));
  EXPECT_EQ(world.tick_times().vision, 0);
  EXPECT_EQ(world.vision().At(0, {9, 9}), kExplored);
}

TEST(FogOfWar, WhatIsExploredIsHashedByTeamAndCell) {
  NavigationManager world = MakeWorld(Terrain(70, 70));
  std::vector<uint64_t> hashes = {world.StateHash()};
  for (const auto& [team, x] : {std::pair{0, 1}, {0, 2}, {0, 33}, {1, 1}}) {
    ASSERT_OK(world.vision().SetExplored(team, {x, 0, 1, 1}, true));
    EXPECT_THAT(hashes, testing::Not(testing::Contains(world.StateHash())));
    hashes.push_back(world.StateHash());
    ASSERT_OK(world.vision().SetExplored(team, world.grid().bounds(), false));
    EXPECT_EQ(world.StateHash(), hashes[0]);
  }
  EXPECT_EQ(world.Save(), MakeWorld(Terrain(70, 70)).Save());
}

TEST(FogOfWar, TheLargestMapSavesSmallWhenAllIsExplored) {
  NavigationManager world = NavigationManager::Create({kMaxGridSide, kMaxGridSide}).value();
  ASSERT_OK(world.vision().AddViewer({{16383.5f, 16383.5f}, kMaxSightCells}));
  EXPECT_EQ(world.vision().At(0, {16383.5f - kMaxSightCells, 16383.5f}), kVisible);
  ASSERT_OK(world.vision().SetExplored(255, world.grid().bounds(), true));
  const std::string save = world.Save();
  EXPECT_LT(save.size(), 1'400'000);
  EXPECT_EQ(NavigationManager::Load(save)->StateHash(), world.StateHash());
}

// A few hundred agents of three teams on the march among walls.
NavigationManager Melee(Executor* executor, std::vector<AgentId>& ids) {
  Random random(5);
  Terrain terrain(120, 90);
  for (int i = 0; i < 60; ++i) terrain.Fill({random.Int(0, 119), random.Int(0, 89), 6, 2}, kWall);
  NavigationManager world = MakeWorld(terrain, {.executor = executor});
  for (int i = 0; i < 600; ++i) {
    ids.push_back(*world.agents().Add({.position = {random.Real(0, 120), random.Real(0, 90)},
                                       .team = static_cast<uint8_t>(i % 3),
                                       .sight_range = random.Pick({0.f, 2.f, 3.f, 4.f})}));
  }
  EXPECT_OK(world.agents().Move(ids, Goal::At({60, 45})));
  for (int tick = 0; tick < 10; ++tick) EXPECT_OK(world.Step(0.05f));
  return world;
}

TEST(FogOfWar, ThreadsChangeNothing) {
  ThreadExecutor executor(4);
  std::vector<AgentId> one;
  std::vector<AgentId> other;
  NavigationManager serial = Melee(nullptr, one);
  NavigationManager threaded = Melee(&executor, other);
  EXPECT_EQ(serial.StateHash(), threaded.StateHash());
  EXPECT_EQ(FogOf(serial, 2), FogOf(threaded, 2));
}

TEST(FogOfWar, TheNearestVisibleIsTheNearestThatTheTeamSees) {
  std::vector<AgentId> ids;
  NavigationManager world = Melee(nullptr, ids);
  std::vector<AgentOptions> all;
  all.reserve(ids.size());
  for (const AgentId id : ids) all.push_back(world.agents().Get(id)->options);
  for (const bool among_all : {false, true}) {
    NearestOptions options = {.only_visible = true};
    if (among_all) options.teams = {0, 1, 2};
    const std::vector<AgentId> found = *world.agents().Nearest(ids, 9, options);
    for (size_t i = 0; i < ids.size(); ++i) {
      AgentId expected;
      double least = 9 + 0.8;
      for (size_t k = 0; k < ids.size(); ++k) {
        const Vec2 way = all[k].position - all[i].position;
        const double apart = std::hypot(double{way.x}, double{way.y});
        if (k == i || apart >= least) continue;
        if (all[k].team == all[i].team
                ? !among_all
                : world.vision().At(all[i].team, all[k].position) != kVisible)
          continue;
        least = apart;
        expected = ids[k];
      }
      ASSERT_EQ(found[i], expected) << i;
    }
    options.only_visible = false;
    EXPECT_NE(found, *world.agents().Nearest(ids, 9, options));
  }
}

TEST(FogOfWar, BadInputIsRefusedAndChangesNothing) {
  NavigationManager world = NavigationManager::Create({2000, 10}).value();
  Vision& vision = world.vision();
  const ViewerId gone = *vision.AddViewer({{1, 1}, 3});
  ASSERT_OK(vision.RemoveViewer(gone));
  const ViewerId tower = *vision.AddViewer({{1, 1}, 3});
  const uint64_t hash = world.StateHash();
  for (const float range : {-1.f, kNan, kInfinity, kMaxSightCells + 1.f}) {
    EXPECT_TRUE(IsInvalid(vision.AddViewer({{1, 1}, range}), "sight_range"));
    EXPECT_TRUE(IsInvalid(vision.UpdateViewer(tower, {{1, 1}, range}), "sight_range"));
    EXPECT_TRUE(IsInvalid(world.agents().Add({.sight_range = range}), "sight_range"));
  }
  EXPECT_TRUE(IsInvalid(vision.AddViewer({{kNan, 1}, 3}), "position"));
  EXPECT_TRUE(Fails(vision.AddViewer({{1, 10}, 3}), absl::StatusCode::kOutOfRange, "off the grid"));
  EXPECT_TRUE(Fails(vision.RemoveViewer(gone), absl::StatusCode::kNotFound, "viewer"));
  EXPECT_TRUE(Fails(vision.UpdateViewer(gone, {}), absl::StatusCode::kNotFound, "viewer"));
  EXPECT_TRUE(Fails(vision.GetViewer({}), absl::StatusCode::kNotFound, "viewer"));
  EXPECT_TRUE(Fails(vision.SetExplored(0, {0, 9, 2, 2}, true), absl::StatusCode::kOutOfRange));
  std::vector<uint8_t> texels(3);
  EXPECT_TRUE(IsInvalid(vision.Read(0, {0, 0, 2, 2}, absl::MakeSpan(texels)), "texels"));
  EXPECT_EQ(vision.At(0, {-1, 1}), kUnseen);
  EXPECT_EQ(vision.At(0, {kNan, 1}), kUnseen);
  EXPECT_EQ(world.StateHash(), hash);
}

}  // namespace
}  // namespace flownav::test
