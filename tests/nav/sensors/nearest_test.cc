// Agents::Nearest, beside a model that tries every pair through the public API.
#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "flownav/navigation_manager.h"
#include "tests/support/expect.h"
#include "tests/support/random.h"

namespace flownav::test {
namespace {

using testing::ElementsAre;
using AgentIds = std::vector<AgentId>;

NavigationManager OpenField() {
  return NavigationManager::Create({.width = 64, .height = 64}).value();
}

AgentIds NearestOfAllPairs(NavigationManager& world, const AgentIds& ids, float radius,
                           const NearestOptions& options) {
  AgentArrays all;
  EXPECT_OK(world.agents().ReadAll(all));
  std::vector<std::pair<AgentId, AgentOptions>> others;
  for (const AgentId id : all.ids) others.emplace_back(id, world.agents().Get(id)->options);

  AgentIds found;
  for (const AgentId id : ids) {
    const AgentOptions self = world.agents().Get(id)->options;
    std::vector<std::pair<double, uint64_t>> near;
    for (const auto& [other_id, other] : others) {
      const bool sought = options.teams ? std::ranges::count(*options.teams, other.team) > 0
                                        : other.team != self.team;
      if (other_id == id || !self.active || !other.active || !sought) continue;
      const double x = double{other.position.x} - self.position.x;
      const double y = double{other.position.y} - self.position.y;
      const double gap = std::sqrt(x * x + y * y) - other.radius - self.radius;
      if (gap > radius) continue;
      if (options.needs_line &&
          !*world.queries().IsLineClear({self.position, other.position, *options.needs_line}))
        continue;
      near.emplace_back(gap, other_id.value);
    }
    found.push_back({near.empty() ? 0 : std::ranges::min(near).second});
  }
  return found;
}

// Clumps of agents among obstacles. Many stand on a lattice, which makes ties, and some on one
// point. Slots are used again, so that ids are not in the order of their slots.
NavigationManager RandomBattle(Random& random, float unit) {
  const float side = random.Pick({24.f, 100.f, 2000.f});
  const Vec2 origin = Vec2{random.Pick({0.f, -50.f}), random.Pick({0.f, 3000.f})} * unit;
  WorldOptions options = {.width = side * unit, .height = side * unit, .cell_size = unit};
  options.origin = origin;
  NavigationManager world = NavigationManager::Create(options).value();
  const int teams = random.Pick({1, 2, 2, 3, 8, 256});
  AgentIds ids;
  for (int clump = random.Int(1, 6); clump > 0; --clump) {
    const Vec2 corner = {std::floor(random.Real(0, side - 20)),
                         std::floor(random.Real(0, side - 20))};
    const float spread = random.Pick({0.f, 4.f, 19.f, 19.f});
    const bool on_lattice = random.Percent(50);
    const auto place = [&] {
      const Vec2 offset = {random.Real(0, spread), random.Real(0, spread)};
      return origin +
             (corner + (on_lattice ? Vec2{std::floor(offset.x), std::floor(offset.y)} : offset)) *
                 unit;
    };
    for (int i = random.Int(0, 4); i > 0; --i) {
      Obstacle wall = {.position = place(), .shape = Rectangle{unit, unit * random.Real(1, 8)}};
      wall.blocks_sight = random.Percent(70);
      wall.blocks_bullets = random.Percent(70);
      EXPECT_OK(world.AddObstacle(wall));
    }
    for (int i = random.Int(1, 90); i > 0; --i) {
      AgentOptions agent = {.position = place()};
      agent.radius = unit * (random.Percent(85) ? 0.5f : random.Pick({0.125f, 1.5f, 6.f}));
      agent.team = static_cast<uint8_t>(256 - random.Int(0, teams - 1));
      agent.active = random.Percent(92);
      ids.push_back(world.agents().Add(agent).value());
      if (!random.Percent(10)) continue;
      std::swap(ids[random.Int(0, static_cast<int>(ids.size()) - 1)], ids.back());
      EXPECT_OK(world.agents().Remove(ids.back()));
      ids.pop_back();
    }
  }
  return world;
}

TEST(Nearest, AgreesWithTryingEveryPairAlsoAfterTicksAndALoad) {
  ForEachSeed(60, [](Random& random) {
    const float unit = random.Pick({1.f, 0.25f, 32.f});
    NavigationManager world = RandomBattle(random, unit);
    AgentArrays all;
    ASSERT_OK(world.agents().ReadAll(all));
    AgentIds found = {{7}};
    for (int round = 0; round < 5 && !all.ids.empty(); ++round) {
      // A few seekers take another way to their neighbours than many do.
      AgentIds ids = all.ids;
      if (random.Percent(60)) {
        ids.resize(random.Pick({0, 1, 3, 40}));
        for (AgentId& id : ids) id = random.Pick(all.ids);
      }
      const float radius = unit * random.Pick({0.f, 1.f, 2.f, 4.f, 9.f, 60.f, 1e30f});
      NearestOptions options;
      if (random.Percent(30)) {
        options.teams.emplace(random.Int(0, 3));
        for (uint8_t& team : *options.teams) team = static_cast<uint8_t>(256 - random.Int(0, 3));
      }
      if (random.Percent(40))
        options.needs_line = random.Pick({LinePurpose::kSight, LinePurpose::kBullets});

      const uint64_t hash = world.StateHash();
      ASSERT_OK(world.agents().Nearest(ids, radius, found, options));
      ASSERT_EQ(found, NearestOfAllPairs(world, ids, radius, options));
      ASSERT_EQ(world.StateHash(), hash);
      NavigationManager loaded = NavigationManager::Load(world.Save()).value();
      ASSERT_EQ(*loaded.agents().Nearest(ids, radius, options), found);
      if (round >= 2) {
        ASSERT_OK(world.Step(0.1f));
      }
    }
  });
}

TEST(Nearest, MeasuresEdgeToEdgeAsARangeDoes) {
  NavigationManager world = OpenField();
  Agents& agents = world.agents();
  const AgentId archer = *agents.Add({.position = {10, 10}, .radius = 0.5f});
  const AgentId scout = *agents.Add({.position = {10, 16}, .radius = 0.25f, .team = 1});
  const AgentId giant = *agents.Add({.position = {18, 10}, .radius = 3, .team = 1});
  EXPECT_THAT(*agents.Nearest({archer, scout, giant}, 4.5f), ElementsAre(giant, AgentId{}, archer));
  EXPECT_THAT(*agents.Nearest({archer}, 4.49f), ElementsAre(AgentId{}));
  EXPECT_THAT(*agents.Nearest({archer}, 20), ElementsAre(giant));

  ASSERT_OK(agents.Follow({archer}, giant, {.range = 4.5f}));
  ASSERT_OK(world.Step(0.05f));
  EXPECT_EQ(agents.Get(archer)->state, AgentState::kArrived);
  EXPECT_NEAR(agents.Get(archer)->options.position.x, 10, 0.02);  // It stops a hair inside.
}

TEST(Nearest, BadInputIsRefusedAndLeavesTheListAlone) {
  NavigationManager world = OpenField();
  Agents& agents = world.agents();
  const AgentId id = *agents.Add({.position = {10, 10}});
  AgentIds found = {{7}};
  EXPECT_TRUE(absl::IsNotFound(agents.Nearest({id, {99}}, 1, found)));
  for (const float radius : {-1.f, std::nanf(""), std::numeric_limits<float>::infinity()}) {
    EXPECT_TRUE(absl::IsInvalidArgument(agents.Nearest({id}, radius, found)));
  }
  EXPECT_TRUE(absl::IsInvalidArgument(
      agents.Nearest({id}, 1, found, {.needs_line = LinePurpose::kMovement})));
  EXPECT_THAT(found, ElementsAre(AgentId{7}));
}

}  // namespace
}  // namespace flownav::test
