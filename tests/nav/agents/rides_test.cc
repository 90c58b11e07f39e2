// What an agent does on a link, and what a game may do to it there.
#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

using enum AgentEventType;
using testing::ElementsAre;
using testing::IsEmpty;

// Two banks, with a ferry of 4 seconds from the west one.
struct Ferry {
  explicit Ferry(const Variant& variant = {}, Link link = {.cost = 12}) : scene(70, 31, variant) {
    scene.Block({30, 0, 6, 31});
    link.from = scene.Point({28.5f, 15.5f});
    link.to = scene.Point({37.5f, 15.5f});
    link.cost = scene.Length(link.cost);
    id = scene.world().links().Add(link).value();
  }

  // One unit that has just got on.
  AgentId Board() {
    const AgentId unit = scene.Add({.position = {20.5f, 15.5f}});
    scene.Move({unit}, {50.5f, 15.5f});
    EXPECT_LT(scene.Until(5, [&] { return IsAboard(unit); }), 3);
    return unit;
  }
  bool IsAboard(AgentId unit) { return scene.Info(unit).crossing.has_value(); }

  Scene scene;
  LinkId id;
};

TEST(Rides, TakeTheTimeOfTheirCostWithAnEventAtEachEnd) {
  ForEachVariant([](const Variant& variant) {
    Ferry ferry(variant);
    Scene& scene = ferry.scene;
    const AgentId unit = ferry.Board();
    scene.Run(2);
    const AgentInfo midway = scene.Info(unit);
    EXPECT_EQ(midway.state, AgentState::kMoving);
    EXPECT_TRUE(midway.options.active);
    EXPECT_EQ(midway.crossing->link, ferry.id);
    EXPECT_NEAR(midway.crossing->progress, 0.5f, 1e-3f);
    EXPECT_NEAR(scene.Position(unit).x, 33, 0.3f);
    EXPECT_NEAR(scene.Velocity(unit).x, 2.3f, 0.1f);
    AgentArrays arrays;
    ASSERT_OK(scene.agents().ReadAll(arrays));
    EXPECT_EQ(arrays.positions[0], midway.options.position);
    EXPECT_EQ(arrays.states[0], AgentState::kMoving);
    ASSERT_OK(scene.agents().ReadAll(arrays, 0));
    EXPECT_NEAR(Norm(arrays.positions[0] - midway.options.position), Norm(midway.velocity) * kTick,
                scene.Length(0.01f));

    EXPECT_NEAR(scene.Until(5, [&] { return !ferry.IsAboard(unit); }), 2, 0.01f);
    EXPECT_LT(Norm(scene.Position(unit) - Vec2{37.5f, 15.5f}), 0.01f);
    EXPECT_LT(scene.UntilArrived({unit}, 10), 4.6f);
    EXPECT_THAT(scene.events(),
                ElementsAre(AgentEvent{.type = kLinkEntered, .agent = unit, .link = ferry.id},
                            AgentEvent{.type = kLinkLeft, .agent = unit, .link = ferry.id},
                            AgentEvent{kArrived, unit}));
  });
}

TEST(Rides, CanBeHeldEvenIfTheyTakeNoTime) {
  for (const float cost : {0.f, 12.f}) {
    Ferry ferry({}, {.cost = cost});
    Scene& scene = ferry.scene;
    const AgentId unit = ferry.Board();
    const AgentId ashore = scene.Add({.position = {3, 3}});
    EXPECT_TRUE(Fails(scene.agents().HoldOnLink({unit, ashore}),
                      absl::StatusCode::kFailedPrecondition, "not on a link"));
    EXPECT_FALSE(scene.Info(unit).crossing->held);
    ASSERT_OK(scene.agents().HoldOnLink({unit}));
    scene.Run(30);
    EXPECT_EQ(scene.Info(unit).crossing, (LinkCrossing{ferry.id, {37.5f, 15.5f}, 1, true}));
    ASSERT_OK(scene.agents().HoldOnLink({unit, ashore}, false));
    scene.Step();
    EXPECT_FALSE(ferry.IsAboard(unit));
    EXPECT_LT(scene.UntilArrived({unit}, 10), 5);
    EXPECT_EQ(scene.CountEvents(kStuck, unit), 0);
  }
}

TEST(Rides, GoOnWhenTheLinkIsRemovedOrItsExitBuiltOver) {
  for (const bool removes : {true, false}) {
    Ferry ferry;
    Scene& scene = ferry.scene;
    const AgentId unit = ferry.Board();
    const AgentId late = scene.Add({.position = {10, 15}});
    scene.Move({late}, {50.5f, 15.5f});
    scene.Run(1);
    const ObstacleId house = removes ? ObstacleId{} : scene.Build({36, 13, 5, 5});
    if (removes) {
      ASSERT_OK(scene.world().links().Remove(ferry.id));
    }
    scene.Run(12);
    EXPECT_EQ(scene.State(unit), AgentState::kArrived);
    EXPECT_EQ(scene.CountEvents(kLinkLeft, unit), 1);
    EXPECT_EQ(scene.State(late), AgentState::kUnreachable);
    // The one that was left behind goes on when there is a way again.
    ASSERT_OK(removes ? scene.world().links().Add({{25, 5}, {40, 5}}).status()
                      : scene.world().RemoveObstacle(house));
    EXPECT_LT(scene.UntilArrived({late}, 20), 15);
  }
}

TEST(Rides, NewOrdersStartAtTheExit) {
  Ferry ferry;
  Scene& scene = ferry.scene;
  const AgentId stopped = ferry.Board();
  ASSERT_OK(scene.agents().Stop({stopped}));
  const AgentId turned = ferry.Board();
  scene.Move({turned}, {40.5f, 3.5f});
  ASSERT_OK(scene.agents().SetSpeed({turned}, 6));
  ASSERT_OK(scene.agents().Update(turned, scene.Info(turned).options));
  EXPECT_NEAR(scene.Until(5, [&] { return !ferry.IsAboard(turned); }), 2, 0.01f);
  EXPECT_LT(scene.UntilArrived({turned}, 10), 3);
  EXPECT_EQ(scene.State(stopped), AgentState::kIdle);
  EXPECT_LT(Norm(scene.Position(stopped) - Vec2{37.5f, 15.5f}), 1);
}

TEST(Rides, EndWhenTheGameTakesTheAgentOff) {
  Ferry ferry;
  Scene& scene = ferry.scene;
  const AgentId moved = ferry.Board();
  ASSERT_OK(scene.agents().Teleport(moved, {45, 3}));
  EXPECT_FALSE(ferry.IsAboard(moved));
  ASSERT_OK(scene.agents().Remove(ferry.Board()));
  const AgentId stowed = ferry.Board();
  scene.Run(2);
  ASSERT_OK(scene.agents().SetActive(stowed, false));
  scene.Run(5);
  EXPECT_EQ(scene.State(moved), AgentState::kArrived);
  EXPECT_EQ(scene.State(stowed), AgentState::kIdle);
  EXPECT_LT(scene.Position(stowed).x, 30);
  ASSERT_OK(scene.agents().SetActive(stowed, true));
  EXPECT_LT(scene.UntilArrived({stowed}, 20), 10);
}

TEST(Rides, ARiderIsOutOfTheWorldButIsStillFollowed) {
  Ferry ferry;
  Scene& scene = ferry.scene;
  Sensors& sensors = scene.world().sensors();
  const SensorId dock = *sensors.Add({{28, 15}, Circle{3}});
  const SensorId river = *sensors.Add({{33, 15}, Circle{1}});
  const SensorId quay = *sensors.Add({{38, 15}, Circle{2}});
  const AgentId leader = scene.Add({.position = {20.5f, 15.5f}});
  const AgentId dog = scene.Add({.position = {10, 15}});
  scene.Move({leader}, {50.5f, 15.5f});
  scene.Follow({dog}, leader);
  std::vector<std::pair<SensorId, bool>> crossed;
  // Long ticks, in which it both gets off and walks on.
  for (int tick = 0; tick < 30; ++tick) {
    scene.Step(1);
    for (const SensorEvent& event : sensors.events()) {
      EXPECT_NE(event.sensor, river);
      if (event.agent == leader) crossed.emplace_back(event.sensor, event.entered);
    }
    if (!ferry.IsAboard(leader)) continue;
    EXPECT_THAT(*scene.agents().InBox({{0, 0}, {70, 31}}), testing::Not(testing::Contains(leader)));
    EXPECT_THAT(*sensors.AgentsIn(quay), IsEmpty());
  }
  EXPECT_THAT(crossed, ElementsAre(std::pair(dock, true), std::pair(dock, false),
                                   std::pair(quay, true), std::pair(quay, false)));
  EXPECT_EQ(scene.CountEvents(kTargetLost, dog), 0);
  EXPECT_LT(Norm(scene.Position(dog) - scene.Position(leader)), 2);
}

TEST(Rides, ARiderSeesFromTheEntry) {
  Ferry ferry;
  Scene& scene = ferry.scene;
  const AgentId unit = ferry.Board();
  AgentOptions scout = scene.Info(unit).options;
  scout.sight_range = 3;
  ASSERT_OK(scene.agents().Update(unit, scout));
  scene.Run(3.9f);
  NavigationManager loaded = *NavigationManager::Load(scene.world().Save());
  for (NavigationManager* world : {&scene.world(), &loaded}) {
    EXPECT_EQ(world->vision().At(0, {27, 15}), Visibility::kVisible);
    EXPECT_EQ(world->vision().At(0, {38, 15}), Visibility::kUnseen);
  }
}

TEST(Rides, ABreachIsFoundBeyondALinkOrOnItsEntry) {
  for (const CellRect wall : {CellRect{44, 0, 2, 31}, CellRect{27, 14, 3, 3}}) {
    Ferry ferry;
    Scene& scene = ferry.scene;
    Obstacle gate = scene.Building(wall);
    gate.breach_cost = 10;
    const ObstacleId id = *scene.world().AddObstacle(gate);
    const AgentId ram = scene.Add({.position = {10.5f, 15.5f}});
    scene.Move({ram}, {60.5f, 15.5f}, {.breach = true});
    scene.Until(30, [&] { return scene.State(ram) == AgentState::kUnreachable; });
    ASSERT_EQ(scene.CountEvents(kUnreachable, ram), 1);
    EXPECT_EQ(scene.events().back().obstacle, id);
    EXPECT_NEAR(scene.Position(ram).x, static_cast<float>(wall.x) - 0.5f, 1);
    ASSERT_OK(scene.world().RemoveObstacle(id));
    EXPECT_LT(scene.UntilArrived({ram}, 30), 16);
  }
}

TEST(Rides, ALinkThatIsCheaperThanABreachIsTaken) {
  Scene scene(70, 31);
  Obstacle wall = scene.Building({30, 0, 6, 31});
  wall.breach_cost = 20;
  ASSERT_OK(scene.world().AddObstacle(wall));
  ASSERT_OK(scene.world().links().Add({{28.5f, 5.5f}, {37.5f, 5.5f}, 9}));
  const AgentId ram = scene.Add({.position = {10.5f, 15.5f}});
  scene.Move({ram}, {60.5f, 15.5f}, {.breach = true});
  EXPECT_LT(scene.UntilArrived({ram}, 30), 20);
  EXPECT_EQ(scene.CountEvents(kUnreachable, ram), 0);
}

TEST(Rides, AShuttleTakesItsLinkOnEveryLap) {
  Ferry ferry({}, {.cost = 3, .two_way = true});
  Scene& scene = ferry.scene;
  const AgentId porter = scene.Add({.position = {22.5f, 15.5f}});
  scene.Move({porter}, {43.5f, 15.5f}, {.loop = true});
  scene.Move({porter}, {22.5f, 15.5f}, {.queue = true, .loop = true});
  scene.Run(50);
  EXPECT_EQ(scene.CountEvents(kArrived, porter), 10);
  EXPECT_EQ(scene.CountEvents(kLinkLeft, porter), 10);
}

TEST(Rides, AnExternalAgentIsCarriedToo) {
  Ferry ferry;
  Scene& scene = ferry.scene;
  const AgentId unit = scene.Add({.position = {20.5f, 15.5f}, .external = true});
  scene.Move({unit}, {50.5f, 15.5f});
  const float seconds = scene.Until(20, [&] {
    const Vec2 next = scene.Position(unit) + scene.Velocity(unit) * kTick;
    EXPECT_OK(scene.agents().SetPositions({unit}, {next}));
    return scene.State(unit) == AgentState::kArrived;
  });
  EXPECT_NEAR(seconds, 11, 0.5f);
}

TEST(Rides, TwoSquadsCrossOneLinkInOppositeWays) {
  ForEachVariant([](const Variant& variant) {
    Ferry ferry(variant, {.cost = 3, .two_way = true});
    Scene& scene = ferry.scene;
    const int count = 40 + 10 * variant.size;
    const Ids east = scene.Army({.position = {10, 12}}, count, 8);
    const Ids west = scene.Army({.position = {52, 12}}, count, 8);
    scene.Move(east, {60, 15});
    scene.Move(west, {8, 15});
    EXPECT_LT(scene.UntilArrived(east, 120) + scene.UntilArrived(west, 120), 60);
    EXPECT_TRUE(scene.EachHad(east, kLinkEntered, 1));
    EXPECT_TRUE(scene.EachHad(west, kLinkEntered, 1));
  });
}

TEST(Rides, ASquadGathersOnTheExitItself) {
  ForEachVariant([](const Variant& variant) {
    Ferry ferry(variant, {.cost = 0});
    Scene& scene = ferry.scene;
    const Ids army = scene.Army({.position = {10, 11}}, 100, 10);
    scene.Move(army, {37.5f, 15.5f});
    EXPECT_LT(scene.UntilArrived(army, 120), 40);
    EXPECT_GT(scene.Low(army).x, 36);
    EXPECT_LT(scene.Farthest(army, {37.5f, 15.5f}), 10);
    EXPECT_TRUE(scene.EachHad(army, kStuck, 0));
    scene.Run(3);
    EXPECT_LT(scene.WorstOverlap(), 25);
  });
}

TEST(Rides, UnitsWaitWhileTheGroundBeyondIsFull) {
  Ferry ferry({}, {.cost = 0});
  Scene& scene = ferry.scene;
  scene.Block({36, 0, 34, 31});
  scene.Open({37, 15, 2, 1});
  const Ids army = scene.Army({.position = {20, 14}}, 6, 3);
  scene.Move(army, {38.5f, 15.5f});
  scene.Run(20);
  EXPECT_EQ(scene.Count(army, AgentState::kArrived), 2);
  EXPECT_EQ(scene.Count(army, AgentState::kStuck), 4);
}

TEST(Rides, AFormationFormsAgainBeyond) {
  ForEachVariant([](const Variant& variant) {
    Ferry ferry(variant);
    Scene& scene = ferry.scene;
    const Ids army = scene.Army({.position = {4, 13}}, 10, 5);
    scene.Move(army, {60, 15.5f}, {.formation = Formation{FormationShape::kLine}});
    EXPECT_LT(scene.UntilArrived(army, 120), 45);
    EXPECT_TRUE(scene.EachHad(army, kArrived, 1));
    EXPECT_LT(scene.High(army).x - scene.Low(army).x, 2.5f);
    EXPECT_GT(scene.High(army).y - scene.Low(army).y, 9);
  });
}

}  // namespace
}  // namespace flownav::test
