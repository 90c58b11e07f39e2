// A field does only the work that an answer needs.
#include <cstdint>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/modelled_world.h"
#include "tests/support/oracles.h"

namespace flownav::test {
namespace {

uint64_t Visits(NavigationManager& world) { return world.fields().stats().tiles_solved; }

class Laziness : public testing::Test {
 protected:
  NavigationManager world_ = NavigationManager::Create({.width = 512, .height = 512}).value();
  FlowField field_ = world_.GetField({.goal = Goal::At({250, 250})}).value();
};

TEST_F(Laziness, AFieldDoesNoWorkUntilItIsUsedAndNoneTwice) {
  ASSERT_OK(world_.GetProfile(0).MarkBlocked({3, 3}));
  EXPECT_EQ(Visits(world_), 0);
  EXPECT_EQ(world_.fields().stats().tiles, 0);

  field_.Sample({350, 250});
  const uint64_t near = Visits(world_);
  EXPECT_GT(near, 0);
  field_.Sample({350, 250});
  EXPECT_EQ(Visits(world_), near);

  field_.SolveAll();
  const uint64_t whole = Visits(world_);
  EXPECT_LT(near, whole / 5);
  EXPECT_EQ(world_.fields().stats().tiles, 16 * 16);
  field_.SolveAll();
  field_.Sample({0, 511});
  field_.TracePath({511, 0});
  world_.GetField({.goal = Goal::At({250, 250})})->ReadDistances();
  EXPECT_EQ(Visits(world_), whole);
}

TEST_F(Laziness, APrefetchWithNoBudgetDoesNothing) {
  EXPECT_FALSE(field_.Prefetch({{500, 500}}, 0));
  EXPECT_FALSE(field_.Prefetch({{500, 500}}, -3));
  EXPECT_TRUE(field_.Prefetch({}, 10));
  EXPECT_EQ(Visits(world_), 0);
}

TEST_F(Laziness, ABatchNeedsOneSampleForEachPoint) {
  std::vector<FlowSample> samples(1);
  EXPECT_TRUE(IsInvalid(field_.Sample({{1, 1}, {2, 2}}, absl::MakeSpan(samples))));
  EXPECT_EQ(samples[0], FlowSample{});
  EXPECT_OK(field_.Sample({}, {}));
  EXPECT_EQ(Visits(world_), 0);
}

TEST(Prefetch, KeepsToItsBudgetAndSaysWhenSamplingIsFree) {
  ForEachSeed(60, [](Random& random) {
    ModelledWorld model(RandomTerrain(random, 200), {});
    NavigationManager& world = model.world();
    const FieldRequest request = {.goal = model.RandomGoal(random),
                                  .radius = RandomRadius(random, model.grid()),
                                  .metric = kMetrics[random.Int(0, 1)]};
    FlowField field = world.GetField(request).value();
    std::vector<Vec2> points(random.Int(1, 5));
    for (Vec2& point : points) point = model.RandomPoint(random);
    const int budget = random.Int(1, 4);
    for (bool done = false; !done;) {
      const uint64_t before = Visits(world);
      done = field.Prefetch(points, budget);
      ASSERT_LE(Visits(world) - before, budget);
      ASSERT_TRUE(done || Visits(world) > before) << "no progress";
    }
    const uint64_t prefetched = Visits(world);
    ModelledWorld::Twin fresh = model.Rebuild(request);
    fresh.field.SolveAll();
    for (const Vec2 point : points) EXPECT_EQ(field.Sample(point), fresh.field.Sample(point));
    EXPECT_EQ(Visits(world), prefetched);
  });
}

// Each point is the first that its field is asked about, so the stopping rule has no slack from
// earlier work to hide behind.
TEST(FirstSamples, EqualThoseOfAWholeField) {
  ForEachSeed(60, [](Random& random) {
    const Terrain terrain = RandomTerrain(random, 200);
    ModelledWorld model(terrain, {});
    const FieldRequest request = {.goal = model.RandomGoal(random),
                                  .radius = RandomRadius(random, model.grid()),
                                  .metric = kMetrics[random.Int(0, 1)]};
    FlowField field = model.world().GetField(request).value();
    ModelledWorld::Twin whole = model.Rebuild(request);
    whole.field.SolveAll();
    for (int i = 0; i < 15; ++i) {
      model.world().fields().EvictAll();
      const Vec2 point = model.RandomPoint(random);
      ASSERT_EQ(field.Sample(point), whole.field.Sample(point)) << point;
    }
  });
}

TEST(FirstSamples, FindARoadBuiltLaterOnGroundThatWasNeverSolved) {
  for (const Metric metric : kMetrics) {
    NavigationManager world = MakeWorld(Terrain(400, 200));
    const FieldRequest request = {.goal = Goal::At({10, 10}), .metric = metric};
    FlowField field = world.GetField(request).value();
    EXPECT_EQ(field.Sample({390, 10}).cost, 380);
    ASSERT_OK(world.GetProfile(0).SetCostRect({0, 150, 400, 1}, 0.01f));
    const float cost = field.Sample({390, 10}).cost;
    EXPECT_LT(cost, 300);
    EXPECT_EQ(cost, CostOf(ReferenceFor(world, request, field)[10 * 400 + 390], world.grid()));
  }
}

TEST(LargestWorld, AShortOrderTakesNoMoreWorkThanOnASmallOne) {
  const auto order = [](float side, float radius) {
    NavigationManager world = NavigationManager::Create({.width = side, .height = side}).value();
    const Vec2 goal = {side / 2, side / 2};
    EXPECT_OK(world.AddObstacle({goal + Vec2{-30, 0}, Rectangle{4, 4}}));
    FlowField field = world.GetField({.goal = Goal::At(goal), .radius = radius}).value();
    EXPECT_NEAR(field.Sample(goal + Vec2{80, 60}).cost, 100, 2);
    EXPECT_LT(world.GetProfile(0).CountBytes() + world.fields().stats().bytes, 8 << 20);
    return Visits(world);
  };
  for (const float radius : {0.f, 1.5f}) EXPECT_EQ(order(kMaxGridSide, radius), order(512, radius));
}

}  // namespace
}  // namespace flownav::test
