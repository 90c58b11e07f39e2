// A field follows edits exactly, and does little work to do so.
#include <functional>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/frame.h"
#include "tests/support/modelled_world.h"
#include "tests/support/oracles.h"

namespace flownav::test {
namespace {

TEST(Repair, AnEditFarFromTheGoalReachesWhatLiesBehindIt) {
  for (const int wall : {60, 31, 32}) {
    Terrain terrain(64, 8);
    terrain.Fill({wall, 1, 1, 6}, kWall);
    ForEachFrame(terrain, [&](Frame& frame, Metric metric) {
      const FieldRequest request = {.goal = Goal::At(frame.Center({0, 0})), .metric = metric};
      FlowField field = frame.world().GetField(request).value();
      const float before = field.Sample(frame.Center({63, 0})).cost;
      ASSERT_OK(frame.ground().MarkBlocked(frame.CellAt({wall, 0})));
      EXPECT_GT(field.Sample(frame.Center({63, 0})).cost, before);
      EXPECT_TRUE(MatchesReference(frame.world(), request, field));
    });
  }
}

TEST(Repair, AnOldHandleRoutesThroughAWayOpenedByAnyCall) {
  ForEachFrame(Terrain(70, 5), [](Frame& frame, Metric metric) {
    NavigationManager& world = frame.world();
    GridProfile& ground = frame.ground();
    const FieldRequest request = {.goal = Goal::At(frame.Center({0, 2})), .metric = metric};
    FlowField field = world.GetField(request).value();
    const Vec2 beyond = frame.Center({69, 2});
    const auto expect_opens = [&](const char* call, const std::function<absl::Status()>& open) {
      SCOPED_TRACE(call);
      field.SolveAll();
      EXPECT_EQ(field.Sample(beyond).state, SampleState::kUnreachable);
      ASSERT_OK(open());
      EXPECT_TRUE(Follow(field, ground, beyond).arrived);
      EXPECT_TRUE(MatchesReference(world, request, field));
    };

    const Cell gap = frame.CellAt({32, 3});
    for (int y = 0; y < 5; ++y) ASSERT_OK(ground.MarkBlocked(frame.CellAt({32, y})));
    expect_opens("Unblock", [&] { return ground.Unblock(gap); });
    ASSERT_OK(ground.MarkBlocked(gap));
    expect_opens("UnblockRect", [&] { return ground.UnblockRect({gap.x, gap.y, 1, 1}); });
    ASSERT_OK(ground.MarkBlocked(gap));
    expect_opens("WriteCells", [&] { return ground.WriteCells({gap.x, gap.y, 1, 1}, {2}); });
    ASSERT_OK(ground.MarkBlocked(gap));
    expect_opens("ResetMaps", [&] {
      ground.ResetMaps();
      return absl::OkStatus();
    });

    const Obstacle wall = {
        .position = frame.Center({40, 2}), .shape = frame.Box(1, 5), .scene = "a"};
    const ObstacleId id = world.AddObstacle(wall).value();
    std::vector<Obstacle> changed(4, wall);
    changed[0].position = frame.Center({40, 3});
    changed[1].shape = frame.Box(1, 3);
    changed[2].terrain_cost = 5;
    changed[3].profiles = {1};
    for (const Obstacle& each : changed) {
      expect_opens("UpdateObstacle", [&] { return world.UpdateObstacle(id, each); });
      ASSERT_OK(world.UpdateObstacle(id, wall));
    }
    expect_opens("RemoveObstacle", [&] { return world.RemoveObstacle(id); });
    ASSERT_OK(world.AddObstacle(wall));
    expect_opens("RemoveScene", [&] { return world.RemoveScene("a").status(); });
  });
}

TEST(Repair, SingleCellEditsKeepASolvedFieldExact) {
  ForEachSeed(40, [](Random& random) {
    NavigationManager world = MakeWorld(RandomTerrain(random, 70, 66));
    GridProfile& ground = world.GetProfile(0);
    const FieldRequest request = {.goal = Goal::At(world.grid().CenterOf(random.CellIn(70, 66))),
                                  .radius = RandomRadius(random, world.grid()),
                                  .metric = kMetrics[random.Int(0, 1)]};
    FlowField field = world.GetField(request).value();
    for (int edit = 0; edit < 20; ++edit) {
      ASSERT_TRUE(MatchesReference(world, request, field)) << "after edit " << edit;
      Cell cell = random.CellIn(70, 66);
      if (random.Percent(50)) cell.x = random.Pick({31, 32, 63, 64});
      if (random.Percent(50)) cell.y = random.Pick({31, 32, 63, 64});
      const float cost = random.Percent(50) ? kWall : RandomCost(random);
      ASSERT_OK(ground.WriteCells({cell.x, cell.y, 1, 1}, {cost}));
    }
  });
}

class RepairWork : public testing::Test {
 protected:
  FieldStats stats() { return world_.fields().stats(); }

  NavigationManager world_ = MakeWorld(Terrain(320, 320));
  GridProfile& ground_ = world_.GetProfile(0);
  FieldRequest request_ = {.goal = Goal::At({20, 30})};
  FlowField field_ = world_.GetField(request_).value();
};

TEST_F(RepairWork, WaitsUntilTheFieldIsUsedAndThenStaysLocal) {
  field_.SolveAll();
  const FieldStats solved = stats();
  ASSERT_OK(world_.AddObstacle({.position = {300, 290}, .shape = Rectangle{4, 4}}));
  EXPECT_EQ(stats().tiles_solved, solved.tiles_solved);
  EXPECT_EQ(stats().tiles_repaired, 0);
  field_.SolveAll();
  EXPECT_GT(stats().tiles_repaired, 0);
  EXPECT_LE(stats().tiles_repaired, 4);
  EXPECT_LT(stats().tiles_solved - solved.tiles_solved, solved.tiles_solved / 8);
  EXPECT_EQ(stats().restarts, 0);
  EXPECT_TRUE(MatchesReference(world_, request_, field_));
}

TEST_F(RepairWork, IsNoneWithoutARevisionOfTheFieldsProfile) {
  field_.SolveAll();
  const FieldStats solved = stats();
  ASSERT_OK(world_.GetProfile(1).BlockRect({0, 0, 100, 100}));
  ASSERT_OK(ground_.Unblock({50, 50}));
  ASSERT_OK(world_.AddObstacle({.position = {-50, 9}, .shape = Circle{3}}));
  field_.SolveAll();
  field_.Sample({319, 319});
  EXPECT_EQ(stats().tiles_solved, solved.tiles_solved);
  EXPECT_EQ(stats().tiles_repaired, 0);
}

TEST_F(RepairWork, StartsOverWhenNearlyEverythingChanges) {
  field_.SolveAll();
  ASSERT_OK(ground_.SetCostRect({15, 25, 10, 10}, 4));
  EXPECT_TRUE(MatchesReference(world_, request_, field_));
  EXPECT_EQ(stats().restarts, 1);
}

TEST_F(RepairWork, CatchesUpWithAnyNumberOfEdits) {
  field_.SolveAll();
  ASSERT_OK(ground_.BlockRect({100, 200, 40, 2}));
  for (int i = 0; i < 50'000; ++i) {
    ASSERT_OK(ground_.SetCost({300 - i % 3 * 32, 300}, i % 2 == 0 ? 2 : 3));
  }
  EXPECT_TRUE(MatchesReference(world_, request_, field_));
}

TEST_F(RepairWork, FellingOneTreeDoesNotRebuildTheFieldOfAForest) {
  std::vector<ObstacleId> trees;
  std::vector<Goal> rims;
  for (const Cell plot : CellsOf({0, 0, 6, 6})) {
    const Vec2 position = world_.grid().CenterOf({20 + 55 * plot.x, 20 + 55 * plot.y});
    trees.push_back(world_.AddObstacle({.position = position, .shape = Circle{1}}).value());
    rims.push_back(Goal::RimOf(trees.back()));
  }
  const FieldRequest request = {.goal = Goal::AnyOf(rims)};
  FlowField field = world_.GetField(request).value();
  field.SolveAll();
  const FieldStats solved = stats();
  ASSERT_OK(world_.RemoveObstacle(trees[14]));
  ASSERT_OK(world_.UpdateObstacle(trees[35], {.position = {299, 290}, .shape = Circle{1}}));
  EXPECT_TRUE(MatchesReference(world_, request, field));
  EXPECT_EQ(stats().restarts, 0);
  EXPECT_LT(stats().tiles_solved - solved.tiles_solved, solved.tiles_solved / 3);
}

}  // namespace
}  // namespace flownav::test
