// The reference solver is every other test's oracle, so it is checked against worked sums and
// against relaxing every cell until nothing changes.
#include <algorithm>
#include <cmath>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/oracles.h"

namespace flownav::test {
namespace {

std::vector<float> Reference(const Terrain& terrain, const std::vector<GoalCell>& goals,
                             Metric metric, float radius = 0) {
  NavigationManager world = MakeWorld(terrain);
  return ReferenceDistances(world.GetProfile(0), goals, metric, radius).value();
}

float Updated(float a, float b, float w, Metric metric) {
  const auto up = [](float x) { return x + std::max(1.f, x * 0x1.000002p-24f); };
  const float octile =
      std::min(std::max(a + w, up(a)), std::max(b + std::nearbyint(w * 1.41421356f), up(b)));
  if (metric == Metric::kOctile) return octile;
  const float between = std::min((a * (2.f / 3) + w * 1.0540926f) + b * (1.f / 3),
                                 (a * (1.f / 3) + w * 1.2018504f) + b * (2.f / 3));
  return std::min(octile, std::max(std::nearbyint(between), up(std::max(a, b))));
}

std::vector<float> FixedPoint(const Terrain& terrain, const std::vector<GoalCell>& goals,
                              Metric metric) {
  std::vector<float> values(terrain.costs.size(), kInfinity);
  const auto lower = [&](Cell cell, float value) {
    if (!terrain.IsOpen(cell) || value >= values[terrain.Index(cell)]) return false;
    values[terrain.Index(cell)] = value;
    return true;
  };
  for (const GoalCell& goal : goals) lower(goal.cell, goal.distance);
  std::vector<Cell> cells = CellsOf({0, 0, terrain.columns, terrain.rows});
  for (bool changed = true; changed; std::reverse(cells.begin(), cells.end())) {
    changed = false;
    for (const Cell cell : cells) {
      const float w = std::max(1.f, std::nearbyint(408 * terrain.costs[terrain.Index(cell)]));
      for (const Cell ahead : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}}) {
        if (!terrain.IsOpen(cell) || !terrain.IsOpen(cell + ahead)) continue;
        float b = kInfinity;
        for (const Cell side : {Cell{ahead.y, ahead.x}, Cell{-ahead.y, -ahead.x}}) {
          if (!terrain.IsOpen(cell + side) || !terrain.IsOpen(cell + side + ahead)) continue;
          b = std::min(b, values[terrain.Index(cell + side + ahead)]);
        }
        changed |= lower(cell, Updated(values[terrain.Index(cell + ahead)], b, w, metric));
      }
    }
  }
  return values;
}

TEST(ReferenceSolver, StepsCost408And577AndCutNoCorner) {
  EXPECT_THAT(Reference(Draw({"...", "..#", "..."}), {{{0, 0}}}, Metric::kOctile),
              testing::ElementsAre(0, 408, 816, 408, 577, kInfinity, 816, 985, 1393));
}

TEST(ReferenceSolver, AStepPaysForTheCellThatItLeaves) {
  for (const Metric metric : kMetrics) {
    EXPECT_THAT(Reference(Draw({"923"}), {{{0, 0}}}, metric), testing::ElementsAre(0, 816, 2040));
  }
}

TEST(ReferenceSolver, AnyAngleIsCloseToTheStraightLine) {
  const std::vector<float> distances = Reference(Terrain(101, 101), {{{0, 0}}}, Metric::kAnyAngle);
  for (int y = 0; y <= 100; ++y) {
    const double line = 408 * std::hypot(100, y);
    EXPECT_NEAR(distances[y * 101 + 100], line, 0.02 * line) << y;
  }
}

TEST(ReferenceSolver, AGoalKeepsTheLeastOfItsStartAndItsRoutes) {
  const std::vector<GoalCell> goals = {
      {{0, 0}, 900}, {{0, 0}, 100}, {{1, 0}, 5000}, {{2, 0}, 7}, {{3, 0}, 0}};
  for (const Metric metric : kMetrics) {
    EXPECT_THAT(Reference(Draw({"...#."}), goals, metric),
                testing::ElementsAre(100, 415, 7, kInfinity, kInfinity));
    EXPECT_THAT(Reference(Draw({".."}), {}, metric), testing::Each(kInfinity));
  }
}

TEST(ReferenceSolver, AWideNodePaysForItsDearestCellAndStaysOnTheGrid) {
  constexpr float kNo = kInfinity;
  const Terrain terrain = Draw({"....", "...3"});
  EXPECT_THAT(Reference(terrain, {{{1, 1}}}, Metric::kOctile, 1),
              testing::ElementsAre(kNo, kNo, kNo, kNo, kNo, 0, 408, 1632));
  EXPECT_THAT(Reference(terrain, {{{1, 1}}}, Metric::kOctile, 1.01f), testing::Each(kNo));
}

TEST(ReferenceSolver, IsTheFixedPointOfTheUpdate) {
  ForEachSeed(60, [](Random& random) {
    const Terrain terrain = RandomTerrain(random, 22);
    std::vector<GoalCell> goals(random.Int(1, 4));
    for (GoalCell& goal : goals) {
      goal = {random.CellIn(terrain.columns, terrain.rows),
              random.Pick({0.f, 0.f, 700.f, 16'777'000.f, 1e12f})};
    }
    for (const Metric metric : kMetrics) {
      EXPECT_TRUE(SameBits(Reference(terrain, goals, metric), FixedPoint(terrain, goals, metric),
                           terrain.columns));
    }
  });
}

TEST(ReferenceSolver, NamesBadInput) {
  NavigationManager world = MakeWorld(Terrain(4, 4));
  const auto solve = [&](GoalCell goal, float radius) {
    return ReferenceDistances(world.GetProfile(0), {goal}, Metric::kOctile, radius);
  };
  EXPECT_TRUE(Fails(solve({{4, 0}}, 0), absl::StatusCode::kOutOfRange, "(4, 0)"));
  for (const float bad : {-1.f, kNan, kInfinity}) {
    EXPECT_TRUE(IsInvalid(solve({{0, 0}, bad}, 0), "distance"));
    EXPECT_TRUE(IsInvalid(solve({}, bad), "radius"));
  }
  EXPECT_OK(solve({}, 128));
  EXPECT_TRUE(IsInvalid(solve({}, 128.1f), "256"));
}

}  // namespace
}  // namespace flownav::test
