// What a sensor reports, and in which order.
#include <string>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/oracles.h"
#include "tests/support/shapes.h"

namespace flownav::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// Agents' users are small letters and sensors' are capitals, so "a+X" says that a entered X.
class Triggers : public testing::Test {
 protected:
  SensorId Place(uint64_t name, Vec2 position, const Shape& shape = Rectangle{2, 2}) {
    return *sensors_.Add({.position = position, .shape = shape, .user = name});
  }
  AgentId Spawn(uint64_t name, AgentOptions options) {
    options.user = name;
    return agents_.Add(options).value();
  }
  std::string Tick(float dt = 0.05f) {
    EXPECT_OK(world_.Step(dt));
    std::string text;
    for (const SensorEvent& event : sensors_.events()) {
      if (!text.empty()) text += ' ';
      text += {static_cast<char>(event.agent_user), event.entered ? '+' : '-',
               static_cast<char>(event.sensor_user)};
    }
    return text;
  }

  NavigationManager world_ = MakeWorld(Terrain(100, 40));
  Agents& agents_ = world_.agents();
  Sensors& sensors_ = world_.sensors();
};

TEST_F(Triggers, BlockNothingAndReportAWalkerOnceEachWay) {
  const SensorId gate = Place('X', {10, 20}, Rectangle{2, 40});
  const AgentId walker = Spawn('a', {.position = {5, 5.5f}});
  ASSERT_OK(agents_.Move({walker}, Goal::At({15, 5.5f})));
  std::vector<SensorEvent> events;
  for (int i = 0; i < 100; ++i) {
    Tick();
    events.insert(events.end(), sensors_.events().begin(), sensors_.events().end());
  }
  EXPECT_THAT(events, ElementsAre(SensorEvent{true, gate, walker, 'X', 'a'},
                                  SensorEvent{false, gate, walker, 'X', 'a'}));
  EXPECT_EQ(world_.GetProfile(0).revision(), 0);
}

TEST_F(Triggers, TheDiscCountsAndNotOnlyItsCentre) {
  Place('X', {10, 10});
  Spawn('a', {.position = {8.7f, 10}});
  Spawn('b', {.position = {11.3f, 11.3f}});  // Its bounds overlap the corner, but it does not.
  EXPECT_EQ(Tick(), "a+X");
  EXPECT_EQ(Tick(), "");
}

TEST_F(Triggers, ADiscThatOnlyTouchesIsOutsideWhetherItStandsOrSlides) {
  Place('X', {10, 10});
  Place('Y', {20, 10}, Circle{1});
  ASSERT_OK(sensors_.SetCells(Place('Z', {}, PointShape{}), {30, 9, 3, 1}, {1, 1, 1}));
  const AgentId hero = Spawn('a', {.position = {10, 8.5f}, .radius = 0.5f, .external = true});
  EXPECT_EQ(Tick(), "");
  for (const float x : {5.f, 10.f, 20.f, 31.f, 40.f, 5.f}) {
    ASSERT_OK(agents_.SetPositions({hero}, {{x, 8.5f}}));
    EXPECT_EQ(Tick(), "") << x;
  }
}

TEST_F(Triggers, ATinyAgentCrossesATripwire) {
  Place('X', {10, 10}, Polyline{{{0, -5}, {0, 5}}});
  Place('Y', {20, 10});
  const AgentId dart = Spawn('a', {.position = {5, 10}, .radius = 1e-6f, .external = true});
  Tick();
  ASSERT_OK(agents_.SetPositions({dart}, {{20, 10}}));
  EXPECT_EQ(Tick(), "a+X a-X a+Y");
}

TEST_F(Triggers, AFastAgentEntersAndLeavesWithinOneTickInTheOrderOfItsWay) {
  Place('Z', {30, 10}, Polyline{{{0, -5}, {0, 5}}});
  Place('Y', {20, 10}, Circle{0.01f});
  Place('X', {10, 10}, Compound{{{Rectangle{1, 9}, {-2, 0}}, {Rectangle{1, 9}, {2, 0}}}});
  const AgentId fast = Spawn('a', {.position = {2, 10}, .speed = 800});
  ASSERT_OK(agents_.Move({fast}, Goal::At({40, 10})));
  EXPECT_EQ(Tick(0.06f), "a+X a-X a+X a-X a+Y a-Y a+Z a-Z");
}

TEST_F(Triggers, AFastAgentIsFollowedRoundACornerAndNotAcrossIt) {
  ASSERT_OK(world_.GetProfile(0).BlockRect({0, 1, 14, 39}));
  ASSERT_OK(world_.GetProfile(0).BlockRect({15, 0, 85, 40}));
  Place('X', {14.5f, 0.5f}, Circle{0.3f});
  Place('Y', {7, 7}, Circle{4});
  const AgentId fast = Spawn('a', {.position = {0.5f, 0.5f}, .speed = 800});
  ASSERT_OK(agents_.Move({fast}, Goal::At({14.5f, 14.5f})));
  EXPECT_EQ(Tick(0.06f), "a+X a-X");
  EXPECT_GT(agents_.Get(fast)->options.position.y, 10);
}

TEST_F(Triggers, ThereAndBackInOneLongTickIsReportedBothWays) {
  Place('X', {10, 10});
  const AgentId scout = Spawn('a', {.position = {5, 10}});
  ASSERT_OK(agents_.Move({scout}, Goal::At({18, 10})));
  ASSERT_OK(agents_.Move({scout}, Goal::At({5, 10}), {.queue = true}));
  EXPECT_EQ(Tick(20), "a+X a-X a+X a-X");
}

TEST_F(Triggers, RemovingEitherSideReportsTheLeavingWithItsIdsAndUsers) {
  const SensorId zone = Place('X', {10, 10}, Circle{5});
  const AgentId first = Spawn('a', {.position = {9, 10}});
  const AgentId second = Spawn('b', {.position = {11, 10}});
  EXPECT_EQ(Tick(), "a+X b+X");
  ASSERT_OK(agents_.Remove(first));
  EXPECT_EQ(sensors_.events().size(), 2);
  Tick();
  EXPECT_THAT(sensors_.events(), ElementsAre(SensorEvent{false, zone, first, 'X', 'a'}));
  ASSERT_OK(sensors_.Remove(zone));
  ASSERT_OK(agents_.Remove(second));
  Tick();
  EXPECT_THAT(sensors_.events(), ElementsAre(SensorEvent{false, zone, second, 'X', 'b'}));
  EXPECT_EQ(Tick(), "");
}

TEST_F(Triggers, AnHeirToASlotIsAnotherAgentOrSensor) {
  const SensorId zone = Place('X', {10, 10});
  const AgentId first = Spawn('a', {.position = {10, 10}});
  Tick();
  ASSERT_OK(agents_.Remove(first));
  Spawn('b', {.position = {10, 10}});
  EXPECT_EQ(Tick(), "a-X b+X");
  ASSERT_OK(sensors_.Remove(zone));
  Place('Y', {10, 10});
  EXPECT_EQ(Tick(), "b-X b+Y");
}

TEST_F(Triggers, ATeleportSkipsWhatLiesBetween) {
  Place('Z', {30, 10});
  Place('Y', {20, 10});
  Place('X', {10, 10});
  const AgentId mage = Spawn('a', {.position = {10, 10}});
  Tick();
  ASSERT_OK(agents_.Teleport(mage, {30, 10}));
  EXPECT_EQ(Tick(), "a-X a+Z");
}

TEST_F(Triggers, AnExternalAgentIsFollowedFromEachPositionToTheNext) {
  Place('X', {10, 10});
  const AgentId hero = Spawn('a', {.position = {5, 10}, .external = true});
  ASSERT_OK(agents_.SetPositions({hero}, {{15, 10}}));
  ASSERT_OK(agents_.SetPositions({hero}, {{10, 10}}));
  EXPECT_EQ(Tick(), "a+X a-X a+X");
}

TEST_F(Triggers, AMovingSensorFindsAgentsThatAreAsleep) {
  const SensorId light = Place('X', {80, 30});
  Spawn('a', {.position = {10, 10}});
  Spawn('b', {.position = {50, 10}});
  EXPECT_EQ(Tick(10), "");
  Sensor moved = sensors_.Get(light).value();
  std::vector<std::string> ticks;
  for (const float x : {10.f, 10.5f, 50.f, -40.f}) {
    moved.position = {x, 10};
    ASSERT_OK(sensors_.Update(light, moved));
    ticks.push_back(Tick(1));
  }
  EXPECT_THAT(ticks, ElementsAre("a+X", "", "a-X b+X", "b-X"));
}

TEST_F(Triggers, ASleeperThatIsPushedOrBuiltOverIsReported) {
  Place('X', {10, 10}, Circle{0.1f});
  Spawn('a', {.position = {10, 10}});
  EXPECT_EQ(Tick(10), "a+X");
  ASSERT_OK(world_.AddObstacle({{10, 10}, Rectangle{4, 4}}));
  EXPECT_EQ(Tick(10), "a-X");
}

TEST_F(Triggers, ReportOnlyAgentsWhoseGroupsInteract) {
  ASSERT_OK(sensors_.Add({.position = {10, 10},
                          .shape = Circle{5},
                          .user = 'X',
                          .groups = {kTriggerGroup, kPlayerGroup}}));
  const AgentId player = Spawn('a', {.position = {8, 10}, .groups = {kPlayerGroup}});
  Spawn('b', {.position = {10, 10}, .groups = {kEnemyGroup}});
  Spawn('c', {.position = {12, 10}, .groups = {kPlayerGroup, ~kTriggerGroup}});
  EXPECT_EQ(Tick(10), "a+X");
  AgentOptions turncoat = agents_.Get(player)->options;
  turncoat.groups = {kEnemyGroup};
  ASSERT_OK(agents_.Update(player, turncoat));
  EXPECT_EQ(Tick(), "a-X");
}

TEST_F(Triggers, RemoveSceneTakesItsSensorsWithItsObstacles) {
  ASSERT_OK(sensors_.Add({.position = {10, 10}, .shape = Circle{2}, .scene = "camp", .user = 'X'}));
  ASSERT_OK(world_.AddObstacle({.position = {30, 10}, .shape = Circle{2}, .scene = "camp"}));
  const SensorId other = Place('Y', {10, 10});
  Spawn('a', {.position = {10, 10}});
  EXPECT_EQ(Tick(), "a+X a+Y");
  EXPECT_EQ(world_.RemoveScene("camp").value(), 2);
  EXPECT_EQ(Tick(), "a-X");
  EXPECT_THAT(sensors_.List(), ElementsAre(other));
}

TEST_F(Triggers, CellsAndTheShapeAreOneAreaAndTheCellsStayPut) {
  const SensorId lava = Place('X', {37, 10.5f});
  ASSERT_OK(sensors_.SetCells(lava, {30, 10, 6, 1}, {1, 1, 7, 1, 1, 1}));
  const AgentId hero = Spawn('a', {.position = {20, 10.5f}, .radius = 0.1f, .external = true});
  const auto run_to = [&](float x) {
    EXPECT_OK(agents_.SetPositions({hero}, {{x, 10.5f}}));
    return Tick();
  };
  EXPECT_EQ(run_to(50), "a+X a-X");
  ASSERT_OK(sensors_.Update(lava, {.position = {80, 30}, .shape = Circle{1}, .user = 'X'}));
  ASSERT_OK(sensors_.SetCells(lava, {32, 10, 1, 1}, {0}));
  EXPECT_EQ(run_to(30.5f), "a+X a-X a+X");
  std::vector<Cell> held;
  const std::vector<CellRect> runs = sensors_.CellsOf(lava).value();
  for (const CellRect run : runs) {
    for (const Cell cell : CellsOf(run)) held.push_back(cell);
  }
  EXPECT_EQ(held, (std::vector<Cell>{{30, 10}, {31, 10}, {33, 10}, {34, 10}, {35, 10}}));
  ASSERT_OK(sensors_.SetCells(lava, world_.grid().bounds(), {}));
  EXPECT_EQ(Tick(), "a-X");
}

TEST_F(Triggers, RemovalsComeFirstThenOtherChangesAndThenEachSubstep) {
  const SensorId doomed = Place('W', {50, 30});
  Place('X', {10, 10});
  Place('Y', {10, 20});
  const AgentId late = Spawn('a', {.position = {2, 10}});
  const AgentId early = Spawn('b', {.position = {7, 20}});
  Spawn('c', {.position = {70, 30}});
  Spawn('d', {.position = {50, 30}});
  const AgentId victim = Spawn('e', {.position = {10, 10}});
  EXPECT_EQ(Tick(), "d+W e+X");
  ASSERT_OK(agents_.Move({late}, Goal::At({10, 10})));
  ASSERT_OK(agents_.Move({early}, Goal::At({10, 20})));
  Place('Z', {70, 30});
  ASSERT_OK(agents_.Remove(victim));
  ASSERT_OK(sensors_.Remove(doomed));
  EXPECT_EQ(Tick(5), "e-X d-W c+Z b+Y a+X");
}

TEST_F(Triggers, AtOneSpotLeavingComesFirstAndThenTheLowerSensor) {
  Place('X', {13, 10});
  Place('Y', {13, 10}, Rectangle{2, 6});
  Place('Z', {10, 10});
  const AgentId hero = Spawn('a', {.position = {10, 10}, .radius = 0.5f, .external = true});
  Tick();
  ASSERT_OK(agents_.SetPositions({hero}, {{13, 10}}));
  EXPECT_EQ(Tick(), "a-Z a+X a+Y");
}

TEST_F(Triggers, ATickOfNoTimeStillReportsChanges) {
  Place('X', {10, 10}, Rectangle{kHuge, kHuge});
  Place('Y', {10, 10}, PointShape{});
  Spawn('a', {.position = {10, 10}});
  EXPECT_EQ(Tick(0), "a+X");
}

TEST_F(Triggers, ARollbackClearsTheEventsAndKeepsThoseThatAreDue) {
  const SensorId zone = Place('X', {10, 10});
  Spawn('a', {.position = {10, 10}});
  Tick();
  ASSERT_OK(sensors_.Remove(zone));
  const WorldSnapshot snapshot = world_.Snapshot();
  EXPECT_EQ(Tick(), "a-X");
  ASSERT_OK(world_.Restore(snapshot));
  EXPECT_THAT(sensors_.events(), IsEmpty());
  EXPECT_EQ(Tick(), "a-X");
}

TEST_F(Triggers, BadCallsAreNamedAndChangeNothing) {
  const SensorId stale = Place('X', {10, 10});
  ASSERT_OK(sensors_.Remove(stale));
  const SensorId zone = Place('Y', {10, 10});
  const uint64_t hash = world_.StateHash();
  for (const SensorId id : {stale, SensorId{}, SensorId{UINT64_MAX}}) {
    for (const absl::Status& status :
         {sensors_.Remove(id), sensors_.Update(id, {}), sensors_.Get(id).status(),
          sensors_.AgentsIn(id).status(), sensors_.SetCells(id, {0, 0, 1, 1}, {1})}) {
      EXPECT_TRUE(Fails(status, absl::StatusCode::kNotFound, "sensor"));
    }
  }
  EXPECT_TRUE(IsInvalid(sensors_.Add({.position = {kNan, 0}}), "position"));
  EXPECT_TRUE(IsInvalid(sensors_.Update(zone, {.shape = Polygon{}}), "polygon"));
  EXPECT_TRUE(IsInvalid(sensors_.SetCells(zone, {0, 0, 2, 2}, {1, 1, 1}), "3"));
  EXPECT_TRUE(Fails(sensors_.SetCells(zone, {99, 0, 2, 1}, {1, 1}), absl::StatusCode::kOutOfRange));
  EXPECT_EQ(world_.StateHash(), hash);
}

TEST(SensorState, EveryMemberIsSavedAndHashed) {
  std::vector<Sensor> all(11, {.shape = Circle{1}});
  all[1].position.y = 1;
  all[2].shape = Capsule{1, 2};
  all[3].rotation = 1;
  all[4].offset.x = 1;
  all[5].groups.membership = 6;
  all[6].groups.filter = 6;
  all[7].scene = "camp";
  all[8].name = "camp";
  all[9].user = UINT64_MAX;
  std::vector<uint64_t> hashes;
  for (const Sensor& sensor : all) {
    NavigationManager world = MakeWorld(Terrain(8, 8));
    const SensorId id = world.sensors().Add(sensor).value();
    if (&sensor == &all.back()) {
      ASSERT_OK(world.sensors().SetCells(id, {1, 1, 1, 1}, {1}));
    }
    NavigationManager loaded = NavigationManager::Load(world.Save()).value();
    EXPECT_EQ(loaded.sensors().Get(id).value(), sensor) << hashes.size();
    EXPECT_EQ(loaded.StateHash(), world.StateHash()) << hashes.size();
    EXPECT_THAT(hashes, testing::Not(testing::Contains(world.StateHash()))) << hashes.size();
    hashes.push_back(world.StateHash());
  }
}

}  // namespace
}  // namespace flownav::test
