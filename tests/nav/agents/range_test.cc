// An order with a range goes to the cheapest place in range, and those who are there make room.
#include <algorithm>
#include <optional>
#include <vector>

#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

AgentId AddHolder(Scene& scene, Vec2 position) {
  const AgentId enemy = scene.Add({.position = position, .team = 1});
  EXPECT_OK(scene.agents().Hold({enemy}));
  return enemy;
}

bool HasShot(Scene& scene, AgentId id, Vec2 at, LinePurpose purpose) {
  const Ray ray = {scene.Info(id).options.position, scene.Point(at), purpose};
  return !scene.world().queries().Raycast(ray).value().has_value();
}

TEST(Range, AnArcherShootsOverACliffAtAnyKindOfGoal) {
  ForEachVariant([](const Variant& variant) {
    for (int kind = 0; kind < 5; ++kind) {
      SCOPED_TRACE(kind);
      Scene scene(64, 80, variant);
      scene.Block({30, 0, 2, 74});
      const AgentId archer =
          scene.Add({.position = {26, 10}, .radius = 0.4f + 0.2f * variant.size});
      if (kind == 0) scene.Follow({archer}, AddHolder(scene, {33, 10}), {.range = 5});
      if (kind == 1) scene.Move({archer}, {32.6f, 10}, {.range = 5});
      if (kind == 2) scene.Move({archer}, Goal::RimOf(scene.Build({33, 8, 3, 3})), {.range = 5});
      if (kind == 3)
        scene.Move({archer}, Goal::Within(scene.Point({35, 10}), scene.Box(4, 6)), {.range = 5});
      if (kind == 4)
        scene.Move({archer}, Goal::AnyOf({scene.At({5, 60}), scene.At({32.6f, 10})}), {.range = 5});
      EXPECT_WITHIN("s", scene.UntilArrived({archer}, 5), 0.99);
      EXPECT_LT(scene.Position(archer).x, 30);
    }
  });
}

TEST(Range, ItGoesToThePlaceInRangeThoughAnotherIsNearerToTheGoal) {
  ForEachVariant([](const Variant& variant) {
    // The goal is on an island. Its nearest shore is a long walk off.
    Scene scene(60, 40, variant);
    scene.Block({24, 14, 9, 12});
    scene.Open({30, 19, 2, 2});
    const AgentId archer = scene.Add({.position = {10, 20}});
    scene.Move({archer}, {31, 20}, {.range = 7.2f});
    EXPECT_WITHIN("s", scene.UntilArrived({archer}, 20), 4.8);
  });
}

TEST(Range, AUnitOfAnySizeTouchesABuildingFromAnySide) {
  for (const float radius : {0.1f, 0.4f, 0.5f, 0.75f, 0.9f, 1.f, 2.2f}) {
    for (const Vec2 from : {Vec2{3, 3}, {27, 27}, {27, 15}, {15, 3}, {8, 27}, {27, 3}}) {
      for (const float range : {0.f, 0.02f}) {
        SCOPED_TRACE(testing::Message() << radius << " from " << from << " to " << range);
        Scene scene(30, 30);
        const AgentId id = scene.Add({.position = from, .radius = radius, .speed = 6});
        scene.Move({id}, Goal::RimOf(scene.Build({13, 13, 4, 4})), {.range = range});
        scene.UntilStill(10);
        ASSERT_EQ(scene.State(id), AgentState::kArrived);
        const Vec2 at = scene.Position(id);
        const Vec2 nearest = {std::clamp(at.x, 13.f, 17.f), std::clamp(at.y, 13.f, 17.f)};
        EXPECT_LT(Norm(at - nearest) - radius, range + 0.002f);
      }
    }
  }
}

TEST(Range, ItKeepsPaceWithATargetAcrossACliff) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(100, 40, variant);
    scene.Block({0, 18, 94, 2});
    const AgentId runner = scene.Add({.position = {20, 22}, .speed = 2, .team = 1});
    const AgentId archer = scene.Add({.position = {6, 6}, .speed = 4});
    scene.Move({runner}, {70, 22});
    scene.Follow({archer}, runner, {.range = 6});
    EXPECT_WITHIN("s", scene.UntilArrived({archer}, 20), 9);
    int out_of_range = 0;
    for (int tick = 0; tick < 400; ++tick) {
      scene.Step();
      out_of_range += 1 - scene.CountInRange({archer}, runner, 6);
    }
    EXPECT_WITHIN("ticks out of range", out_of_range, 20);
    EXPECT_LT(scene.Position(archer).y, 18);
  });
}

TEST(Range, ItLooksAgainWhenItsTargetStopsALittleNearerWithOrWithoutAReload) {
  Scene scene(40, 30);
  scene.Block({20, 0, 4, 30});
  const AgentId enemy = scene.Add({.position = {28, 15}, .team = 1});
  const AgentId archer = scene.Add({.position = {10, 15}});
  scene.Follow({archer}, enemy, {.range = 6});
  scene.Run(8);
  EXPECT_EQ(scene.State(archer), AgentState::kUnreachable);
  scene.Move({enemy}, {26.2f, 17.5f});
  for (int tick = 0; tick < 80; ++tick) {
    NavigationManager loaded = NavigationManager::Load(scene.world().Save()).value();
    ASSERT_OK(loaded.Step(kTick));
    scene.Step();
    ASSERT_EQ(loaded.StateHash(), scene.world().StateHash()) << tick;
  }
  EXPECT_EQ(scene.State(archer), AgentState::kArrived);
}

TEST(Range, ALinkMayLeadToTheOnlyPlacesInRange) {
  ForEachVariant([](const Variant& variant) {
    for (const bool follows : {true, false}) {
      Scene scene(60, 30, variant);
      scene.Block({24, 0, 12, 30});
      ASSERT_OK(
          scene.world().links().Add({scene.Point({20.5f, 15.5f}), scene.Point({50.5f, 4.5f})}));
      const AgentId enemy = AddHolder(scene, {40, 15});
      const Ids archers = scene.Army({.position = {8, 13}}, 8 + 4 * variant.size, 4);
      const OrderOptions how = {.range = 6, .needs_line = LinePurpose::kSight};
      follows ? scene.Follow(archers, enemy, how) : scene.Move(archers, {40, 15}, how);
      EXPECT_WITHIN("s", scene.UntilArrived(archers, 60), 20);
      EXPECT_EQ(scene.CountInRange(archers, enemy, 6), std::ssize(archers));
    }
  });
}

TEST(Range, TheFrontMovesUpInAValley) {
  ForEachVariant([](const Variant& variant) {
    for (const AgentOptions& make :
         {AgentOptions{}, AgentOptions{.acceleration = 6, .turn_rate = 3}}) {
      for (const bool follows : {true, false}) {
        Scene scene(64, 64, variant);
        scene.Block({0, 0, 64, 64});
        scene.Open({0, 29, 64, 6});
        const AgentId enemy = AddHolder(scene, {50, 32});
        AgentOptions first = make;
        first.position = {10, 30};
        const Ids archers = scene.Army(first, 30 + 8 * variant.size, 5);
        follows ? scene.Follow(archers, enemy, {.range = 8})
                : scene.Move(archers, {50, 32}, {.range = 8});
        EXPECT_WITHIN("s", scene.UntilArrived(archers, 60), 40);
        EXPECT_WITHIN("s to rest", scene.UntilStill(20), 5);
        // None left its range on the way up.
        EXPECT_TRUE(scene.EachHad(archers, AgentEventType::kArrived, 1));
        EXPECT_WITHIN("overlap", scene.WorstOverlap(), 20);
      }
    }
  });
}

TEST(Range, AllGetInRoundALargeBuildingOrInTheOpen) {
  ForEachVariant([](const Variant& variant) {
    for (const float range : {0.2f, 3.f}) {
      Scene scene(70, 60, variant);
      const Ids army =
          scene.Army({.position = {6, 24}}, (range < 1 ? 48 : 160) + 4 * variant.size, 12);
      scene.Move(army, Goal::RimOf(scene.Build({40, 24, 12, 12})), {.range = range});
      EXPECT_WITHIN("s round a building", scene.UntilArrived(army, 90), 50);
    }
    Scene scene(70, 60, variant);
    const Ids archers = scene.Army({.position = {6, 22}}, 200 + 30 * variant.size, 16);
    scene.Follow(archers, AddHolder(scene, {50, 30}), {.range = 10});
    EXPECT_WITHIN("s in the open", scene.UntilArrived(archers, 90), 40);
  });
}

TEST(Range, TheFrontMovesUpAgainWhenSomeOfItFall) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(40, 9, variant);
    scene.Block({0, 0, 40, 9});
    scene.Open({0, 3, 30, 3});
    Ids archers = scene.Army({.position = {2, 3.5f}}, 30, 3);
    scene.Move(archers, {29.5f, 4.5f}, {.range = 3});
    EXPECT_WITHIN(
        "s", scene.Until(90, [&] { return scene.Count(archers, AgentState::kMoving) == 0; }), 75);
    scene.Run(20);
    const std::vector<Vec2> places = scene.Positions(archers);
    scene.Run(5);
    for (size_t i = 0; i < places.size(); ++i)
      EXPECT_LT(Norm(scene.Position(archers[i]) - places[i]), 0.1);
    const int room = scene.Count(archers, AgentState::kArrived);
    EXPECT_GE(room, 10);
    EXPECT_EQ(scene.Count(archers, AgentState::kStuck), 30 - room);

    std::ranges::sort(archers, {}, [&](AgentId id) { return scene.Position(id).x; });
    for (int fallen = 0; fallen < 6; ++fallen, archers.pop_back())
      EXPECT_OK(scene.agents().Remove(archers.back()));
    scene.Run(20);
    EXPECT_GE(scene.Count(archers, AgentState::kArrived), room - 2);
  });
}

TEST(Range, FriendsInRangeLetOthersByAndStayInRange) {
  ForEachVariant([](const Variant& variant) {
    for (const bool from_behind : {true, false}) {
      for (const uint8_t priority : {0, 9}) {
        SCOPED_TRACE(testing::Message()
                     << "from behind " << from_behind << ", priority " << +priority);
        Scene scene(64, 20, variant);
        scene.Block({0, 0, 64, 20});
        scene.Open({0, 8, 64, 4});
        const Ids passers =
            scene.Army({.position = {from_behind ? 4.f : 56.f, 8.5f}, .priority = priority}, 8, 4);
        const Ids archers = scene.Army({.position = {30, 8.4f}, .priority = 5}, 5, 5, 0.8f);
        scene.Move(archers, {36, 10}, {.range = 5.9f});
        ASSERT_LT(scene.UntilArrived(archers, 5), 1);
        scene.Move(passers, {from_behind ? 58.f : 6.f, 10});
        int out_of_range = 0;
        const float time = scene.Until(60, [&] {
          out_of_range += 5 - scene.Count(archers, AgentState::kArrived);
          return scene.All(passers, AgentState::kArrived);
        });
        EXPECT_WITHIN("s", time, 30);
        EXPECT_EQ(out_of_range, 0);
        EXPECT_LE(scene.Farthest(archers, {36, 10}), 6.301);
      }
    }
  });
}

TEST(Range, WithALineAllEndWithAClearShot) {
  ForEachVariant([](const Variant& variant) {
    for (const bool follows : {true, false}) {
      Scene scene(48, 48, variant);
      scene.Build({27, 19, 1, 10});
      const AgentId enemy = AddHolder(scene, {30, 24});
      const Ids archers = scene.Army({.position = {8, 22}}, 10 + 5 * variant.size, 5);
      const OrderOptions how = {.range = 6, .needs_line = LinePurpose::kBullets};
      follows ? scene.Follow(archers, enemy, how) : scene.Move(archers, {30, 24}, how);
      EXPECT_WITHIN("s", scene.UntilArrived(archers, 40), 20);
      scene.Run(3);
      for (const AgentId id : archers)
        EXPECT_TRUE(HasShot(scene, id, {30, 24}, LinePurpose::kBullets));
      EXPECT_EQ(scene.CountInRange(archers, enemy, 6), std::ssize(archers));
    }
  });
}

TEST(Range, EachKindOfLineMindsItsOwnScreens) {
  ForEachVariant([](const Variant& variant) {
    for (const LinePurpose purpose : {LinePurpose::kSight, LinePurpose::kBullets}) {
      Scene scene(48, 48, variant);
      Obstacle glass = scene.Building({27, 19, 1, 10});
      glass.blocks_sight = false;
      ASSERT_OK(scene.world().AddObstacle(glass));
      const AgentId archer = scene.Add({.position = {8, 24}});
      scene.Move({archer}, {30, 24}, {.range = 6, .needs_line = purpose});
      ASSERT_LT(scene.UntilArrived({archer}, 20), 20);
      EXPECT_TRUE(HasShot(scene, archer, {30, 24}, purpose));
      EXPECT_EQ(scene.Position(archer).x < 24, purpose == LinePurpose::kSight);
    }
  });
}

TEST(Range, ItMovesWhenItsLineIsCutThoughNoCellOfItsOwnChanges) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(48, 48, variant);
    const AgentId archer = scene.Add({.position = {8, 24}});
    scene.Move({archer}, {30, 24}, {.range = 6, .needs_line = LinePurpose::kSight});
    ASSERT_LT(scene.UntilArrived({archer}, 20), 20);
    Obstacle smoke = scene.Building({26, 22, 2, 4});
    smoke.profiles = {1};
    ASSERT_OK(scene.world().AddObstacle(smoke));
    EXPECT_WITHIN("s", scene.UntilArrived({archer}, 20), 2);
    EXPECT_TRUE(HasShot(scene, archer, {30, 24}, LinePurpose::kSight));
    EXPECT_EQ(scene.CountEvents(AgentEventType::kArrived, archer), 2);
  });
}

TEST(Range, WithNoLineFromAnywhereItIsUnreachableUntilThereIsOne) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(48, 48, variant);
    Obstacle smoke = scene.Building({28, 22, 4, 4});
    smoke.profiles = {1};
    const ObstacleId cloud = scene.world().AddObstacle(smoke).value();
    const AgentId archer = scene.Add({.position = {8, 24}});
    scene.Move({archer}, {30, 24}, {.range = 6, .needs_line = LinePurpose::kSight});
    scene.Run(15);
    EXPECT_EQ(scene.State(archer), AgentState::kUnreachable);
    ASSERT_OK(scene.world().RemoveObstacle(cloud));
    EXPECT_WITHIN("s", scene.UntilArrived({archer}, 20), 0.2);
  });
}

TEST(Range, ItShootsAcrossAWallOnlyOnceThatIsSeeThrough) {
  Scene scene(48, 48);
  scene.Block({26, 0, 2, 48});
  // The wall is nearest to the goal just here, where a tower hides that.
  scene.Build({28, 23, 1, 2});
  const AgentId archer = scene.Add({.position = {8, 24}});
  scene.Move({archer}, {31, 24}, {.range = 8, .needs_line = LinePurpose::kSight});
  scene.Run(10);
  EXPECT_EQ(scene.State(archer), AgentState::kUnreachable);
  ASSERT_OK(scene.world().GetProfile(0).Apply({FillRect{{26, 0, 2, 48}, {.see_through = true}}}));
  EXPECT_WITHIN("s", scene.UntilArrived({archer}, 20), 3);
  EXPECT_TRUE(HasShot(scene, archer, {31, 24}, LinePurpose::kSight));
}

TEST(Range, ABuildingDoesNotHideItself) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(48, 48, variant);
    const Goal keep = Goal::RimOf(scene.Build({30, 22, 4, 4}));
    const AgentId archer = scene.Add({.position = {8, 24}});
    scene.Move({archer}, keep, {.range = 6, .needs_line = LinePurpose::kBullets});
    EXPECT_WITHIN("s", scene.UntilArrived({archer}, 20), 5.5);
  });
}

TEST(Range, ALineNeedsARangeAndAKnownPurpose) {
  Scene scene(8, 8);
  const AgentId archer = scene.Add({.position = {2, 2}});
  const uint64_t hash = scene.world().StateHash();
  EXPECT_EQ(scene.agents().Move({archer}, scene.At({5, 5}), {.needs_line = LinePurpose::kSight}),
            absl::InvalidArgumentError("needs_line needs a range"));
  EXPECT_EQ(scene.agents().Move({archer}, scene.At({5, 5}),
                                {.range = 1, .needs_line = LinePurpose::kMovement}),
            absl::InvalidArgumentError("needs_line must be for sight or for bullets"));
  EXPECT_EQ(scene.world().StateHash(), hash);
}

}  // namespace
}  // namespace flownav::test
