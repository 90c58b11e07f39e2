// Reading agents in bulk and by area, and agents that the game moves.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

AgentArrays ReadArrays(Scene& scene, float blend = 1) {
  AgentArrays arrays;
  EXPECT_OK(scene.agents().ReadAll(arrays, blend));
  return arrays;
}

TEST(ReadAll, AgreesWithGetAndShrinksAfterRemovals) {
  Scene scene(32, 32);
  Ids ids;
  for (int i = 0; i < 20; ++i) {
    ids.push_back(scene.Add({.position = {4, 2.f + i}, .user = 100u + i}));
    if (i % 2 == 0) scene.Move({ids.back()}, {28, 16});
  }
  scene.Run(1);
  AgentArrays arrays = ReadArrays(scene);
  for (const int i : {19, 6, 0}) {
    ASSERT_OK(scene.agents().Remove(ids[i]));
    ids.erase(ids.begin() + i);
  }
  ASSERT_OK(scene.agents().ReadAll(arrays));
  ASSERT_THAT(arrays.ids, testing::UnorderedElementsAreArray(ids));
  for (const size_t size : {arrays.positions.size(), arrays.velocities.size(),
                            arrays.headings.size(), arrays.states.size(), arrays.users.size()}) {
    ASSERT_EQ(size, ids.size());
  }
  for (size_t i = 0; i < ids.size(); ++i) {
    const AgentInfo info = scene.Info(arrays.ids[i]);
    EXPECT_EQ(arrays.positions[i], info.options.position);
    EXPECT_EQ(arrays.velocities[i], info.velocity);
    EXPECT_EQ(arrays.headings[i], info.options.heading);
    EXPECT_EQ(arrays.states[i], info.state);
    EXPECT_EQ(arrays.users[i], info.options.user);
  }
}

TEST(ReadAll, BlendsOverTheWholeOfTheLastTick) {
  Scene scene(32, 32);
  const Ids army = scene.Army({.position = {4, 4}}, 9, 3);
  scene.Move(army, {14, 10});
  // Through arrival and sleep, and with ticks that are split.
  for (int tick = 0; tick < 60; ++tick) {
    const std::vector<Vec2> before = ReadArrays(scene).positions;
    scene.Step(tick % 2 == 0 ? kTick : 0.5f);
    const std::vector<Vec2> after = ReadArrays(scene).positions;
    for (const float blend : {0.f, 0.25f}) {
      const std::vector<Vec2> drawn = ReadArrays(scene, blend).positions;
      for (size_t i = 0; i < army.size(); ++i) {
        ASSERT_LT(Norm(drawn[i] - before[i] - (after[i] - before[i]) * blend), 1e-5) << tick;
      }
    }
  }
  EXPECT_TRUE(scene.IsStill());
}

TEST(ReadAll, DoesNotSmearANewOrTeleportedAgent) {
  Scene scene(32, 32);
  const AgentId id = scene.Add({.position = {4, 4}});
  EXPECT_EQ(ReadArrays(scene, 0.5f).positions[0], (Vec2{4, 4}));
  scene.Move({id}, {28, 4});
  scene.Run(1);
  ASSERT_OK(scene.agents().Teleport(id, {20, 20}));
  EXPECT_EQ(ReadArrays(scene, 0.5f).positions[0], (Vec2{20, 20}));
}

// Discs whose edge is within rounding of the area may go either way.
void ExpectTouching(Scene& scene, const Ids& found, Vec2 low, Vec2 high, float reach) {
  Ids expected;
  for (const AgentId id : ReadArrays(scene).ids) {
    const AgentOptions agent = scene.Info(id).options;
    const Vec2 nearest = {std::clamp(agent.position.x, low.x, high.x),
                          std::clamp(agent.position.y, low.y, high.y)};
    const float gap = Norm(agent.position - nearest) - agent.radius - reach;
    const bool close = std::abs(gap) < scene.Length(1e-4f);
    if (close ? std::ranges::count(found, id) > 0 : gap < 0) expected.push_back(id);
  }
  EXPECT_TRUE(found == expected) << found.size() << " for " << expected.size() << " from " << low
                                 << " to " << high << " and " << reach << " round";
}

TEST(AreaQueries, EqualBruteForceBetweenAnyCalls) {
  ForEachSeed(4, [](Random& random) {
    Scene scene(100, 70, {.cell_size = random.Pick({1.f, 32.f, 0.3f}), .origin = {-9, 4}});
    const auto spot = [&] { return Vec2{random.Real(0.1f, 99), random.Real(0.1f, 69)}; };
    Ids ids;
    size_t total = 0;
    for (int round = 0; round < 60; ++round) {
      for (int i = 0; i < 4; ++i) {
        ids.push_back(scene.Add({spot(), random.Percent(3) ? 9 : random.Real(0.1f, 1)}));
      }
      const AgentId mover = random.Pick(ids);
      scene.Move({mover}, spot());
      if (random.Percent(50)) scene.Step();
      const Vec2 landing = scene.Point(spot());
      ASSERT_OK(scene.agents().Teleport(random.Pick(ids), landing));
      const auto victim = ids.begin() + random.Int(0, std::ssize(ids) - 1);
      ASSERT_OK(scene.agents().Remove(*victim));
      ids.erase(victim);

      const Vec2 a = random.Percent(30) ? landing : scene.Point(spot() * 1.4f - Vec2{20, 14});
      const Vec2 b = random.Percent(20) ? a : scene.Point(spot());
      const float radius = scene.Length(random.Pick({0.f, 1.f, 7.f, 30.f}));
      const Ids in_circle = scene.agents().InCircle(a, radius).value();
      ExpectTouching(scene, in_circle, a, a, radius);
      ExpectTouching(scene, scene.agents().InBox({a, b}).value(),
                     {std::min(a.x, b.x), std::min(a.y, b.y)},
                     {std::max(a.x, b.x), std::max(a.y, b.y)}, 0);
      total += in_circle.size();
    }
    EXPECT_GT(total, 50);
  });
}

TEST(AreaQueries, CountAMereTouchAndTakeHugeAreas) {
  Scene scene(32, 32);
  Agents& agents = scene.agents();
  const Ids one = {scene.Add({.position = {8, 8}, .radius = 0.5f})};
  EXPECT_EQ(agents.InCircle({10.5f, 8}, 2).value(), one);
  EXPECT_EQ(agents.InBox({{8.5f, 0}, {20, 20}}).value(), one);
  EXPECT_EQ(agents.InBox({{8.4f, 8.4f}, {20, 20}}).value(), Ids{});
  EXPECT_EQ(agents.InCircle({0, 0}, kHuge).value(), one);
  EXPECT_EQ(agents.InCircle({kHuge, kHuge}, 1e30f).value(), Ids{});
  EXPECT_EQ(agents.InBox({{kHuge, -kHuge}, {-kHuge, kHuge}}).value(), one);
}

TEST(External, WantsAVelocityButStaysWhereTheGamePutsIt) {
  Scene scene(32, 16);
  const AgentId id = scene.Add({.position = {4, 8}, .external = true});
  scene.Move({id}, {28, 8});
  scene.Run(0.5f);
  EXPECT_EQ(scene.Position(id), (Vec2{4, 8}));
  EXPECT_LT(Norm(scene.Velocity(id) - Vec2{3, 0}), 0.01);
  ASSERT_OK(scene.agents().SetPositions({id}, {{28, 2}}));
  scene.Step();
  EXPECT_LT(Norm(scene.Velocity(id) - Vec2{0, 3}), 0.01);
}

TEST(External, AGameThatAppliesTheVelocitiesGetsItsArmyRoundAWall) {
  ForEachVariant([](const Variant& variant) {
    for (const int rows : {1, 4}) {
      Scene scene(40, 30, variant);
      scene.Block({20, 0, 1, 20});
      const Ids army = scene.Army({.position = {6, 6}, .external = true}, rows * rows, rows);
      scene.Move(army, {32, 6});
      float deepest = 0;
      const float time = scene.Until(90, [&] {
        AgentArrays all = ReadArrays(scene);
        for (size_t i = 0; i < army.size(); ++i) {
          all.positions[i] = all.positions[i] + all.velocities[i] * kTick;
          deepest = std::max(deepest, DepthInWall(scene.world(), scene.Info(army[i]).options));
        }
        EXPECT_OK(scene.agents().SetPositions(all.ids, all.positions));
        return scene.All(army, AgentState::kArrived) && scene.IsStill();
      });
      EXPECT_WITHIN("at rest s", time, 30);
      EXPECT_WITHIN("in a wall %", 100 * deepest, 10);
      EXPECT_WITHIN("overlap at rest %", scene.WorstOverlap(), 10);
      EXPECT_LT(scene.Farthest(army, {32, 6}), rows);
      EXPECT_TRUE(scene.EachHad(army, AgentEventType::kArrived, 1));
    }
  });
}

TEST(External, OthersWalkRoundItAndFollowIt) {
  Scene scene(40, 24);
  const AgentId hero = scene.Add({.position = {16, 8}, .radius = 1, .external = true});
  const AgentId id = scene.Add({.position = {4, 8}});
  scene.Move({id}, {28, 8});
  float overlap = 0;
  const float time = scene.Until(30, [&] {
    overlap = std::max(overlap, scene.WorstOverlap());
    return scene.State(id) == AgentState::kArrived;
  });
  EXPECT_WITHIN("x free time", time / 8, 1.3);
  EXPECT_WITHIN("overlap %", overlap, 25);
  scene.Follow({id}, hero);
  scene.Run(8);
  ASSERT_OK(scene.agents().SetPositions({hero}, {{30, 20}}));
  scene.Run(8);
  EXPECT_LT(Norm(scene.Position(id) - Vec2{30, 20}), 2.5);
}

}  // namespace
}  // namespace flownav::test
