// An agent's two pairs of masks: one for who pushes whom, and one for sensors and queries.
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/outline.h"
#include "tests/support/terrain.h"

namespace flownav::test {
namespace {

constexpr CollisionGroups kAloof = {kVehicleGroup, kVehicleGroup};

Vec2 PlaceOf(NavigationManager& world, AgentId id) {
  return world.agents().Get(id)->options.position;
}

double GapAfterOverlapping(AgentOptions first, AgentOptions second) {
  NavigationManager world = MakeWorld(Terrain(20, 20));
  first.position = {10, 10};
  second.position = {10.125f, 10};
  const std::vector<AgentId> ids = world.agents().AddAll({first, second}).value();
  EXPECT_OK(world.Step(3));
  return Apart(PlaceOf(world, ids[0]), PlaceOf(world, ids[1]));
}

TEST(PushGroups, TwoArePushedApartOnlyWhenEachNoticesTheOther) {
  EXPECT_GT(GapAfterOverlapping({}, {}), 0.7);
  EXPECT_GT(GapAfterOverlapping({.push_groups = kAloof}, {.push_groups = kAloof}), 0.7);
  EXPECT_GT(GapAfterOverlapping({.push_groups = {2, 4}}, {.push_groups = {4, 2}}), 0.7);
  EXPECT_EQ(GapAfterOverlapping({.push_groups = kAloof}, {}), 0.125);
  EXPECT_EQ(GapAfterOverlapping({}, {.push_groups = kAloof}), 0.125);
  EXPECT_EQ(GapAfterOverlapping({.push_groups = {0, kAllGroups}}, {}), 0.125);
}

TEST(PushGroups, TheTwoPairsAreIndependent) {
  EXPECT_GT(GapAfterOverlapping({.groups = {0, 0}}, {.groups = {0, 0}}), 0.7);

  NavigationManager world = MakeWorld(Terrain(20, 20));
  Agents& agents = world.agents();
  const AgentId ghost = *agents.Add({.position = {5, 5}, .push_groups = {0, 0}});
  const AgentId tank = *agents.Add({.position = {6, 5}, .groups = kAloof});
  EXPECT_THAT(*agents.InCircle({5, 5}, 3), testing::ElementsAre(ghost));
  EXPECT_THAT(*agents.InCircle({5, 5}, 3, kAloof), testing::ElementsAre(tank));
  EXPECT_THAT(*agents.InBox({{0, 0}, {9, 9}}, {kAllGroups}), testing::ElementsAre(ghost, tank));
  EXPECT_THAT(*agents.InBox({{0, 0}, {9, 9}}, {1, 0}), testing::IsEmpty());
}

TEST(PushGroups, AnAgentWalksThroughACrowdThatItIgnoresAsIfAlone) {
  NavigationManager crowded = MakeWorld(Terrain(30, 9));
  NavigationManager empty = MakeWorld(Terrain(30, 9));
  AgentId walker;
  for (NavigationManager* world : {&crowded, &empty}) {
    walker = *world->agents().Add({.position = {2, 4.5f}, .push_groups = kAloof});
    ASSERT_OK(world->agents().Move({walker}, Goal::At({25, 4.5f})));
  }
  std::vector<AgentId> idlers;
  for (const Cell cell : CellsOf({10, 0, 3, 9})) {
    idlers.push_back(*crowded.agents().Add({.position = crowded.grid().CenterOf(cell)}));
  }
  ASSERT_OK(crowded.agents().Hold({idlers[12], *crowded.agents().Add({.position = {25, 4.5f}})}));
  for (int tick = 0; tick < 200; ++tick) {
    ASSERT_OK(crowded.Step(0.05f));
    ASSERT_OK(empty.Step(0.05f));
    ASSERT_EQ(PlaceOf(crowded, walker), PlaceOf(empty, walker)) << tick;
  }
  EXPECT_EQ(crowded.agents().Get(walker)->state, AgentState::kArrived);
  EXPECT_EQ(PlaceOf(crowded, idlers[13]), (Vec2{11.5f, 4.5f}));
}

TEST(PushGroups, AGroupOfGhostsAllArrive) {
  NavigationManager world = MakeWorld(Terrain(30, 9));
  std::vector<AgentId> ids;
  for (const Cell cell : CellsOf({1, 1, 4, 6})) {
    ids.push_back(
        *world.agents().Add({.position = world.grid().CenterOf(cell), .push_groups = {0, 0}}));
  }
  ASSERT_OK(world.agents().Move(ids, Goal::At({25, 4.5f})));
  ASSERT_OK(world.Step(12));
  for (const AgentId id : ids) EXPECT_EQ(world.agents().Get(id)->state, AgentState::kArrived);
}

TEST(PushGroups, SleepersPartOnceAChangeMakesThemMeetAndTheMasksAreSaved) {
  NavigationManager world = MakeWorld(Terrain(20, 20));
  const AgentId first = *world.agents().Add({.position = {10, 10}});
  AgentOptions options = {.position = {10.125f, 10}, .groups = {6, 9}, .push_groups = kAloof};
  const AgentId second = *world.agents().Add(options);
  ASSERT_OK(world.Step(10));
  world = NavigationManager::Load(world.Save()).value();
  EXPECT_EQ(world.agents().Get(second)->options, options);
  options.push_groups = {};
  ASSERT_OK(world.agents().Update(second, options));
  ASSERT_OK(world.Step(3));
  EXPECT_GT(Apart(PlaceOf(world, first), PlaceOf(world, second)), 0.7);
}

}  // namespace
}  // namespace flownav::test
