// Every answer is a pure function of the world's present state, whatever was done or asked before.
#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/modelled_world.h"
#include "tests/support/oracles.h"
#include "tests/support/thread_executor.h"

namespace flownav::test {
namespace {

// A few live orders on one world, and everything that a game may do between them.
class Match {
 public:
  Match(Random& random, int max_side)
      : random_(random),
        executor_(random.Pick({1, 2, 8})),
        model_(RandomModel(random, max_side, executor_)) {
    for (int i = random.Int(0, 4); i > 0; --i) model_.AddAtRandom(random);
    for (int i = random.Int(1, 3); i > 0; --i) orders_.push_back(NewOrder());
  }

  void Play(int steps) {
    for (int step = 0; step < steps && !testing::Test::HasFailure(); ++step) {
      SCOPED_TRACE(history_);
      history_ += " " + Step(orders_[random_.Int(0, static_cast<int>(orders_.size()) - 1)]) + ";";
    }
    SCOPED_TRACE(history_);
    for (Order& order : orders_) {
      if (!testing::Test::HasFailure()) CheckWhole(order);
    }
  }

 private:
  struct Order {
    FieldRequest request;
    FlowField field;
  };

  static ModelledWorld RandomModel(Random& random, int max_side, Executor& executor) {
    const Terrain terrain = RandomTerrain(random, max_side);
    WorldOptions options = RandomScale(random);
    if (random.Percent(25)) options.field_cache_bytes = random.Pick<size_t>({0, 60'000});
    if (random.Percent(75)) options.executor = &executor;
    return {terrain, options};
  }

  NavigationManager& world() { return model_.world(); }

  Order NewOrder() {
    const FieldRequest request = {.goal = model_.RandomGoal(random_),
                                  .profile = ModelledWorld::kProfiles[random_.Percent(15) ? 1 : 0],
                                  .radius = RandomRadius(random_, model_.grid()),
                                  .metric = kMetrics[random_.Int(0, 1)]};
    return {request, world().GetField(request).value()};
  }

  std::vector<Vec2> Points() {
    std::vector<Vec2> points(random_.Pick({1, 1, 2, 6}));
    for (Vec2& point : points) point = model_.RandomPoint(random_);
    return points;
  }

  std::string Step(Order& order) {
    const int kind = random_.Int(0, 99);
    if (kind < 40) return model_.EditAtRandom(random_);
    if (kind < 65) {
      CheckSamples(order);
      return "sample";
    }
    if (kind < 73) {
      const std::vector<Vec2> points = Points();
      order.field.Prefetch(points, random_.Int(0, 5));
      return "prefetch";
    }
    if (kind < 82) {
      CheckWhole(order);
      return "read";
    }
    if (kind < 88) {
      std::vector<FlowField> fields = {order.field};
      for (const Order& each : orders_) fields.push_back(each.field);
      EXPECT_OK(world().fields().SolveAll(fields));
      return "batch";
    }
    if (kind < 94) {
      const Obstacle obstacle = model_.RandomObstacle(random_).obstacle;
      const auto preview = world().queries().PreviewObstacle(obstacle, order.request, Points());
      // The goal may name an obstacle that has since been removed.
      EXPECT_TRUE(preview.ok() || absl::IsNotFound(preview.status())) << preview.status();
      return "preview";
    }
    if (kind < 96) {
      world().fields().EvictAll();
      return "evict";
    }
    order = NewOrder();
    return "new order";
  }

  void CheckSamples(Order& order) {
    const std::vector<Vec2> points = Points();
    std::vector<FlowSample> samples(points.size());
    const int way = random_.Int(0, 2);
    if (way == 0) {
      ASSERT_OK(order.field.Sample(points, absl::MakeSpan(samples)));
    } else {
      const FieldView view = way == 1 ? order.field.Pin(points) : FieldView();
      std::transform(points.begin(), points.end(), samples.begin(), [&](Vec2 point) {
        return way == 1 ? view.Sample(point) : order.field.Sample(point);
      });
    }
    ModelledWorld::Twin fresh = model_.Rebuild(order.request);
    fresh.field.SolveAll();
    for (size_t i = 0; i < points.size(); ++i) {
      EXPECT_EQ(samples[i], fresh.field.Sample(points[i])) << "at " << points[i] << ", way " << way;
    }
    if (random_.Percent(80)) return;
    const Vec2 from = model_.RandomPoint(random_);
    EXPECT_EQ(order.field.GoalReachedFrom(from), fresh.field.GoalReachedFrom(from));
    EXPECT_EQ(order.field.TracePath(from), fresh.field.TracePath(from));
  }

  void CheckWhole(Order& order) {
    ModelledWorld::Twin fresh = model_.Rebuild(order.request);
    const std::vector<float> distances = order.field.ReadDistances();
    ASSERT_EQ(order.field.ReadGoalCells(), fresh.field.ReadGoalCells());
    EXPECT_TRUE(SameBits(distances, ReferenceFor(fresh.world, order.request, fresh.field),
                         model_.grid().columns));
  }

  Random& random_;
  ThreadExecutor executor_;
  ModelledWorld model_;
  std::vector<Order> orders_;
  std::string history_ = "after:";
};

TEST(OneRule, HoldsForAnyInterleaving) {
  ForEachSeed(60, [](Random& random) { Match(random, 100).Play(50); });
}

TEST(OneRuleSlowTest, HoldsOnLargerWorlds) {
  ForEachSeed(50, [](Random& random) { Match(random, 260).Play(70); });
}

TEST(OneRuleSlowTest, HoldsOverLongMatches) {
  ForEachSeed(15, [](Random& random) { Match(random, 70).Play(500); });
}

TEST(OneRule, AskingChangesNothing) {
  ForEachSeed(25, [](Random& random) {
    const Terrain terrain = RandomTerrain(random, 120);
    ModelledWorld asked(terrain, {});
    ModelledWorld quiet(terrain, {});
    const FieldRequest request = {.goal = asked.RandomGoal(random),
                                  .radius = RandomRadius(random, asked.grid()),
                                  .metric = kMetrics[random.Int(0, 1)]};
    FlowField often = asked.world().GetField(request).value();
    FlowField once = quiet.world().GetField(request).value();
    for (int edit = 0; edit < 30; ++edit) {
      Random same = random;
      quiet.EditAtRandom(same);
      asked.EditAtRandom(random);
      often.Sample(asked.RandomPoint(random));
    }
    EXPECT_EQ(asked.world().ListObstacles(), quiet.world().ListObstacles());
    EXPECT_EQ(asked.world().GetProfile(0).revision(), quiet.world().GetProfile(0).revision());
    for (const Cell cell : CellsOf(asked.grid().bounds())) {
      const Vec2 point = asked.grid().CenterOf(cell);
      ASSERT_EQ(often.Sample(point), once.Sample(point)) << cell;
    }
  });
}

}  // namespace
}  // namespace flownav::test
