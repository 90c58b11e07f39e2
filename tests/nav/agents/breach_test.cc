// Units go to the obstacle that is in their way, and name it.
#include <algorithm>
#include <limits>
#include <optional>
#include <vector>

#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

ObstacleId BuildWall(Scene& scene, CellRect cells, std::optional<float> cost) {
  Obstacle wall = scene.Building(cells);
  if (cost) wall.breach_cost = scene.Length(*cost);
  return scene.world().AddObstacle(wall).value();
}

// What its `unreachable` events have named.
std::vector<ObstacleId> NamedBy(const Scene& scene, AgentId id) {
  std::vector<ObstacleId> named;
  for (const AgentEvent& event : scene.events()) {
    if (event.agent == id && event.type == AgentEventType::kUnreachable)
      named.push_back(event.obstacle);
  }
  return named;
}

// A base in the top left corner, under a cliff, with a ramp at (22, 5.5).
void RaiseCliffs(Scene& scene) {
  scene.Block({0, 16, 24, 4});
  scene.Block({20, 0, 4, 4});
  scene.Block({20, 7, 4, 9});
}

TEST(Breach, AnArmyGoesToTheWallInAndOnWhenThatFalls) {
  ForEachVariant([](const Variant& variant) {
    for (int kind = 0; kind < 3; ++kind) {
      SCOPED_TRACE(kind);
      Scene scene(64, 48, variant);
      RaiseCliffs(scene);
      const ObstacleId gate = scene.Build({21, 4, 2, 3});
      scene.Build({10, 20, 3, 3});
      const Ids army =
          scene.Army({.position = {50, 24}, .radius = 0.4f + 0.2f * variant.size}, 12, 3, 1.5f);
      if (kind == 0) scene.Move(army, {6, 13});
      if (kind == 1) scene.Move(army, Goal::RimOf(scene.Build({5, 8, 4, 4})), {.range = 2});
      if (kind == 2) scene.Follow(army, scene.Add({.position = {6, 11}, .team = 1}), {.range = 3});
      EXPECT_WITHIN("s", scene.UntilStill(60), 20);
      EXPECT_WITHIN("from the gate", scene.Farthest(army, {23, 5.5f}), 7);
      for (const AgentId id : army) EXPECT_EQ(NamedBy(scene, id), std::vector{gate});
      ASSERT_OK(scene.world().RemoveObstacle(gate));
      EXPECT_WITHIN("s more", scene.UntilArrived(army, 60), 25);
    }
  });
}

TEST(Breach, NothingIsNamedWhereTheGroundItselfSealsTheGoalOff) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(64, 48, variant);
    RaiseCliffs(scene);
    BuildWall(scene, {21, 4, 2, 3}, 1);
    // The ramp is too narrow for it.
    const AgentId giant = scene.Add({.position = {50, 24}, .radius = 1.8f});
    scene.Move({giant}, {6, 13}, {.breach = variant.size == 0});
    scene.Run(25);
    EXPECT_EQ(NamedBy(scene, giant), std::vector{ObstacleId{}});
    EXPECT_LT(Norm(scene.Position(giant) - Vec2{6, 22}), 1);
  });
}

TEST(Breach, OneThatIsWalledInGoesToAWallThatHasACost) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(40, 40, variant);
    scene.Build({10, 10, 12, 1});
    scene.Build({10, 21, 12, 1});
    scene.Build({21, 11, 1, 10});
    const ObstacleId back = BuildWall(scene, {10, 11, 1, 10}, 5000);
    const AgentId worker = scene.Add({.position = {18, 16}});
    scene.Move({worker}, {35, 16});
    scene.Run(6);
    EXPECT_EQ(NamedBy(scene, worker), std::vector{back});
    EXPECT_LT(scene.Position(worker).x, 12);
  });
}

// A wall from the top to y = 40 lies between (10, 10) and (30, 10). Going round is 44 longer.
TEST(Breach, ItBreaksThroughOnlyIfAskedAndIfThatIsCheaper) {
  struct Case {
    std::optional<float> cost;
    bool breach;
    bool stops;
  };
  ForEachVariant([](const Variant& variant) {
    for (const auto& [cost, breach, stops] :
         {Case{38, true, true}, Case{0, true, true}, Case{54, true, false}, Case{1, false, false},
          Case{{}, true, false}}) {
      for (const Cell size : {Cell{1, 1}, Cell{2, 2}, Cell{4, 1}, Cell{1, 5}, Cell{3, 40}}) {
        SCOPED_TRACE(testing::Message() << "cost " << cost.value_or(-1) << " in pieces of "
                                        << size.x << " by " << size.y);
        Scene scene(40, 50, variant);
        for (int y = 0; y < 40; y += size.y) BuildWall(scene, {19, y, size.x, size.y}, cost);
        const AgentId raider = scene.Add({.position = {10, 10.5f}, .speed = 12});
        scene.Move({raider}, {30, 10.5f}, {.breach = breach});
        scene.UntilStill(20);
        ASSERT_EQ(scene.State(raider), stops ? AgentState::kUnreachable : AgentState::kArrived);
        if (!stops) continue;
        EXPECT_LT(Norm(scene.Position(raider) - Vec2{18.5f, 10.5f}), 1.1);
        ASSERT_OK(scene.world().RemoveObstacle(NamedBy(scene, raider).at(0)));
        EXPECT_WITHIN("s", scene.UntilArrived({raider}, 10), 2.5);
      }
    }
  });
}

TEST(Breach, TwoBuildingsThatTouchAtACornerAreAWall) {
  ForEachVariant([](const Variant& variant) {
    for (const float cost : {10.f, 200.f}) {
      Scene scene(60, 60, variant);
      std::vector<ObstacleId> wall(16);
      for (int i = 0; i < 16; ++i)
        wall[i] = BuildWall(scene, {3 * i, 3 * i, 3, 3}, i == 4 ? cost : 300);
      const AgentId raider = scene.Add({.position = {20, 6}, .speed = 12});
      scene.Move({raider}, {6, 20}, {.breach = true});
      scene.UntilStill(20);
      EXPECT_EQ(NamedBy(scene, raider),
                cost < 50 ? std::vector{wall[4]} : std::vector<ObstacleId>{});
    }
  });
}

TEST(Breach, ItStopsAtEachWallAndKeepsItsQueue) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(60, 12, variant);
    const std::vector<ObstacleId> walls = {BuildWall(scene, {15, 0, 2, 12}, 9),
                                           BuildWall(scene, {17, 0, 1, 12}, 9),
                                           BuildWall(scene, {35, 0, 1, 12}, {})};
    const Ids raiders = scene.Army({.position = {3, 4}}, 6, 3);
    scene.Move(raiders, {45, 6}, {.breach = true});
    scene.Move(raiders, {55, 3}, {.queue = true});
    for (const ObstacleId wall : walls) {
      scene.Run(12);
      EXPECT_TRUE(scene.All(raiders, AgentState::kUnreachable));
      if (wall == walls[1]) scene.Move(raiders, {55, 9}, {.queue = true});
      EXPECT_EQ(NavigationManager::Load(scene.world().Save())->StateHash(),
                scene.world().StateHash());
      ASSERT_OK(scene.world().RemoveObstacle(wall));
    }
    EXPECT_WITHIN("s", scene.UntilArrived(raiders, 30), 14);
    EXPECT_LT(scene.Farthest(raiders, {55, 9}), 2.5);
    for (const AgentId id : raiders) EXPECT_EQ(NamedBy(scene, id), walls);
  });
}

TEST(Breach, ItChangesItsMindWithTheCostsAndTheGround) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(40, 50, variant);
    const ObstacleId wall = BuildWall(scene, {19, 0, 1, 40}, 500);
    const AgentId raider = scene.Add({.position = {4, 10}});
    scene.Move({raider}, {30, 10}, {.breach = true});
    scene.Run(1);
    Obstacle weakened = scene.world().GetObstacle(wall).value();
    weakened.breach_cost = scene.Length(5);
    ASSERT_OK(scene.world().UpdateObstacle(wall, weakened));
    scene.Run(8);
    EXPECT_EQ(NamedBy(scene, raider), std::vector{wall});

    // Other edits do not make it report again.
    scene.Block({2, 30, 3, 3});
    scene.Run(3);
    EXPECT_EQ(NamedBy(scene, raider), std::vector{wall});
    weakened.breach_cost = scene.Length(500);
    ASSERT_OK(scene.world().UpdateObstacle(wall, weakened));
    EXPECT_WITHIN("s", scene.UntilArrived({raider}, 40), 23);
  });
}

TEST(Breach, APlainOrderGoesThroughAGapThatOpensBesideItsObstacle) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(40, 8, variant);
    const ObstacleId first = scene.Build({15, 0, 1, 4});
    const ObstacleId beside = scene.Build({15, 4, 1, 4});
    const ObstacleId inner = scene.Build({25, 0, 1, 8});
    const AgentId raider = scene.Add({.position = {10, 1.5f}});
    scene.Move({raider}, {35, 1.5f});
    scene.Run(4);
    ASSERT_OK(scene.world().RemoveObstacle(beside));
    scene.Run(8);
    EXPECT_EQ(NamedBy(scene, raider), (std::vector{first, inner}));
  });
}

TEST(Breach, ItNamesTheNextOfTwoObstaclesOnTheSameCells) {
  Scene scene(30, 8);
  const std::vector<ObstacleId> walls = {BuildWall(scene, {15, 0, 1, 8}, 2),
                                         BuildWall(scene, {15, 0, 1, 8}, 7)};
  const AgentId raider = scene.Add({.position = {10, 4}});
  scene.Move({raider}, {25, 4});
  scene.Run(4);
  ASSERT_OK(scene.world().RemoveObstacle(walls[0]));
  scene.Run(2);
  EXPECT_EQ(NamedBy(scene, raider), walls);
}

TEST(Breach, AGoalInsideABuildingIsNoReasonToBreakThat) {
  Scene scene(30, 20);
  BuildWall(scene, {15, 5, 8, 8}, 1);
  const AgentId raider = scene.Add({.position = {4, 9}});
  scene.Move({raider}, {19, 9}, {.breach = true});
  EXPECT_LT(scene.UntilArrived({raider}, 10), 4);
}

TEST(Breach, ACostMustBeFiniteAndNotNegative) {
  Scene scene(8, 8);
  Obstacle wall = scene.Building({2, 2, 1, 1});
  for (const float cost :
       {-1.f, std::numeric_limits<float>::infinity(), std::numeric_limits<float>::quiet_NaN()}) {
    wall.breach_cost = cost;
    const absl::Status status = scene.world().AddObstacle(wall).status();
    EXPECT_EQ(status.code(), absl::StatusCode::kInvalidArgument);
    EXPECT_THAT(std::string(status.message()), testing::HasSubstr("breach_cost"));
  }
}

}  // namespace
}  // namespace flownav::test
