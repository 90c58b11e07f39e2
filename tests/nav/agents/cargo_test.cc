// Agents that are out of the world.
#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Cargo, AMoverWalksAsIfItWereNotThere) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(30, 10, variant);
    Scene empty(30, 10, variant);
    const AgentId mover = scene.Add({.position = {3, 5}});
    ASSERT_EQ(empty.Add({.position = {3, 5}}), mover);
    const Ids cargo = {scene.Add({.position = {10, 5}, .radius = 2, .team = 1, .active = false}),
                       scene.Add({.position = {18, 5.1f}})};
    ASSERT_OK(scene.agents().Hold({cargo[1]}));
    scene.Step();
    empty.Step();
    ASSERT_OK(scene.agents().SetActive(cargo[1], false));
    const std::vector<Vec2> before = scene.Positions(cargo);
    scene.Move({mover}, {27, 5});
    empty.Move({mover}, {27, 5});
    for (int tick = 0; tick < 200; ++tick) {
      scene.Step();
      empty.Step();
      ASSERT_EQ(scene.Position(mover), empty.Position(mover)) << tick;
    }
    EXPECT_EQ(scene.State(mover), AgentState::kArrived);
    EXPECT_EQ(scene.Positions(cargo), before);
  });
}

TEST(Cargo, StaysInABuildingUntilItIsActive) {
  Scene scene(20, 20);
  const AgentId guard = scene.Add({.position = {10, 9}, .active = false});
  scene.Build({8, 8, 4, 4});
  scene.Run(2);
  EXPECT_EQ(scene.Position(guard), (Vec2{10, 9}));
  ASSERT_OK(scene.agents().SetActive(guard, true));
  scene.Run(3);
  EXPECT_LT(scene.Position(guard).y, 8);
}

TEST(Cargo, IsListedButNotFoundByQueries) {
  Scene scene(100, 100);
  // With this many, a small query goes by the index, and a large one looks at them all.
  scene.Army({.position = {60, 60}}, 25, 5);
  const AgentId id = scene.Add({.position = {5, 5}});
  for (const bool active : {false, true, false}) {
    ASSERT_OK(scene.agents().SetActive(id, active));
    const Ids expected = active ? Ids{id} : Ids{};
    EXPECT_EQ(*scene.agents().InCircle({5, 5}, 1), expected);
    EXPECT_EQ(*scene.agents().InBox({{-50, -50}, {50, 50}}), expected);
    EXPECT_EQ(scene.agents().FreeSpots({5, 5}, 0.4f, 1)->front() == (Vec2{5, 5}), !active);
    AgentArrays arrays;
    ASSERT_OK(scene.agents().ReadAll(arrays));
    EXPECT_EQ(arrays.ids.back(), id);
    EXPECT_EQ(arrays.active.back(), active);
    EXPECT_EQ(arrays.active.front(), 1);
    EXPECT_EQ(scene.agents().size(), 26);
  }
}

TEST(Cargo, LeavesSensorsAndEntersOnlyOnceActive) {
  for (const bool external : {false, true}) {
    Scene scene(30, 10);
    Sensors& sensors = scene.world().sensors();
    const SensorId dock = sensors.Add({{5, 5}, Circle{2}}).value();
    const SensorId beach = sensors.Add({{20, 5}, Circle{2}}).value();
    const AgentId id = scene.Add({.position = {5, 5}, .external = external, .user = 7});
    scene.Step();
    ASSERT_OK(scene.agents().SetActive(id, false));
    EXPECT_THAT(*sensors.AgentsIn(dock), IsEmpty());
    scene.Step();
    EXPECT_THAT(sensors.events(), ElementsAre(SensorEvent{false, dock, id, 0, 7}));

    ASSERT_OK(external ? scene.agents().SetPositions({id}, {{20, 5}})
                       : scene.agents().Teleport(id, {20, 5}));
    ASSERT_OK(sensors.Update(beach, {{20, 5}, Circle{3}}));
    scene.Step();
    EXPECT_THAT(sensors.events(), IsEmpty());
    ASSERT_OK(scene.agents().SetActive(id, true));
    scene.Step();
    EXPECT_THAT(sensors.events(), ElementsAre(SensorEvent{true, beach, id, 0, 7}));

    ASSERT_OK(scene.agents().SetActive(id, false));
    ASSERT_OK(scene.agents().Remove(id));
    scene.Step();
    EXPECT_THAT(sensors.events(), ElementsAre(SensorEvent{false, beach, id, 0, 7}));
  }
}

TEST(Cargo, IsLostToThoseWhoFollowIt) {
  for (const float seconds : {1.f, 10.f}) {
    Scene scene(30, 10);
    const AgentId hunter = scene.Add({.position = {3, 5}});
    const AgentId prey = scene.Add({.position = {20, 5}});
    scene.Follow({hunter}, prey, {.range = 2});
    scene.Run(seconds);
    ASSERT_OK(scene.agents().SetActive(prey, false));
    scene.Step();
    EXPECT_EQ(scene.CountEvents(AgentEventType::kTargetLost, hunter), 1);
    EXPECT_EQ(scene.State(hunter), AgentState::kIdle);

    scene.Follow({hunter}, prey);
    scene.Step();
    EXPECT_EQ(scene.CountEvents(AgentEventType::kTargetLost, hunter), 2);
    EXPECT_EQ(scene.Info(hunter).order, std::nullopt);
  }
}

TEST(Cargo, GoesOnWithItsOrdersFromWhereItIsUnloaded) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(40, 20, variant);
    const Ids squad = scene.Army({.position = {3, 5}}, 6, 3);
    scene.Move(squad, {12, 5});
    scene.Move(squad, {35, 15}, {.queue = true});
    scene.Run(1);
    for (const AgentId id : squad) ASSERT_OK(scene.agents().SetActive(id, false));
    const std::vector<Vec2> boarded = scene.Positions(squad);
    scene.Run(20);
    EXPECT_EQ(scene.Positions(squad), boarded);
    EXPECT_TRUE(scene.IsStill());
    EXPECT_TRUE(scene.All(squad, AgentState::kIdle));
    EXPECT_THAT(scene.events(), IsEmpty());
    EXPECT_EQ(scene.Info(squad[0]).order, AgentOrder{.goal = scene.At({12, 5})});
    EXPECT_EQ(scene.Info(squad[0]).queued, 1);

    scene.Add({.position = {20, 15}, .radius = 1.5f});
    const std::vector<Vec2> spots =
        scene.agents().FreeSpots(scene.Point({20, 15}), scene.Length(0.4f), 6).value();
    ASSERT_EQ(spots.size(), 6);
    for (size_t i = 0; i < spots.size(); ++i) {
      ASSERT_OK(scene.agents().Teleport(squad[i], spots[i]));
      ASSERT_OK(scene.agents().SetActive(squad[i], true));
    }
    EXPECT_LT(scene.Until(10, [&] { return scene.Low(squad).y < 7; }), kInfinity);
    EXPECT_LT(scene.UntilArrived(squad, 25), kInfinity);
    EXPECT_LT(scene.Farthest(squad, {35, 15}), 3);
  });
}

TEST(Cargo, TakesOrdersAndWaitsWithThem) {
  Scene scene(30, 10);
  const AgentId id = scene.Add({.position = {3, 5}, .active = false});
  scene.Move({id}, {20, 5});
  scene.Run(10);
  EXPECT_EQ(scene.Position(id), (Vec2{3, 5}));
  EXPECT_THAT(scene.events(), IsEmpty());
  ASSERT_OK(scene.agents().SetActive(id, true));
  EXPECT_LT(scene.UntilArrived({id}, 7), kInfinity);
}

TEST(Cargo, DoesNotHoldUpItsGroup) {
  Scene scene(40, 20);
  Ids army = scene.Army({.position = {3, 5}}, 20, 5);
  scene.Move(army, {30, 10});
  scene.Run(1);
  for (int i = 0; i < 10; ++i, army.pop_back()) {
    ASSERT_OK(scene.agents().SetActive(army.back(), false));
  }
  EXPECT_LT(scene.UntilArrived(army, 15), kInfinity);
  EXPECT_LT(scene.Farthest(army, {30, 10}), 3);
}

TEST(Cargo, SurvivesASaveAndARollback) {
  ForEachSeed(10, [](Random& random) {
    Scene scene(40, 20);
    NavigationManager& world = scene.world();
    scene.Block({20, 0, 1, 14});
    ASSERT_OK(world.sensors().Add({{8, 7}, Circle{4}}));
    const Ids army = scene.Army({.position = {3, 5}, .turn_rate = 4, .mass = 3}, 12, 4);
    const auto play = [&](NavigationManager& in, Random dice) {
      std::vector<uint64_t> hashes;
      for (int tick = 0; tick < 150; ++tick) {
        const AgentId id = dice.Pick(army);
        const AgentId other = dice.Pick(army);
        const Vec2 place{dice.Real(1, 39), dice.Real(1, 19)};
        const int call = dice.Int(0, 11);
        EXPECT_OK(call <= 2                  ? in.agents().SetActive(id, call == 0)
                  : call == 3                ? in.agents().Teleport(id, place)
                  : call == 4                ? in.agents().Face({id}, place)
                  : call == 5                ? in.agents().Move({id, other}, Goal::At(place))
                  : call == 6 && id != other ? in.agents().Follow({id}, other, {.range = 2})
                  : call == 7                ? in.agents().SetSpeed({id}, place.y / 4)
                                             : absl::OkStatus());
        EXPECT_OK(in.Step(kTick));
        hashes.push_back(in.StateHash());
      }
      return hashes;
    };
    play(world, Random(random.Int(0, 1 << 30)));
    ASSERT_OK(world.agents().SetActive(army[0], false));
    const WorldSnapshot snapshot = world.Snapshot();
    absl::StatusOr<NavigationManager> loaded = NavigationManager::Load(world.Save());
    ASSERT_OK(loaded);
    EXPECT_EQ(loaded->StateHash(), world.StateHash());
    EXPECT_EQ(loaded->agents().Get(army[0])->options, scene.Info(army[0]).options);

    const std::vector<uint64_t> hashes = play(world, random);
    EXPECT_EQ(play(*loaded, random), hashes);
    ASSERT_OK(world.Restore(snapshot));
    EXPECT_FALSE(scene.Info(army[0]).options.active);
    EXPECT_EQ(play(world, random), hashes);
  });
}

TEST(Cargo, AStaleIdOrTheSameValueChangesNothing) {
  Scene scene(10, 10);
  const AgentId id = scene.Add({.position = {5, 5}});
  scene.Run(1);
  const uint64_t hash = scene.world().StateHash();
  EXPECT_TRUE(Fails(scene.agents().SetActive({99}, false), absl::StatusCode::kNotFound, "99"));
  EXPECT_OK(scene.agents().SetActive(id, true));
  EXPECT_EQ(scene.world().StateHash(), hash);
}

}  // namespace
}  // namespace flownav::test
