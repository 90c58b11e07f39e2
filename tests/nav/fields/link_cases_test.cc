// Links in small worlds whose answers are known.
#include <cmath>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/frame.h"
#include "tests/support/oracles.h"

namespace flownav::test {
namespace {

using testing::ElementsAre;

Terrain TwoRooms() {
  return Draw({".....#.....", ".....#.....", ".....#.....", ".....#.....", ".....#....."});
}

TEST(Links, AOneWayGateLeadsOneWay) {
  ForEachFrame(TwoRooms(), [](Frame& frame, Metric metric) {
    NavigationManager& world = frame.world();
    const Vec2 west = frame.Center({0, 2});
    const Vec2 east = frame.Center({10, 2});
    FlowField field = *world.GetField({.goal = Goal::At(east), .metric = metric});
    EXPECT_EQ(field.Sample(west).state, SampleState::kUnreachable);

    const Link gate{frame.Center({4, 2}), frame.Center({6, 2}), frame.Length(3)};
    const LinkId id = *world.links().Add(gate);
    EXPECT_EQ(field.Sample(west).cost, CostOf(11 * 408, world.grid()));
    EXPECT_EQ(field.Sample(west).link, LinkId{});
    const FlowSample at_gate = field.Sample(gate.from);
    EXPECT_EQ(at_gate.state, SampleState::kMoving);
    EXPECT_EQ(at_gate.link, id);
    EXPECT_EQ(at_gate.link_exit, gate.to);
    EXPECT_EQ(field.Pin({gate.from}).Sample(gate.from), at_gate);
    EXPECT_THAT(field.TracePath(west), ElementsAre(west, gate.from, gate.to, east));
    EXPECT_EQ(field.GoalReachedFrom(west), 0);
    EXPECT_THAT(field.ReadLinkSteps(),
                ElementsAre(LinkStep{frame.CellAt({4, 2}), frame.CellAt({6, 2}), 3 * 408}));

    const Path path = *world.queries().FindPath(west, east);
    EXPECT_THAT(path.points, ElementsAre(west, gate.from, gate.to, east));
    EXPECT_THAT(path.links, ElementsAre(PathLink{1, id}));
    EXPECT_NEAR(path.cost, frame.Length(11), frame.Length(0.01f));
    EXPECT_TRUE(*world.queries().IsReachable(west, east));
    EXPECT_FALSE(*world.queries().IsReachable(east, west));

    ASSERT_OK(world.links().Remove(id));
    EXPECT_EQ(field.Sample(west).state, SampleState::kUnreachable);
    EXPECT_FALSE(*world.queries().IsReachable(west, east));
  });
}

TEST(Links, OneIsClosedWhileAnEndIsBuiltOver) {
  NavigationManager world = MakeWorld(TwoRooms());
  const Link link{{4.5f, 2.5f}, {6.5f, 2.5f}, 2};
  ASSERT_OK(world.links().Add(link));
  const FieldRequest request{Goal::At({10.5f, 0.5f})};
  for (const Vec2 end : {link.from, link.to}) {
    const Obstacle crate{end, Rectangle{1, 1}};
    EXPECT_TRUE(world.queries().PreviewObstacle(crate, request, {{0, 0}})->cuts_off);
    const ObstacleId id = *world.AddObstacle(crate);
    EXPECT_EQ(world.GetField(request)->Sample({0, 0}).state, SampleState::kUnreachable);
    ASSERT_OK(world.RemoveObstacle(id));
    EXPECT_EQ(world.GetField(request)->Sample({0, 0}).state, SampleState::kMoving);
  }
}

TEST(Links, MaxRadiusPartsUnitsThatSharedAField) {
  NavigationManager world = MakeWorld(TwoRooms());
  FlowField slim = *world.GetField({.goal = Goal::At({10, 2}), .radius = 0.3f});
  FlowField stout = *world.GetField({.goal = Goal::At({10, 2}), .radius = 0.31f});
  EXPECT_EQ(slim, stout);
  const LinkId id = *world.links().Add({.from = {4, 2}, .to = {6, 2}, .max_radius = 0.3f});
  ASSERT_OK(world.fields().SolveAll({slim, stout}));
  EXPECT_EQ(slim.Sample({1, 1}).state, SampleState::kMoving);
  EXPECT_EQ(stout.Sample({1, 1}).state, SampleState::kUnreachable);
  ASSERT_OK(world.links().Remove(id));
  EXPECT_EQ(slim, stout);
}

TEST(Links, AreOnTheirProfilesAndTheViewsOfThose) {
  NavigationManager world = MakeWorld(TwoRooms());
  for (const uint8_t profile : {1, 2}) ASSERT_OK(world.GetProfile(profile).BlockRect({5, 0, 1, 5}));
  const auto crosses = [&](uint8_t profile) {
    return *world.queries().IsReachable({1, 1}, {9, 1}, {profile});
  };
  ASSERT_OK(world.links().Add({.from = {4, 2}, .to = {6, 2}, .profiles = {1}}));
  EXPECT_THAT((std::vector{crosses(0), crosses(1), crosses(2)}), ElementsAre(false, true, false));
  const WorldSnapshot before = world.Snapshot();
  ASSERT_OK(world.SetProfileView(2, ProfileView{1}));
  EXPECT_TRUE(crosses(2));
  ASSERT_OK(world.Restore(before));
  EXPECT_FALSE(crosses(2));
}

TEST(Links, OneThatEndsDeepInsideAGoalArrivesThere) {
  NavigationManager world = MakeWorld(Terrain(200, 100));
  ASSERT_OK(world.links().Add({{5.5f, 5.5f}, {150.5f, 50.5f}, 2}));
  for (const Goal& goal : {Goal::Within({150, 50}, Circle{40}), Goal::AwayFrom({5, 5}, 100)})
    EXPECT_EQ(world.GetField({goal})->Sample({4.5f, 5.5f}).cost, 3);
}

TEST(Links, OneThatWasNoUseTakesOverWhenTheWalkIsCut) {
  NavigationManager world = MakeWorld(Terrain(300, 300));
  ASSERT_OK(world.links().Add({{295.5f, 295.5f}, {6.5f, 5.5f}, 1000}));
  FlowField field = *world.GetField({Goal::At({5.5f, 5.5f})});
  field.SolveAll();
  ASSERT_OK(world.GetProfile(0).BlockRect({292, 292, 8, 1}));
  ASSERT_OK(world.GetProfile(0).BlockRect({292, 292, 1, 8}));
  EXPECT_EQ(field.Sample({296.5f, 295.5f}).cost, 1002);
  EXPECT_EQ(world.fields().stats().restarts, 0);
}

TEST(Links, APathTakesAShortJumpWhereverTheBordersOfTilesLie) {
  for (const Cell at : CellsOf({24, 24, 16, 16})) {
    Terrain terrain(64, 64);
    terrain.Fill({at.x, at.y - 4, 1, 9}, kWall);
    NavigationManager world = MakeWorld(terrain);
    const auto beside = [&](Cell step) { return world.grid().CenterOf(at + step); };
    ASSERT_OK(world.links().Add({beside({-1, 0}), beside({1, 0}), 2}));
    const Path path = *world.queries().FindPath(beside({-4, -1}), beside({4, 1}));
    ASSERT_NEAR(path.cost, 2 + 2 * std::sqrt(10.f), 0.01f) << at;
  }
}

TEST(Links, AFarLinkCostsALazyFieldNothing) {
  const auto tiles_solved = [](bool linked) {
    NavigationManager world = MakeWorld(Terrain(1024, 1024));
    if (linked) {
      EXPECT_OK(world.links().Add({.from = {5, 1000}, .to = {1000, 1000}, .two_way = true}));
    }
    world.GetField({Goal::At({400, 100})})->Sample({700, 100});
    return world.fields().stats().tiles_solved;
  };
  EXPECT_EQ(tiles_solved(true), tiles_solved(false));
}

TEST(Links, BadOnesAreRefusedAndChangeNothing) {
  NavigationManager world = MakeWorld(TwoRooms());
  Links& links = world.links();
  const LinkId gone = *links.Add({{1, 1}, {2, 2}});
  ASSERT_OK(links.Remove(gone));
  ASSERT_NE(*links.Add({{1, 1}, {2, 2}}), gone);
  const uint64_t hash = world.StateHash();
  using enum absl::StatusCode;
  EXPECT_TRUE(Fails(links.Add({{-1, 1}, {2, 2}}), kOutOfRange, "`from` (-1, 1) is off the grid"));
  EXPECT_TRUE(Fails(links.Add({{1, 1}, {11, 2}}), kOutOfRange, "`to` (11, 2) is off the grid"));
  EXPECT_TRUE(IsInvalid(links.Add({{1, kNan}, {2, 2}}), "`from`"));
  for (const float cost : {-1.f, kNan, kInfinity, 2e24f})
    EXPECT_TRUE(IsInvalid(links.Add({{1, 1}, {2, 2}, cost}), "cost"));
  for (const float limit : {0.f, -1.f, kNan})
    EXPECT_TRUE(IsInvalid(links.Add({.max_radius = limit}), "max_radius"));
  EXPECT_TRUE(Fails(links.Remove(gone), kNotFound, "link"));
  EXPECT_TRUE(Fails(links.Get({}), kNotFound, "link"));
  EXPECT_EQ(world.StateHash(), hash);

  while (links.size() < kMaxLinks) ASSERT_TRUE(links.Add({{1, 1}, {7, 2}, 1e24f}).ok());
  EXPECT_TRUE(Fails(links.Add({}), kResourceExhausted, "65536 links"));
  EXPECT_NEAR(world.GetField({Goal::At({9, 2})})->Sample({0, 0}).cost, 1e24f, 1e19f);
}

TEST(Links, AreSavedHashedAndRolledBack) {
  NavigationManager world = MakeWorld(TwoRooms());
  FlowField field = *world.GetField({Goal::At({10, 2})});
  const WorldSnapshot without = world.Snapshot();
  const uint64_t plain = world.StateHash();
  const Link link{{4, 2}, {6, 2}, 1.5f, true, {0, 3}, 0.5f, 77};
  ASSERT_OK(world.links().Remove(*world.links().Add({})));
  const LinkId id = *world.links().Add(link);
  EXPECT_NE(world.StateHash(), plain);

  NavigationManager loaded = *NavigationManager::Load(world.Save());
  EXPECT_EQ(loaded.StateHash(), world.StateHash());
  EXPECT_THAT(loaded.links().List(), ElementsAre(id));
  EXPECT_EQ(*loaded.links().Get(id), link);
  EXPECT_EQ(loaded.GetField({Goal::At({10, 2})})->Sample({1, 1}), field.Sample({1, 1}));
  EXPECT_EQ(*loaded.links().Add({}), *world.links().Add({}));

  const WorldSnapshot with = world.Snapshot();
  ASSERT_OK(world.Restore(without));
  EXPECT_EQ(world.StateHash(), plain);
  EXPECT_EQ(field.Sample({1, 1}).state, SampleState::kUnreachable);
  ASSERT_OK(world.Restore(with));
  EXPECT_EQ(field.Sample({1, 1}).state, SampleState::kMoving);
}

}  // namespace
}  // namespace flownav::test
