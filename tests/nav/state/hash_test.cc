#include <functional>
#include <map>

#include "nav/world_link.h"
#include "profiles/grid/layers.h"
#include "tests/nav/state/worlds.h"

namespace flownav::test {
namespace {

// Each world that it is shown must have a hash of its own.
class DistinctHashes {
 public:
  void Add(NavigationManager& world, const std::string& name) {
    const auto [entry, is_new] = names_.emplace(world.StateHash(), name);
    EXPECT_TRUE(is_new) << name << " has the hash of " << entry->second;
  }

 private:
  std::map<uint64_t, std::string> names_;
};

TEST(HashTest, EveryNumberOfTheGridCounts) {
  DistinctHashes hashes;
  int index = 0;
  for (const WorldOptions& options : std::vector<WorldOptions>{
           {8, 8}, {9, 8}, {8, 9}, {16, 16, 2}, {8, 8, 1, {1, 0}}, {8, 8, 1, {0, 1}}}) {
    NavigationManager world = *NavigationManager::Create(options);
    hashes.Add(world, std::to_string(index++));
  }
}

TEST(HashTest, EveryCellOfEveryProfileCounts) {
  NavigationManager world = OpenWorld(37, 34);
  DistinctHashes hashes;
  for (int cell_index = 0; cell_index < 37 * 34; ++cell_index) {
    const Cell cell = {cell_index % 37, cell_index / 37};
    for (const int profile : {0, 255}) {
      const std::string name = absl::StrFormat("cell %d of profile %d", cell_index, profile);
      GridProfile& ground = world.GetProfile(profile);
      ASSERT_OK(ground.MarkBlocked(cell));
      hashes.Add(world, name + ", blocked");
      ASSERT_OK(ground.SetCost(cell, 2));
      hashes.Add(world, name + ", blocked and dear");
      ASSERT_OK(ground.SetCostRect(world.grid().bounds(), 3));
      ASSERT_OK(ground.Unblock(cell));
      ASSERT_OK(ground.SetCost(cell, 2));
      hashes.Add(world, name + ", among other costs");
      ground.ResetMaps();
    }
  }
}

TEST(HashTest, AManualBlockUnderABuildingCounts) {
  NavigationManager world = OpenWorld(8, 8);
  ASSERT_OK(world.AddObstacle({{4, 4}, Rectangle{4, 4}}));
  const uint64_t before = world.StateHash();
  ASSERT_OK(world.GetProfile(0).MarkBlocked({4, 4}));
  EXPECT_NE(world.StateHash(), before);
}

TEST(HashTest, EveryMemberOfAnObstacleCounts) {
  NavigationManager world = OpenWorld(8, 8);
  const Obstacle plain = {{4, 4}, Rectangle{1, 1}};
  const ObstacleId id = *world.AddObstacle(plain);
  DistinctHashes hashes;
  int index = 0;
  for (const auto change : std::vector<void (*)(Obstacle&)>{
           [](Obstacle&) {},
           [](Obstacle& o) { o.position.x += 0.01f; },
           [](Obstacle& o) { o.position.y += 0.01f; },
           [](Obstacle& o) {
             o.shape = Rectangle{1.01f, 1};
           },
           [](Obstacle& o) {
             o.shape = Rectangle{1, 1.01f};
           },
           [](Obstacle& o) { o.shape = Circle{1}; },
           [](Obstacle& o) { o.shape = Circle{0.99f}; },
           [](Obstacle& o) { o.terrain_cost = 1; },
           [](Obstacle& o) { o.terrain_cost = 2; },
           [](Obstacle& o) { o.scene = "a"; },
           [](Obstacle& o) { o.scene = "b"; },
           [](Obstacle& o) { o.profiles = {'a'}; },
           [](Obstacle& o) {
             o.profiles = {'a', 1};
           },
           [](Obstacle& o) { o.user = uint64_t{1} << 63; },
           [](Obstacle& o) { o.rotation = 1; },
           [](Obstacle& o) { o.offset.x = 1; },
           [](Obstacle& o) { o.blocks_sight = false; },
           [](Obstacle& o) { o.blocks_bullets = false; },
           [](Obstacle& o) { o.breach_cost = 0; },
           [](Obstacle& o) { o.breach_cost = 1; },
           [](Obstacle& o) { o.deck = true; },
           [](Obstacle& o) { o.active = false; },
           [](Obstacle& o) { o.groups.membership = 2; },
           [](Obstacle& o) { o.groups.filter = 2; },
           [](Obstacle& o) { o.name = "a"; },
           [](Obstacle& o) { o.class_name = "a"; },
           [](Obstacle& o) { o.properties["a"] = "b"; },
           [](Obstacle& o) { o.properties["ab"] = ""; },
       }) {
    Obstacle obstacle = plain;
    change(obstacle);
    ASSERT_OK(world.UpdateObstacle(id, obstacle));
    hashes.Add(world, std::to_string(index++));
  }
}

TEST(HashTest, EveryKindAndNumberOfAShapeCounts) {
  NavigationManager world = OpenWorld(8, 8);
  const ObstacleId id = *world.AddObstacle({});
  const std::vector<Vec2> points = {{0, 0}, {1, 0}, {0, 1}};
  DistinctHashes hashes;
  for (const Shape& shape :
       std::vector<Shape>{Rectangle{1, 2}, Capsule{1, 2}, Capsule{1, 3}, Ellipse{1, 2},
                          Ellipse{2, 2}, Polygon{points}, Polygon{{{0, 0}, {1, 0}, {0, 2}}},
                          Polyline{points}, Polyline{points, true}, PointShape{}, Compound{},
                          Compound{{{Circle{1}}}}, Compound{{{Circle{2}}}},
                          Compound{{{Circle{1}, {0, 1}}}}, Compound{{{Circle{1}, {}, 1}}}}) {
    ASSERT_OK(world.UpdateObstacle(id, {.shape = shape}));
    hashes.Add(world, ShapeText(shape));
  }
}

TEST(HashTest, LayersViewsSensorsAndAttachmentsCount) {
  NavigationManager world = OpenWorld(8, 8);
  const AgentId agent = *world.agents().Add({.position = {4, 4}});
  DistinctHashes hashes;
  int index = 0;
  const auto after = [&](const absl::Status& status) {
    EXPECT_OK(status);
    hashes.Add(world, std::to_string(index++));
  };
  after(
      internal::ProfileLayers(world.GetProfile(0)).Apply({FillRect{{0, 0, 1, 1}, kWallPaint}}, 1));
  internal::ProfileLayers(world.GetProfile(0)).Release(1);
  after(
      internal::ProfileLayers(world.GetProfile(0)).Apply({FillRect{{0, 0, 1, 1}, kWallPaint}}, 2));
  after(world.SetProfileView(1, ProfileView{}));
  after(world.SetProfileView(1, ProfileView{.without = 1}));
  after(world.SetProfileView(1, ProfileView{.base = 2}));
  for (const auto& [key, bytes] :
       {std::pair("a", ""), std::pair("a", "1"), std::pair("a", "123456789"), std::pair("b", "")}) {
    internal::AttachmentsOf(world).Set(key, bytes);
    after({});
  }

  const SensorId id = *world.sensors().Add({});
  for (const Sensor& sensor : std::vector<Sensor>{{},
                                                  {.position = {1, 0}},
                                                  {.rotation = 1},
                                                  {.offset = {1, 0}},
                                                  {.groups = {2}},
                                                  {.scene = "a"},
                                                  {.name = "a"},
                                                  {.user = 1},
                                                  {.shape = Circle{9}}}) {
    after(world.sensors().Update(id, sensor));
  }
  after(world.sensors().SetCells(id, {0, 0, 2, 1}, {0, 1}));
  after(world.sensors().SetCells(id, {0, 0, 2, 1}, {1, 0}));

  // Two worlds that differ only in who was in a sensor, and then only in the event to come.
  NavigationManager other = *NavigationManager::Load(world.Save());
  const Sensor wide = *other.sensors().Get(id);
  ASSERT_OK(other.sensors().Update(id, {}));
  for (NavigationManager* each : {&world, &other}) RunTicks(*each, 1);
  ASSERT_OK(other.sensors().Update(id, wide));
  EXPECT_NE(world.StateHash(), other.StateHash());
  for (NavigationManager* each : {&world, &other}) ASSERT_OK(each->agents().Remove(agent));
  EXPECT_NE(world.StateHash(), other.StateHash());
  for (NavigationManager* each : {&world, &other}) RunTicks(*each, 1);
  EXPECT_EQ(world.StateHash(), other.StateHash());
}

TEST(HashTest, TheIdsToComeCount) {
  DistinctHashes hashes;
  // Each list removes three obstacles in an order, and then adds and removes some more.
  for (const auto& [order, again] : std::vector<std::pair<std::string, int>>{
           {"", 0}, {"012", 0}, {"102", 0}, {"021", 0}, {"012", 1}, {"012", 2}}) {
    NavigationManager world = OpenWorld(8, 8);
    for (size_t i = 0; i < order.size(); ++i) ASSERT_OK(world.AddObstacle({}));
    const std::vector<ObstacleId> ids = world.ListObstacles();
    for (const char index : order) ASSERT_OK(world.RemoveObstacle(ids[index - '0']));
    for (int i = 0; i < again; ++i) ASSERT_OK(world.RemoveObstacle(*world.AddObstacle({})));
    hashes.Add(world, order + " then " + std::to_string(again));
  }
}

TEST(HashTest, EveryOptionAndOrderOfAnAgentCounts) {
  using Call = std::function<absl::Status(NavigationManager&, AgentId, AgentId)>;
  const auto with = [](void (*change)(AgentOptions&)) -> Call {
    return [change](NavigationManager& world, AgentId id, AgentId) {
      AgentOptions options = world.agents().Get(id)->options;
      change(options);
      return world.agents().Update(id, options);
    };
  };
  const auto move = [](const Goal& goal, const OrderOptions& how = {}) -> Call {
    return [=](NavigationManager& world, AgentId id, AgentId) {
      return world.agents().Move({id}, goal, how);
    };
  };
  DistinctHashes hashes;
  int index = 0;
  for (const Call& call : std::vector<Call>{
           with([](AgentOptions&) {}),
           with([](AgentOptions&a) { a.position.x = 3; }),
           with([](AgentOptions&a) { a.position.y = 3; }),
           with([](AgentOptions&a) { a.radius = 1; }),
           with([](AgentOptions&a) { a.speed = 1; }),
           with([](AgentOptions&a) {
             a.heading = {-1, 0};
           }),
           with([](AgentOptions&a) { a.acceleration = 1; }),
           with([](AgentOptions&a) { a.turn_rate = 1; }),
           with([](AgentOptions&a) { a.profile = 1; }),
           with([](AgentOptions&a) { a.priority = 1; }),
           with([](AgentOptions&a) { a.team = 1; }),
           with([](AgentOptions&a) { a.external = true; }),
           with([](AgentOptions&a) { a.user = 1; }),
           with([](AgentOptions&a) { a.groups.membership = 2; }),
           with([](AgentOptions&a) { a.groups.filter = 2; }),
           with([](AgentOptions&a) { a.push_groups.membership = 2; }),
           with([](AgentOptions&a) { a.push_groups.filter = 2; }),
           with([](AgentOptions&a) { a.mass = 1; }),
           with([](AgentOptions&a) { a.active = false; }),
           with([](AgentOptions&a) { a.sight_range = 1; }),
           move(Goal::At({5, 5})),
           move(Goal::At({5, 6})),
           move(Goal::At({5, 5}), {.range = 0}),
           move(Goal::At({5, 5}), {.range = 1}),
           move(Goal::At({5, 5}), {.range = 1, .needs_line = LinePurpose::kSight}),
           move(Goal::At({5, 5}), {.range = 1, .needs_line = LinePurpose::kBullets}),
           move(Goal::At({5, 5}), {.breach = true}),
           move(Goal::At({5, 5}), {.loop = true}),
           move(Goal::At({5, 5}), {.keep_shape = true}),
           move(Goal::At({5, 5}), {.match_speed = true}),
           move(Goal::At({5, 5}), {.formation = Formation{}}),
           move(Goal::At({5, 5}), {.formation = Formation{.shape = FormationShape::kLine}}),
           move(Goal::At({5, 5}), {.formation = Formation{.spacing = 2}}),
           move(Goal::At({5, 5}), {.formation = Formation{.facing = Vec2{0, 1}}}),
           move(Goal::At({5, 5}).WithStartCost(1)),
           move(Goal::Within({5, 5}, Circle{1})),
           move(Goal::AwayFrom({5, 5}, 1)),
           [](auto&world, AgentId id, AgentId other) { return world.agents().Follow({id}, other); },
           [](auto&world, AgentId id, AgentId) { return world.agents().Hold({id}); },
           [](auto&world, AgentId id, AgentId) {
             return world.agents().Face({id}, {1, 1});
           },
           [](auto&world, AgentId id, AgentId) {
             return world.agents().Face({id}, {1, 2});
           },
           [](auto&world, AgentId id, AgentId) { return world.agents().Remove(id); },
           [](auto&world, AgentId, AgentId) { return world.Step(kTickSeconds); },
       }) {
    NavigationManager world = OpenWorld(8, 8);
    const AgentId id = *world.agents().Add({.position = {2, 2}});
    ASSERT_OK(call(world, id, *world.agents().Add({.position = {6, 2}})));
    hashes.Add(world, std::to_string(index++));
  }
}

TEST(HashTest, WhatWasAskedOrPutBackDoesNotCount) {
  NavigationManager world = WorldWithEverything();
  const uint64_t hash = world.StateHash();
  const std::string save = world.Save();

  world.GetProfile(3);
  internal::AttachmentsOf(world).Set("draft", "1");
  internal::AttachmentsOf(world).Erase("draft");
  internal::ProfileLayers(world.GetProfile(0))
      .Release(*internal::ProfileLayers(world.GetProfile(0)).Claim(8));
  ASSERT_OK(world.SetProfileView(5, ProfileView{}));
  ASSERT_OK(world.SetProfileView(5, std::nullopt));
  ASSERT_OK(world.sensors().SetCells({2}, {0, 0, 1, 1}, {1}));
  ASSERT_OK(world.sensors().SetCells({2}, {0, 0, 1, 1}, {}));
  ASSERT_OK(world.GetProfile(4).BlockRect({0, 0, 70, 40}));
  ASSERT_OK(world.GetProfile(0).SetCostRect({10, 10, 40, 5}, 7));
  ASSERT_NE(world.StateHash(), hash);
  ASSERT_OK(world.GetProfile(4).UnblockRect({0, 0, 70, 40}));
  ASSERT_OK(world.GetProfile(0).SetCostRect({10, 10, 40, 5}, 1));
  const ObstacleId id = world.ListObstacles().front();
  const Obstacle obstacle = *world.GetObstacle(id);
  ASSERT_OK(world.UpdateObstacle(id, {{30, 30}, Circle{9}}));
  ASSERT_OK(world.UpdateObstacle(id, obstacle));
  world.GetField({.goal = Goal::At({0, 30}), .profile = 9, .radius = 2})->SolveAll();
  ASSERT_OK(world.queries().PreviewObstacle(obstacle, {Goal::At({0, 30})}, {Vec2{60, 60}}));
  world.fields().EvictAll();

  EXPECT_EQ(world.StateHash(), hash);
  EXPECT_EQ(world.Save(), save);
}

TEST(HashTest, ItIsTheSameHoweverOftenItWasTaken) {
  ForEachSeed(10, [](Random& random) {
    NavigationManager watched = WorldWithEverything();
    NavigationManager unwatched = WorldWithEverything();
    const uint64_t last = Play(watched, random, 60).back();
    for (int i = 0; i < 60; ++i) PlayOneMove(unwatched, random);
    EXPECT_EQ(unwatched.StateHash(), last);
  });
}

}  // namespace
}  // namespace flownav::test
