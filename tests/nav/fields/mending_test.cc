// Repairs that are left half done, because no sample has needed the rest, change no answer.
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/modelled_world.h"
#include "tests/support/oracles.h"

namespace flownav::test {
namespace {

// One field over many tiles, under small edits that favour the tiles' borders and corners.
class BuildingSite {
 public:
  BuildingSite(Random& random, const Terrain& terrain, bool with_costs)
      : random_(random), with_costs_(with_costs), world_(MakeWorld(terrain)) {
    std::vector<Goal> parts = {Goal::At(RandomPoint())};
    if (random.Percent(30)) {
      keep_ = world_.AddObstacle({.position = RandomPoint(), .shape = Circle{3}}).value();
      parts.push_back(Goal::RimOf(keep_).WithStartCost(random.Pick({0.f, 20.f})));
    }
    // Past 2^24, rounding swallows whole steps.
    const float start = random.Pick({0.f, 0.f, 0.f, 1e4f, 1e8f});
    request_ = {.goal = Goal::AnyOf(parts).WithStartCost(start),
                .radius = random.Pick({0.f, 0.f, 1.f, 1.5f}),
                .metric = kMetrics[random.Int(0, 1)]};
    field_ = world_.GetField(request_).value();
    if (random.Percent(50)) field_.SolveAll();
  }

  void Play(int rounds) {
    for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
      SCOPED_TRACE(round);
      for (int edits = random_.Pick({1, 1, 2, 5}); edits > 0; --edits) Edit();
      if (random_.Percent(30)) field_.Prefetch({RandomPoint()}, random_.Int(0, 6));
      if (random_.Percent(3)) world_.fields().EvictAll();
      if (random_.Percent(70)) CheckSamples();
      if (random_.Percent(10)) CheckWhole();
    }
    CheckWhole();
  }

 private:
  Cell RandomCell() { return random_.CellIn(world_.grid().columns, world_.grid().rows); }
  Vec2 RandomPoint() { return world_.grid().CenterOf(RandomCell()); }

  void Edit() {
    if (!built_.empty() && random_.Percent(40)) {
      std::swap(built_[random_.Int(0, static_cast<int>(built_.size()) - 1)], built_.back());
      ASSERT_OK(world_.RemoveObstacle(built_.back()));
      return built_.pop_back();
    }
    if (keep_ != ObstacleId{} && random_.Percent(10)) {
      ASSERT_OK(world_.UpdateObstacle(keep_, {.position = RandomPoint(), .shape = Circle{3}}));
      return;
    }
    Cell cell = RandomCell();
    if (random_.Percent(40)) cell.x = cell.x / 32 * 32 + random_.Int(-3, 2);
    if (random_.Percent(40)) cell.y = cell.y / 32 * 32 + random_.Int(-3, 2);
    Obstacle building = {.position = world_.grid().CenterOf(cell),
                         .shape = random_.Pick<Rectangle>({{1, 1}, {3, 3}, {41, 1}, {1, 41}})};
    building.deck = random_.Percent(15);
    if (with_costs_ && random_.Percent(30)) building.terrain_cost = RandomCost(random_);
    built_.push_back(world_.AddObstacle(building).value());
  }

  void CheckSamples() {
    NavigationManager twin = NavigationManager::Load(world_.Save()).value();
    FlowField fresh = twin.GetField(request_).value();
    fresh.SolveAll();
    // The neighbours of a sample are read by its marks of what is final, without solving.
    const Cell center = RandomCell();
    for (int i = 0; i < 40; ++i) {
      const Vec2 point = world_.grid().CenterOf(center + random_.CellIn(i + 1, i + 1));
      ASSERT_EQ(field_.Sample(point), fresh.Sample(point)) << "at " << point;
    }
  }

  void CheckWhole() { EXPECT_TRUE(MatchesReference(world_, request_, field_)); }

  Random& random_;
  bool with_costs_;
  NavigationManager world_;
  ObstacleId keep_;
  std::vector<ObstacleId> built_;
  FieldRequest request_;
  FlowField field_;
};

Terrain Cliffs(Random& random, int side) {
  Terrain terrain(side, side);
  for (int cliffs = side * side / 1200; cliffs > 0; --cliffs) {
    const Cell at = random.CellIn(side, side);
    const Cell size = random.Percent(50) ? random.CellIn(40, 5) : random.CellIn(5, 40);
    terrain.Fill({at.x, at.y, size.x + 1, size.y + 1}, kWall);
  }
  return terrain;
}

TEST(Mending, IsExactAmongCliffs) {
  ForEachSeed(8, [](Random& random) { BuildingSite(random, Cliffs(random, 130), false).Play(25); });
}

TEST(Mending, IsExactOnAnyGround) {
  ForEachSeed(12, [](Random& random) {
    BuildingSite(random, RandomTerrain(random, 100, 97), true).Play(25);
  });
}

TEST(MendingSlowTest, IsExactOverManyTiles) {
  ForEachSeed(12, [](Random& random) {
    const bool plain = random.Percent(50);
    BuildingSite(random, plain ? Cliffs(random, 300) : RandomTerrain(random, 230, 230), !plain)
        .Play(50);
  });
}

class MendingWork : public testing::Test {
 protected:
  uint64_t Visits() { return world_.fields().stats().tiles_solved; }
  ObstacleId Build(Vec2 at, Rectangle shape = {4, 4}) {
    return world_.AddObstacle({.position = at, .shape = shape}).value();
  }

  NavigationManager world_ = MakeWorld(Terrain(320, 320));
  FieldRequest request_ = {.goal = Goal::At({20, 30})};
  FlowField field_ = world_.GetField(request_).value();
};

TEST_F(MendingWork, IsNoneForAnEditThatNoRouteFromTheSampleCouldPass) {
  field_.SolveAll();
  const FlowSample before = field_.Sample({200, 40});
  const uint64_t visits = Visits();
  Build({250, 40});  // Behind it,
  Build({30, 170});  // and nearer to the goal, but off to one side.
  EXPECT_EQ(field_.Sample({200, 40}), before);
  EXPECT_EQ(Visits(), visits);
  EXPECT_TRUE(MatchesReference(world_, request_, field_));
}

TEST_F(MendingWork, IsNoneForASampleThatWasSealedOff) {
  Build({300, 160}, {2, 300});
  field_.SolveAll();
  const uint64_t visits = Visits();
  Build({300, 160}, {2, 320});
  EXPECT_EQ(field_.Sample({310, 100}).state, SampleState::kUnreachable);
  EXPECT_EQ(Visits(), visits);
  EXPECT_TRUE(MatchesReference(world_, request_, field_));
}

TEST_F(MendingWork, StaysInTheShadowOfAHouseBesideARoute) {
  field_.SolveAll();
  const uint64_t whole = Visits();
  Build({150, 60});
  EXPECT_TRUE(MatchesReference(world_, request_, field_));
  EXPECT_EQ(world_.fields().stats().restarts, 0);
  EXPECT_LT(Visits() - whole, whole / 4);
}

TEST_F(MendingWork, LeavesEveryPointOfAFinishedPrefetchSolved) {
  field_.SolveAll();
  ASSERT_OK(world_.GetProfile(0).SetCostRect({15, 25, 10, 10}, 4));
  const std::vector<Vec2> points = {{20, 100}, {310, 30}, {60, 310}};
  while (!field_.Prefetch(points, 1000)) continue;
  const uint64_t visits = Visits();
  for (const Vec2 point : points) EXPECT_EQ(field_.Sample(point).state, SampleState::kMoving);
  EXPECT_EQ(Visits(), visits);
}

}  // namespace
}  // namespace flownav::test
