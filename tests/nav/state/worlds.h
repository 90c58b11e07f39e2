// Worlds for the tests of hashes, saves and snapshots, and a way to compare two without the hash.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/str_format.h"
#include "flownav/flownav.h"
#include "tests/support/expect.h"
#include "tests/support/random.h"

namespace flownav::test {

inline constexpr float kTickSeconds = 0.05f;

inline NavigationManager OpenWorld(float width, float height) {
  return NavigationManager::Create({.width = width, .height = height}).value();
}

inline void RunTicks(NavigationManager& world, int ticks) {
  for (int i = 0; i < ticks; ++i) ASSERT_OK(world.Step(kTickSeconds));
}

inline std::vector<AgentId> AllAgents(NavigationManager& world) {
  AgentArrays arrays;
  EXPECT_OK(world.agents().ReadAll(arrays));
  return arrays.ids;
}

// A small world in mid-march with something of everything: 70x40 cells, so that chunks are cut
// short both ways; each form of chunk, shape, goal and order; and slots that were freed.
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
                                    .user = 0x0123456789abcdef});
  EXPECT_OK(agents.Remove(ids[5]));
  EXPECT_OK(agents.Update(ids[6], {.position = {4, 24}, .external = true}));
  EXPECT_OK(agents.Move({ids[0], ids[1]}, Goal::At({90, 70}), {.keep_shape = true}));
  EXPECT_OK(agents.Move({ids[0]}, Goal::At({20, 30}), {.queue = true}));
  EXPECT_OK(agents.Move({ids[2]}, Goal::RimOf(keep), {.range = 3}));
  EXPECT_OK(agents.Follow({ids[3]}, tank));
  EXPECT_OK(agents.Hold({ids[4]}));
  EXPECT_OK(agents.Move({tank}, Goal::AnyOf({Goal::Within({110, 30}, Rectangle{4, 4}),
                                             Goal::AwayFrom({20, 90}, 60).WithStartCost(5)})));
  RunTicks(world, 12);
  return world;
}

// All that the public API shows of a world, as text. Floats have the digits to tell any two apart.
inline std::string Describe(NavigationManager& world) {
  const GridGeometry& grid = world.grid();
  const auto point = [](Vec2 p) { return absl::StrFormat("(%.9g, %.9g)", p.x, p.y); };
  std::string text = absl::StrFormat("grid %dx%d of %.9g from %s\ntick %d\n", grid.columns,
                                     grid.rows, grid.cell_size, point(grid.origin), world.tick());
  for (const int profile : {0, 7, 255}) {
    const GridProfile& ground = world.GetProfile(profile);
    const auto read = [&](int x, int y) {
      return std::pair(ground.IsBlocked({x, y}), ground.GetCost({x, y}));
    };
    for (int y = 0; y < grid.rows; ++y) {
      std::string row;
      for (int x = 0, first = 0; x < grid.columns; ++x) {
        if (x + 1 < grid.columns && read(x + 1, y) == read(x, y)) continue;
        if (const auto [blocked, cost] = read(x, y); blocked || cost != 1) {
          absl::StrAppendFormat(&row, " %d-%d:%s%.9g", first, x, blocked ? "blocked," : "", cost);
        }
        first = x + 1;
      }
      if (!row.empty()) absl::StrAppendFormat(&text, "profile %d row %d%s\n", profile, y, row);
    }
  }
  for (const ObstacleId id : world.ListObstacles()) {
    const Obstacle obstacle = *world.GetObstacle(id);
    const auto* box = std::get_if<Rectangle>(&obstacle.shape);
    absl::StrAppendFormat(
        &text, "obstacle %d at %s %s cost %.9g scene '%s' user %d profiles", id.value,
        point(obstacle.position),
        box != nullptr ? "rectangle " + point({box->width, box->height})
                       : absl::StrFormat("circle %.9g", std::get<Circle>(obstacle.shape).radius),
        obstacle.terrain_cost.value_or(0), obstacle.scene, obstacle.user);
    for (const int profile : obstacle.profiles) absl::StrAppendFormat(&text, " %d", profile);
    text += '\n';
  }
  for (const AgentId id : AllAgents(world)) {
    const AgentInfo info = *world.agents().Get(id);
    const AgentOptions& a = info.options;
    absl::StrAppendFormat(&text, "agent %d at %s velocity %s heading %s state %d\n", id.value,
                          point(a.position), point(info.velocity), point(a.heading),
                          static_cast<int>(info.state));
    absl::StrAppendFormat(&text, "  radius %.9g speed %.9g acceleration %.9g turn %.9g user %d\n",
                          a.radius, a.speed, a.acceleration.value_or(0), a.turn_rate.value_or(0),
                          a.user);
    absl::StrAppendFormat(&text,
                          "  profile %d priority %d team %d external %d holding %d queued %d\n",
                          a.profile, a.priority, a.team, a.external, info.holding, info.queued);
  }
  return text;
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
  const int move = random.Int(0, 11);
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
