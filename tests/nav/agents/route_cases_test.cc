// Agents against the ground: straight lines, terrain, corners, gaps, and walls that come and go.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

TEST(RouteCases, StraightLine) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(256, 256, variant);
    const Vec2 goal = {128.5f + 0.37f * variant.size, 128.5f - 0.21f * variant.size};
    const float far = 100 + 20 * variant.size;
    for (int i = 0; i < 36; ++i) {
      const int degrees = 10 * i + 4 * variant.size;
      Vec2 last = goal + Bearing(degrees * kPi / 180) * far;
      const AgentId id = scene.Add({.position = last});
      scene.Move({id}, goal);
      double walked = 0;
      scene.Until(60, [&] {
        walked += Norm(scene.Position(id) - last);
        last = scene.Position(id);
        return scene.State(id) == AgentState::kArrived;
      });
      EXPECT_WITHIN("longer %", 100 * (walked / far - 1), 0.5) << degrees << " degrees";
      EXPECT_WITHIN("miss", Norm(last - goal), 0.01) << degrees << " degrees";
      ASSERT_OK(scene.agents().Remove(id));
    }
  });
}

TEST(RouteCases, MudAndRoad) {
  ForEachVariant([](const Variant& variant) {
    const int length = 40 + 10 * variant.size;
    for (const float cost : {1.f, 3.f, 0.5f}) {
      Scene scene(length + 1, 2 + variant.size, variant);
      scene.SetCost({0, 0, length + 1, 2 + variant.size}, cost);
      const AgentId id = scene.Add({.position = {0.5f, 0.5f}});
      scene.Move({id}, {length + 0.5f, 0.5f});
      const float due = length * cost / 3;
      EXPECT_WITHIN("time off %", 100 * std::abs(scene.UntilArrived({id}, 100) / due - 1), 2)
          << "cost " << cost;
    }
  });
}

TEST(RouteCases, Corner) {
  ForEachVariant([](const Variant& variant) {
    const int arm = 24 + 3 * variant.size;
    Scene scene(arm, arm, variant);
    scene.Block({0, 2, arm - 2, arm - 2});
    const Ids army = scene.Army({.position = {0.5f, 0.5f}}, 30 + 6 * variant.size, 2);
    scene.Move(army, {arm - 1.f, arm - 1.5f});
    EXPECT_WITHIN("arrive s", scene.UntilArrived(army, 120), variant.Allow(40, 0.2f));
    EXPECT_GT(scene.Low(army).y, 2) << "some stopped before the corner";
    EXPECT_WITHIN("still s", scene.UntilStill(30), 10);
  });
}

TEST(RouteCases, FastUnit) {
  ForEachVariant([](const Variant& variant) {
    const int wall = 22 + 3 * variant.size;
    const float speed = 60 + 15 * variant.size;
    const Vec2 goal = {22.45f + variant.size, 5.6f};
    Scene scene(40, 30, variant);
    scene.Block({20, 0, 1, wall});
    const AgentId id = scene.Add({.position = {5.5f, 5.5f}, .speed = speed});
    scene.Move({id}, goal);
    FlowField field = scene.world().GetField({.goal = scene.At(goal)}).value();
    float last = kInfinity;
    float rise = 0;
    float reached = 0;
    const float time = scene.Until(10, [&] {
      const float cost = field.Sample(scene.Info(id).options.position).cost / scene.Length(1);
      rise = std::max(rise, cost - last);
      last = cost;
      reached = std::max(reached, scene.Position(id).y);
      return scene.State(id) == AgentState::kArrived;
    });
    EXPECT_WITHIN("arrive s", time, 2);
    EXPECT_GT(reached, wall - speed * kTick) << "it went through the wall";
    EXPECT_WITHIN("swing back", rise, 0);
    const Vec2 stop = scene.Position(id);
    EXPECT_WITHIN("miss", Norm(stop - goal), 0.01);
    scene.Run(1);
    EXPECT_EQ(scene.Position(id), stop);
  });
}

TEST(RouteCases, BuiltOver) {
  ForEachVariant([](const Variant& variant) {
    const int side = 3 + variant.size;
    for (int left = 15 - side; left <= 14; ++left) {
      Scene scene(32, 24, variant);
      const AgentId id = scene.Add({.position = {4.4f, 12.3f}});
      scene.Move({id}, {28.5f, 12.5f});
      ASSERT_LT(scene.Until(10, [&] { return scene.Position(id).x > 14.3f; }), kInfinity);
      scene.Build({left, 11, side, side});
      const auto depth = [&] { return DepthInWall(scene.world(), scene.Info(id).options); };
      ASSERT_EQ(depth(), 1);
      const Vec2 at = scene.Position(id);
      const float nearest =
          std::min({at.x - left, left + side - at.x, at.y - 11, 11 + side - at.y});
      EXPECT_WITHIN("out s", scene.Until(20, [&] { return depth() <= 0.1f; }), 1.5);
      EXPECT_WITHIN("past the nearest way out", Norm(scene.Position(id) - at) - nearest - 0.4f, 1);
      EXPECT_WITHIN("arrive s", scene.UntilArrived({id}, 60), 10);
      EXPECT_WITHIN("miss", Norm(scene.Position(id) - Vec2{28.5f, 12.5f}), 0.01);
    }
  });
}

TEST(RouteCases, CutOff) {
  ForEachVariant([](const Variant& variant) {
    const int count = 20 + 15 * variant.size;
    const Vec2 goal = {50.5f, 28.5f};
    Scene scene(60, 40, variant);
    scene.Block({30, 0, 1, 40});
    scene.Open({30, 6, 1, 3});
    const Ids army = scene.Army({.position = {3.5f, 14.5f}}, count, 5);
    scene.Move(army, goal);
    scene.Run(3);
    const ObstacleId gate = scene.Build({30, 6, 1, 3});
    const auto stopped = [&] { return scene.All(army, AgentState::kUnreachable); };
    EXPECT_WITHIN("stop s", scene.Until(90, stopped), 30);
    EXPECT_WITHIN("still s", scene.UntilStill(30), 10);
    // Against the wall, the blob is half a disc.
    EXPECT_WITHIN("from the gate", scene.Farthest(army, {29.5f, 8.5f}),
                  1.8 * 0.4 * std::sqrt(2 * count) + 1);
    EXPECT_TRUE(scene.EachHad(army, AgentEventType::kUnreachable, 1));
    EXPECT_TRUE(scene.EachHad(army, AgentEventType::kArrived, 0));

    ASSERT_OK(scene.world().RemoveObstacle(gate));
    EXPECT_WITHIN("arrive s", scene.UntilArrived(army, 120), 45);
    EXPECT_WITHIN("from the goal", scene.Farthest(army, goal), 1.8 * 0.4 * std::sqrt(count) + 1);
    EXPECT_TRUE(scene.EachHad(army, AgentEventType::kArrived, 1));
  });
}

TEST(RouteCases, MixedSizes) {
  ForEachVariant([](const Variant& variant) {
    constexpr float kRadii[] = {0.3f, 1.5f, 0.5f, 1, 0.4f, 1.2f, 0.7f};
    const Vec2 goal = {58.5f, 12.5f};
    Scene scene(72, 48, variant);
    scene.Block({36, 0, 1, 48});
    // The wider the gap, the farther out of the way.
    for (const int width : {1, 2, 3}) scene.Open({36, 12 * width, 1, width});
    std::vector<float> radii(21 + 7 * variant.size);
    Ids army;
    for (int i = 0; i < std::ssize(radii); ++i) {
      const int column = i / 5;
      radii[i] = kRadii[i % 7];
      army.push_back(
          scene.Add({.position = {4 + 3.2f * column, 6 + 3.2f * (i % 5)}, .radius = radii[i]}));
    }
    scene.Move(army, goal);
    std::vector<int> gap(army.size());
    const float time = scene.Until(180, [&] {
      for (size_t i = 0; i < army.size(); ++i) {
        const Vec2 at = scene.Position(army[i]);
        if (at.x > 36 && at.x < 37) gap[i] = static_cast<int>(at.y / 12);
      }
      return scene.All(army, AgentState::kArrived);
    });
    EXPECT_WITHIN("arrive s", time, 90);
    for (size_t i = 0; i < army.size(); ++i) EXPECT_GE(gap[i], 2 * radii[i]) << "agent " << i;
    EXPECT_WITHIN("from the goal", scene.Farthest(army, goal), 12);
    EXPECT_WITHIN("still s", scene.UntilStill(30), 10);
    EXPECT_WITHIN("overlap at rest %", scene.WorstOverlap(), 10);
  });
}

}  // namespace
}  // namespace flownav::test
