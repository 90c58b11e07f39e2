// Bridges, and obstacles that are switched off.
#include <vector>

#include "profiles/grid/layers.h"
#include "tests/support/expect.h"
#include "tests/support/oracles.h"

namespace flownav::test {
namespace {

// A river runs down columns 30 to 33, across the border of two chunks.
class River : public testing::Test {
 protected:
  River() { EXPECT_OK(ground_.BlockRect({30, 0, 4, 12})); }

  static Obstacle Bridge() {
    return {.position = {32, 5.5f}, .shape = Rectangle{6, 1}, .deck = true};
  }
  ObstacleId Add(const Obstacle& obstacle) { return world_.AddObstacle(obstacle).value(); }
  bool CanCross() { return world_.queries().IsReachable({2, 2}, {60, 2}).value(); }

  NavigationManager world_ = MakeWorld(Terrain(64, 12));
  GridProfile& ground_ = world_.GetProfile(0);
};

TEST_F(River, ABridgeOpensTheWaterUntilItIsRemoved) {
  FlowField field = world_.GetField({.goal = Goal::At({60.5f, 5.5f})}).value();
  EXPECT_EQ(field.Sample({2.5f, 5.5f}).state, SampleState::kUnreachable);
  const ObstacleId bridge = Add(Bridge());
  EXPECT_EQ(field.Sample({2.5f, 5.5f}).cost, 58);
  EXPECT_EQ(BlockedCells(ground_).size(), 44);
  ASSERT_OK(world_.RemoveObstacle(bridge));
  EXPECT_EQ(field.Sample({2.5f, 5.5f}).state, SampleState::kUnreachable);
  EXPECT_EQ(BlockedCells(ground_), CellsOf({30, 0, 4, 12}));
}

TEST_F(River, ABridgeReplacesTilesAndCostsToo) {
  const uint8_t tiles = internal::ProfileLayers(ground_).Claim().value();
  ASSERT_OK(internal::ProfileLayers(ground_).Apply({FillRect{{29, 0, 1, 12}, {true, 7}}}, tiles));
  ASSERT_OK(ground_.SetCost({34, 5}, 0.5f));
  Add(Bridge());
  EXPECT_TRUE(CanCross());
  EXPECT_EQ(ground_.GetCost({29, 5}), 1);
  EXPECT_EQ(ground_.GetCost({34, 5}), 1);
}

TEST_F(River, EditsUnderABridgeWaitUnseenUntilItGoes) {
  const ObstacleId bridge = Add(Bridge());
  const uint64_t revision = ground_.revision();
  ASSERT_OK(ground_.MarkBlocked({29, 5}));
  ASSERT_OK(ground_.Unblock({31, 5}));
  EXPECT_EQ(ground_.revision(), revision);
  ASSERT_OK(world_.RemoveObstacle(bridge));
  EXPECT_TRUE(ground_.IsBlocked({29, 5}));
  EXPECT_FALSE(ground_.IsBlocked({31, 5}));
}

TEST_F(River, ASolidOnABridgeBlocksWhicheverCameFirst) {
  const Obstacle cart = {{31.5f, 5.5f}, Circle{0.3f}};
  const ObstacleId first = Add(cart);
  Add(Bridge());
  EXPECT_FALSE(CanCross());
  ASSERT_OK(world_.RemoveObstacle(first));
  EXPECT_TRUE(CanCross());
  Add(cart);
  EXPECT_FALSE(CanCross());
}

TEST_F(River, ABridgeMayHaveACostAndMudOnItStillCounts) {
  Obstacle planks = Bridge();
  planks.terrain_cost = 0.5f;
  Add(planks);
  Add({.position = {31.5f, 5.5f}, .shape = Circle{0.3f}, .terrain_cost = 3});
  EXPECT_TRUE(CanCross());
  EXPECT_EQ(ground_.GetCost({30, 5}), 0.5f);
  EXPECT_EQ(ground_.GetCost({31, 5}), 3);
}

TEST_F(River, ABridgeOpensOnlyTheProfilesThatItMarks) {
  ASSERT_OK(world_.GetProfile(1).BlockRect({30, 0, 4, 12}));
  Add(Bridge());
  EXPECT_TRUE(world_.GetProfile(1).IsBlocked({31, 5}));
}

TEST_F(River, ARaisedDrawbridgeCountsForNothingUntilItIsLowered) {
  Obstacle drawbridge = Bridge();
  drawbridge.active = false;
  const ObstacleId id = Add(drawbridge);
  for (const bool active : {true, false, true}) {
    EXPECT_NE(CanCross(), active);
    drawbridge.active = active;
    ASSERT_OK(world_.UpdateObstacle(id, drawbridge));
    EXPECT_EQ(CanCross(), active);
  }
}

TEST_F(River, APreviewShowsWhatABridgeWouldOpen) {
  const PlacementPreview preview =
      world_.queries()
          .PreviewObstacle(Bridge(), {.goal = Goal::At({60.5f, 5.5f})}, {{2.5f, 5.5f}})
          .value();
  EXPECT_EQ(preview.before[0].state, SampleState::kUnreachable);
  EXPECT_EQ(preview.after[0].cost, 58);
  EXPECT_FALSE(CanCross());
}

TEST(InactiveObstacles, CountForNothingUntilTheyAreActiveAgain) {
  NavigationManager world = MakeWorld(Terrain(20, 9));
  Obstacle door = {.position = {10, 4.5f}, .shape = Rectangle{2, 9}};
  const ObstacleId id = world.AddObstacle(door).value();
  FlowField to_door = world.GetField({.goal = Goal::RimOf(id)}).value();
  for (const bool active : {false, true, false, true}) {
    door.active = active;
    ASSERT_OK(world.UpdateObstacle(id, door));
    EXPECT_EQ(world.GetProfile(0).IsBlocked({9, 4}), active);
    for (const auto purpose :
         {LinePurpose::kSight, LinePurpose::kBullets, LinePurpose::kMovement}) {
      EXPECT_NE(world.queries().IsLineClear({{2, 4}, {18, 4}, purpose}).value(), active);
    }
    EXPECT_EQ(to_door.Sample({2, 4}).state,
              active ? SampleState::kMoving : SampleState::kUnreachable);
    EXPECT_EQ(world.queries().LiveObstacles().size(), active ? 1 : 0);
    EXPECT_THAT(world.ListObstacles(), testing::ElementsAre(id));
  }
}

TEST(InactiveObstacles, AreLostAsTheTargetOfAnOrder) {
  NavigationManager world = MakeWorld(Terrain(40, 9));
  Obstacle mine = {{35, 4}, Circle{2}};
  const ObstacleId id = world.AddObstacle(mine).value();
  const AgentId worker = world.agents().Add({.position = {2, 4}}).value();
  ASSERT_OK(world.agents().Move({worker}, Goal::RimOf(id)));
  ASSERT_OK(world.Step(1));
  mine.active = false;
  ASSERT_OK(world.UpdateObstacle(id, mine));
  ASSERT_OK(world.Step(1));
  EXPECT_THAT(world.agents().events(),
              testing::ElementsAre(AgentEvent{AgentEventType::kTargetLost, worker}));
}

TEST(ObstacleState, EveryMemberIsSavedAndHashed) {
  const Shape parts = Compound{{{Capsule{1, 2}, {1, 2}, 3},
                                {Compound{{{Ellipse{2, 1}}, {PointShape{}}}}},
                                {Polygon{{{0, 0}, {2, 0}, {0, 1}}}},
                                {Polyline{{{0, 0}, {2, 0}, {0, 1}}, true}}}};
  // Off the grid, so that no cell tells them apart.
  std::vector<Obstacle> all(16, {.position = {-50, -50}, .shape = Circle{1}});
  all[1].shape = parts;
  all[2].shape = Polyline{{{0, 0}, {2, 0}, {0, 1}}, false};
  all[3].shape = Polyline{{{0, 0}, {2, 0}, {0, 1}}, true};
  all[4].shape = Polygon{{{0, 0}, {2, 0}, {0, 1}}};
  all[5].rotation = 1;
  all[6].offset = {0, 1};
  all[7].blocks_sight = false;
  all[8].blocks_bullets = false;
  all[9].deck = true;
  all[10].active = false;
  all[11].groups.membership = 1U << 31;
  all[12].groups.filter = 5;
  all[13].name = "gate";
  all[14].class_name = "gate";
  all[15].properties = {{"gate", ""}};
  std::vector<uint64_t> hashes;
  for (const Obstacle& obstacle : all) {
    NavigationManager world = MakeWorld(Terrain(8, 8));
    const ObstacleId id = world.AddObstacle(obstacle).value();
    NavigationManager loaded = NavigationManager::Load(world.Save()).value();
    EXPECT_EQ(loaded.GetObstacle(id).value(), obstacle) << hashes.size();
    EXPECT_EQ(loaded.StateHash(), world.StateHash()) << hashes.size();
    EXPECT_THAT(hashes, testing::Not(testing::Contains(world.StateHash()))) << hashes.size();
    hashes.push_back(world.StateHash());
  }
}

}  // namespace
}  // namespace flownav::test
