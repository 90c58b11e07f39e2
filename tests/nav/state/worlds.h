// Worlds for the tests of hashes, saves and snapshots, and a way to compare two without the hash.
#pragma once

#include <algorithm>
#include <fstream>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "flownav/flownav.h"
#include "nav/world_link.h"
#include "profiles/grid/layers.h"
#include "tests/nav/state/describe.h"
#include "tests/support/expect.h"
#include "tests/support/paths.h"
#include "tests/support/random.h"

namespace flownav::test {

inline constexpr float kTickSeconds = 0.05f;

inline std::string FixturePath(std::string_view name) {
  return absl::StrFormat("%s/tests/nav/state/%s", SourceFolder(), name);
}

inline std::string ReadFixture(std::string_view name) {
  std::ifstream file(FixturePath(name), std::ios::binary);
  EXPECT_TRUE(file.is_open()) << FixturePath(name);
  return {std::istreambuf_iterator<char>(file), {}};
}

inline NavigationManager OpenWorld(float width, float height) {
  return NavigationManager::Create({.width = width, .height = height}).value();
}

inline void RunTicks(NavigationManager& world, int ticks) {
  for (int i = 0; i < ticks; ++i) ASSERT_OK(world.Step(kTickSeconds));
}

// The rest of WorldWithEverything: layers, a view, the other shapes, groups, sensors with agents in
// them and an event to come, and an attachment. It keeps clear of the march.
inline void AddCollidersAndLayers(NavigationManager& world, ObstacleId keep, AgentId external) {
  EXPECT_OK(internal::ProfileLayers(world.GetProfile(0))
                .Apply({FillRect{{40, 36, 8, 4}, kWallPaint}}, 3));
  EXPECT_OK(world.SetProfileView(9, ProfileView{.base = 0, .without = kPlayerGroup}));
  Obstacle gate = *world.GetObstacle(keep);
  gate.shape = Compound{{{Rectangle{8, 6}},
                         {Capsule{1, 3}, {0, 6}, 0.5f},
                         {Ellipse{4, 2}, {6, 0}},
                         {Compound{{{Polygon{{{0, 0}, {3, 0}, {0, 3}}}}, {PointShape{}}}}, {0, -8}},
                         {Polyline{{{0, 9}, {4, 9}, {4, 12}}, true}}}};
  gate.rotation = 0.25f;
  gate.offset = {1, -1};
  gate.blocks_sight = false;
  gate.groups = {kPlayerGroup, ~kTriggerGroup};
  gate.name = "Tor";
  gate.class_name = "gate";
  gate.properties = {{"hp", "30"}};
  EXPECT_OK(world.UpdateObstacle(keep, gate));

  Sensors& sensors = world.sensors();
  const SensorId gone = *sensors.Add({.position = {4, 24}, .shape = Circle{2}, .user = 5});
  const SensorId lava = *sensors.Add(
      {{4, 24}, Rectangle{3, 1}, "town", 6, 1, {0.5f, 0}, {kTriggerGroup, kEnemyGroup}, "lava"});
  EXPECT_OK(sensors.SetCells(lava, {68, 39, 2, 1}, {0, 1}));
  AgentOptions options = world.agents().Get(external)->options;
  options.groups.membership = kEnemyGroup;
  options.push_groups.filter = 0;
  EXPECT_OK(world.agents().Update(external, options));
  RunTicks(world, 1);
  EXPECT_OK(sensors.Remove(gone));
  internal::AttachmentsOf(world).Set("score", std::string("1\0\xff", 3));
}

// More of WorldWithEverything: cargo with a queue, one that has arrived, one that is stranded, and
// one that is going round a holder and will then face a point. The holder is later built over.
inline void AddAgentsOfEveryPhase(NavigationManager& world) {
  Agents& agents = world.agents();
  const AgentId cargo = *agents.Add({.position = {30, 24}, .active = false});
  EXPECT_OK(agents.Move({cargo}, Goal::At({40, 24})));
  EXPECT_OK(agents.Move({cargo}, Goal::At({40, 30}), {.range = 1, .queue = true}));
  EXPECT_OK(agents.Move({*agents.Add({.position = {60, 24}})}, Goal::At({60.5f, 24})));
  EXPECT_OK(world.GetProfile(255).BlockRect({2, 32, 1, 8}));
  EXPECT_OK(agents.Move({*agents.Add({.position = {-7, 99}, .profile = 255})}, Goal::At({21, 99})));
  EXPECT_OK(agents.Hold({*agents.Add({.position = {83, 91}, .radius = 3})}));
  const AgentId walker = *agents.Add({.position = {79, 91}, .radius = 0.8f, .mass = 40});
  EXPECT_OK(agents.Move({walker}, Goal::At({95, 91})));
  EXPECT_OK(agents.Face({walker}, {95, 20}));
}

// A small world in mid-march with something of everything: 70x40 cells, so that chunks are cut
// short both ways; each form of chunk, shape, goal, order and phase; and slots that were freed.
inline NavigationManager WorldWithEverything() {
  NavigationManager world =
      NavigationManager::Create({.width = 140, .height = 80, .cell_size = 2, .origin = {-10, 20}})
          .value();
  GridProfile& ground = world.GetProfile(0);
  EXPECT_OK(ground.BlockRect({30, 33, 4, 7}));
  EXPECT_OK(ground.SetCostRect({64, 0, 6, 32}, 0.5f));
  EXPECT_OK(ground.SetCostRect({66, 34, 2, 2}, 3));
  EXPECT_OK(ground.SetCost({1, 2}, 2.5f));
  EXPECT_OK(ground.SetCost({2, 2}, kMaxCost));
  EXPECT_OK(world.GetProfile(255).BlockRect({0, 0, 70, 32}));

  const ObstacleId keep = *world.AddObstacle(
      {.position = {100, 40}, .shape = Rectangle{8, 6}, .scene = "town", .user = ~uint64_t{0}});
  const ObstacleId first_ruin = *world.AddObstacle({.position = {0, 30}, .shape = Circle{1}});
  EXPECT_OK(world.AddObstacle(
      {.position = {50, 50}, .shape = Circle{7}, .terrain_cost = 4, .profiles = {7, 0}}));
  const ObstacleId second_ruin = *world.AddObstacle({.position = {0, 30}, .shape = Circle{1}});
  EXPECT_OK(world.RemoveObstacle(first_ruin));
  EXPECT_OK(world.RemoveObstacle(second_ruin));

  Agents& agents = world.agents();
  std::vector<AgentId> ids;
  for (int i = 0; i < 7; ++i) {
    const auto row = static_cast<float>(i);
    ids.push_back(*agents.Add({.position = {10, 40 + 4 * row}, .radius = 0.8f, .speed = 5 + row}));
  }
  const AgentId tank = *agents.Add({.position = {20, 90},
                                    .radius = 1.5f,
                                    .heading = {0, -1},
                                    .acceleration = 2,
                                    .turn_rate = 1.25f,
                                    .profile = 7,
                                    .priority = 9,
                                    .team = 3,
                                    .user = 0x0123456789abcdef,
                                    .sight_range = 11});
  AddAgentsOfEveryPhase(world);
  EXPECT_OK(agents.Remove(ids[5]));
  EXPECT_OK(agents.Update(ids[6], {.position = {4, 24}, .external = true}));
  EXPECT_OK(agents.Move({ids[0], ids[1]}, Goal::At({90, 70}), {.keep_shape = true}));
  EXPECT_OK(agents.Move({ids[0]}, Goal::At({20, 30}), {.queue = true}));
  EXPECT_OK(agents.Move({ids[2]}, Goal::RimOf(keep), {.range = 3}));
  EXPECT_OK(agents.Follow({ids[3]}, tank));
  EXPECT_OK(agents.Hold({ids[4]}));
  EXPECT_OK(agents.Move({tank}, Goal::AnyOf({Goal::Within({110, 30}, Rectangle{4, 4}),
                                             Goal::AwayFrom({20, 90}, 60).WithStartCost(5)})));
  RunTicks(world, 11);
  EXPECT_OK(ground.SetSeeThroughRect({32, 33, 3, 2}, true));
  const ViewerId scan = *world.vision().AddViewer({{60, 84}, 9});
  EXPECT_OK(world.vision().AddViewer({{120, 90}, 15, 3, 7, true, 8}));
  EXPECT_OK(world.vision().SetExplored(3, {0, 0, 32, 32}, true));
  AddCollidersAndLayers(world, keep, ids[6]);
  EXPECT_OK(world.vision().RemoveViewer(scan));
  return world;
}

// A call that concerns one agent. They stay on the grid, so none can fail.
inline void CommandOneAgent(Agents& agents, AgentId id, AgentId other, Vec2 place, Random& random) {
  AgentOptions options = agents.Get(id)->options;
  const int call = random.Int(0, 6);
  if (call == 0) {
    EXPECT_OK(agents.SetActive(id, !options.active));
  } else if (call == 1) {
    EXPECT_OK(agents.Face({id}, place));
  } else if (call == 2) {
    EXPECT_OK(agents.Hold({id}));
  } else if (call == 3) {
    EXPECT_OK(options.external ? agents.SetPositions({id}, {place}) : agents.Teleport(id, place));
  } else if (call == 4 && id != other) {
    EXPECT_OK(agents.Follow({id}, other, {.range = random.Real(0, 30)}));
  } else if (call == 5) {
    EXPECT_OK(agents.Move({id, other}, Goal::At(place), {.keep_shape = true}));
  } else {
    for (auto* option : {&options.mass, &options.acceleration, &options.turn_rate}) {
      *option = random.Pick<std::optional<float>>({std::nullopt, 0.5f, 20});
    }
    options.speed = random.Pick({3.0f, 60.0f});
    options.sight_range = options.speed / 3;
    EXPECT_OK(agents.Update(id, options));
  }
}

// One call of a game, chosen from `random` and the world's present state alone.
inline void PlayOneMove(NavigationManager& world, Random& random) {
  const GridGeometry& grid = world.grid();
  const Cell cell = random.CellIn(grid.columns, grid.rows);
  const Vec2 place = grid.CenterOf(cell);
  const CellRect rect = {cell.x, cell.y, random.Int(1, std::min(40, grid.columns - cell.x)),
                         random.Int(1, std::min(4, grid.rows - cell.y))};
  GridProfile& profile = world.GetProfile(random.Pick({0, 0, 7}));
  const std::vector<ObstacleId> obstacles = world.ListObstacles();
  const std::vector<AgentId> agents = AllAgents(world);
  const int move = random.Int(0, 22);
  if (move == 0) {
    EXPECT_OK(profile.BlockRect(rect));
  } else if (move == 1) {
    EXPECT_OK(profile.UnblockRect(rect));
  } else if (move == 2) {
    EXPECT_OK(profile.SetCostRect(rect, random.Pick({0.5f, 1.0f, 3.0f})));
  } else if (move == 3) {
    const auto cost = random.Pick<std::optional<float>>({std::nullopt, 2});
    EXPECT_OK(world.AddObstacle({place, Circle{random.Real(1, 6)}, cost}));
  } else if (move == 4 && !obstacles.empty()) {
    EXPECT_OK(world.RemoveObstacle(random.Pick(obstacles)));
  } else if (move == 5) {
    EXPECT_OK(world.agents().Add({.position = place, .radius = random.Real(0.3f, 1.5f)}));
  } else if (move == 6 && !agents.empty()) {
    EXPECT_OK(world.agents().Remove(random.Pick(agents)));
  } else if (move == 7) {
    EXPECT_OK(world.agents().Move(agents, Goal::At(place), {.queue = random.Percent(30)}));
  } else if (move == 8 && agents.size() > 1) {
    EXPECT_OK(world.agents().Follow({agents.front()}, agents.back()));
  } else if (move == 9) {
    EXPECT_OK(internal::ProfileLayers(profile).Apply(
        {FillRect{rect, random.Pick({kWallPaint, kBlankPaint})}}, 3));
  } else if (move == 10) {
    EXPECT_OK(world.SetProfileView(
        7, random.Pick<std::optional<ProfileView>>({std::nullopt, ProfileView{0, kPlayerGroup}})));
  } else if (move == 11) {
    const SensorId id = *world.sensors().Add({place, Ellipse{random.Real(1, 60), 20}});
    EXPECT_OK(
        world.sensors().SetCells(id, rect, std::vector<uint8_t>(rect.columns * rect.rows, 1)));
  } else if (const std::vector<SensorId> sensors = world.sensors().List();
             move == 12 && !sensors.empty()) {
    EXPECT_OK(world.sensors().Remove(random.Pick(sensors)));
  } else if (move == 13) {
    internal::AttachmentsOf(world).Set(random.Pick<std::string>({"score", "round"}),
                                       std::to_string(cell.x));
  } else if (move >= 19 && !agents.empty()) {
    const AgentId id = random.Pick(agents);
    CommandOneAgent(world.agents(), id, random.Pick(agents), place, random);
  } else {
    RunTicks(world, random.Int(1, 10));
  }
}

// The hash after each of `count` moves.
inline std::vector<uint64_t> Play(NavigationManager& world, Random random, int count) {
  std::vector<uint64_t> hashes;
  for (int i = 0; i < count; ++i) {
    PlayOneMove(world, random);
    hashes.push_back(world.StateHash());
  }
  return hashes;
}

inline Random Branch(Random& random) { return Random(random.Int(0, 1 << 30)); }

}  // namespace flownav::test
