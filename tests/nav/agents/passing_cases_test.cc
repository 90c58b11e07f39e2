// Agents against each other: meeting, queueing, and getting past those who stand.
#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "tests/nav/agents/support/scene.h"
#include "tests/support/random.h"

namespace flownav::test {
namespace {

struct Crossing {
  float seconds = 0;
  float overlap = 0;  // That which 99% of touching pairs were under, at the worst tick.
};

// Runs until `eastward` are all past x = `high`, and `westward` past x = `low`.
Crossing CrossOver(Scene& scene, const Ids& eastward, const Ids& westward, float low, float high) {
  Crossing crossing;
  crossing.seconds = scene.Until(240, [&] {
    crossing.overlap = std::max(crossing.overlap, scene.CommonOverlap());
    return scene.Low(eastward).x > high && scene.High(westward).x < low;
  });
  return crossing;
}

TEST(PassingCases, HeadOn) {
  ForEachVariant([](const Variant& variant) {
    const float slant = 14 + 10 * variant.size;
    for (const Vec2 way : {Vec2{20.f + 14 * variant.size, 0}, Vec2{slant, slant}}) {
      const Vec2 start = {5.5f, 10.5f};
      Scene scene(48, 48, variant);
      const Ids pair = {scene.Add({.position = start}), scene.Add({.position = start + way})};
      scene.Move({pair[0]}, start + way);
      scene.Move({pair[1]}, start);
      float overlap = 0;
      const float time = scene.Until(60, [&] {
        overlap = std::max(overlap, scene.WorstOverlap());
        return scene.All(pair, AgentState::kArrived);
      });
      EXPECT_WITHIN("x free time", time / (Norm(way) / 3), 1.3);
      EXPECT_WITHIN("overlap %", overlap, 25);
      EXPECT_WITHIN("miss", Norm(scene.Position(pair[1]) - start), 0.01);
    }
  });
}

TEST(PassingCases, Circle) {
  ForEachVariant([](const Variant& variant) {
    const int count = 100 + 20 * variant.size;
    const float radius = 30 + 3 * variant.size;
    const Vec2 center = {36, 36};
    Scene scene(72, 72, variant);
    Ids ring;
    for (int i = 0; i < count; ++i) {
      const Vec2 out = Bearing(2 * kPi * i / count) * radius;
      ring.push_back(scene.Add({.position = center + out}));
      scene.Move({ring.back()}, center - out);
    }
    EXPECT_WITHIN("x free time", scene.UntilArrived(ring, 120) / (2 * radius / 3), 2);
    for (int i = 0; i < count; ++i) {
      const Vec2 goal = center - Bearing(2 * kPi * i / count) * radius;
      EXPECT_WITHIN("miss", Norm(scene.Position(ring[i]) - goal), 2);
    }
  });
}

TEST(PassingSlowTest, Door) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(80, 48, variant);
    scene.Block({36, 0, 1, 48});
    scene.Open({36, 22 + 5 * variant.size, 1, 3});
    const Ids army = scene.Army({.position = {4, 12}}, 400 + 50 * variant.size, 20, 1.2f);
    scene.Move(army, {64.5f, 23.5f});
    const Crossing crossing = CrossOver(scene, army, {}, 0, 37);
    EXPECT_WITHIN("through s", crossing.seconds, variant.Allow(75, 50 / 400.f));
    EXPECT_WITHIN("overlap p99 %", crossing.overlap, 25);
    EXPECT_WITHIN("then arrive s", scene.UntilArrived(army, 60), 30);
  });
}

TEST(PassingSlowTest, Counterflow) {
  ForEachVariant([](const Variant& variant) {
    const int count = 200 + 20 * variant.size;
    const int length = 40 + 4 * variant.size;
    const int end = 40 + length;
    Scene scene(end + 40, 40, variant);
    scene.Block({40, 0, length, 40});
    scene.Open({40, 16, length, 8 + variant.size});
    const Ids eastward = scene.Army({.position = {18, 11}}, count, 16, 1.2f);
    const Ids westward = scene.Army({.position = {end + 7.f, 11}}, count, 16, 1.2f);
    scene.Move(eastward, {end + 28.f, 20});
    scene.Move(westward, {12, 20});
    const Crossing crossing = CrossOver(scene, eastward, westward, 40, end);
    EXPECT_WITHIN("through s", crossing.seconds, variant.Allow(120, 0.1f));
    EXPECT_WITHIN("overlap p99 %", crossing.overlap, 30);
  });
}

TEST(PassingCases, SingleFile) {
  ForEachVariant([](const Variant& variant) {
    const int count = 5 + 2 * variant.size;
    const int length = 6 + 2 * variant.size;
    const int end = 12 + length;
    Scene scene(end + 12, 11, variant);
    scene.Block({12, 0, length, 11});
    scene.Open({12, 5, length, 1});
    const Ids eastward = scene.Army({.position = {7.5f, 4.5f}}, count, 3);
    const Ids westward = scene.Army({.position = {end + 3.5f, 4.5f}}, count, 3);
    scene.Move(eastward, {end + 8.5f, 5.5f});
    scene.Move(westward, {3.5f, 5.5f});
    EXPECT_WITHIN("through s", CrossOver(scene, eastward, westward, 12, end).seconds,
                  variant.Allow(40, 0.4f));
  });
}

TEST(PassingCases, FilesThatMeetAtABendGetPast) {
  ForEachVariant([](const Variant& variant) {
    for (const int wide : {1, 2}) {
      Scene scene(31, 16, variant);
      scene.Block({12, 0, 7, 16});
      scene.Open({12, 6, 4, wide});
      scene.Open({15, 7, 4, wide});
      const int count = wide == 1 ? 4 : 16;
      const Ids eastward = scene.Army({.position = {6.5f, 5.5f}}, count, 4);
      const Ids westward = scene.Army({.position = {21.5f, 5.5f}}, count, 4);
      scene.Move(eastward, {27.5f, 12.5f});
      scene.Move(westward, {3.5f, 2.5f});
      EXPECT_WITHIN("through s", CrossOver(scene, eastward, westward, 12, 19).seconds, 40);
    }
  });
}

TEST(PassingSlowTest, GroupsCrossInAnyWindingGap) {
  ForEachSeed(24, [](Random& random) {
    const int wide = random.Pick({1, 1, 2, 3});
    const int end = 20 + random.Int(3, 10);
    Scene scene(end + 60, 50, {.symmetry = random.Int(0, 7)});
    scene.Block({20, 0, end - 20, 50});
    for (int x = 19, y = 24; x < end; ++x) {
      const int to = y + random.Pick({-2, -1, 0, 0, 0, 0, 1, 2});
      scene.Open({x, std::min(y, to), wide, std::abs(to - y) + wide});
      y = to;
    }
    const int count = random.Pick({3, 10, 32});
    const Ids eastward = scene.Army({.position = {12, 21}}, count, 8);
    const Ids westward = scene.Army({.position = {end + 5.f, 21}}, count, 8);
    scene.Move(eastward, {end + random.Pick({15.f, 55.f}), 24});
    scene.Move(westward, {5, 24});
    EXPECT_LT(CrossOver(scene, eastward, westward, 20, end).seconds, kInfinity);
  });
}

// Only those who come against each other slip past: two orders that wait together keep apart.
TEST(PassingCases, TwoOrdersQueueAtAPluggedBend) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(31, 16, variant);
    scene.Block({12, 0, 7, 16});
    scene.Open({12, 6, 4, 1});
    scene.Open({15, 7, 4, 1});
    scene.HoldLine({17.5f, 7.5f}, {18.5f, 7.5f});
    Ids all;
    for (const float y : {4.5f, 7.5f}) {
      const Ids squad = scene.Army({.position = {6.5f, y}}, 6, 3);
      scene.Move(squad, {27.5f, y});
      all.insert(all.end(), squad.begin(), squad.end());
    }
    scene.Run(20);
    EXPECT_EQ(scene.Count(all, AgentState::kStuck), 12);
    EXPECT_LT(scene.High(all).x, 17.5f);
    EXPECT_WITHIN("overlap %", scene.WorstOverlap(), 30);
  });
}

TEST(PassingCases, Bystanders) {
  ForEachVariant([](const Variant& variant) {
    const float spacing = 1 + 0.2f * variant.size;
    Scene scene(48, 40, variant);
    const AgentId walker = scene.Add({.position = {6.5f, 20.5f}});
    const Ids idle = scene.Army({.position = {14, 20.5f - 7 * spacing}}, 200, 14, spacing);
    const std::vector<Vec2> before = scene.Positions(idle);
    scene.Move({walker}, {40.5f, 20.5f});
    EXPECT_WITHIN("x free time", scene.UntilArrived({walker}, 100) / (34 / 3.f), 1.5);
    EXPECT_FALSE(scene.Positions(idle) == before) << "nobody gave way";
    EXPECT_WITHIN("still s", scene.UntilStill(30), 5);
    EXPECT_TRUE(scene.All(idle, AgentState::kIdle));
  });
}

TEST(PassingCases, HeldLine) {
  ForEachVariant([](const Variant& variant) {
    for (const int rows : {1, 5}) {
      const int count = rows == 1 ? 1 : 30;
      const float spacing = variant.size < 0 ? 0.8f : 1 + 0.3f * variant.size;
      const Vec2 goal = {44.5f, 24.5f};
      Scene scene(56, 48, variant);
      const Ids line = scene.Army({.position = {28.5f, 24.5f - 7 * spacing}}, 15, 15, spacing);
      ASSERT_OK(scene.agents().Hold(line));
      const std::vector<Vec2> posts = scene.Positions(line);
      const Ids movers = scene.Army({.position = {8.5f, 25 - rows / 2.f}}, count, rows);
      scene.Move(movers, goal);
      int through = 0;
      const float time = scene.Until(135, [&] {
        for (const Vec2 at : scene.Positions(movers)) {
          through += std::abs(at.x - 28.5f) < 0.1f && std::abs(at.y - 24.5f) < 7 * spacing;
        }
        return scene.All(movers, AgentState::kArrived);
      });
      EXPECT_WITHIN(std::to_string(count) + " arrive s", time, variant.Allow(45, 0.3f));
      EXPECT_WITHIN("from the goal", scene.Farthest(movers, goal), 5);
      EXPECT_EQ(through, 0) << "some squeezed through the line";
      EXPECT_TRUE(scene.Positions(line) == posts) << "a holder moved";
    }
  });
}

}  // namespace
}  // namespace flownav::test
