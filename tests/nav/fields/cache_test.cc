// The byte budget, and what the statistics say about it.
#include <cstddef>
#include <cstdint>
#include <vector>

#include "nav/fields/field_cache.h"
#include "tests/support/expect.h"
#include "tests/support/oracles.h"

namespace flownav::test {
namespace {

class Cache : public testing::Test {
 protected:
  FlowField Solved(float x) {
    FlowField field = world_.GetField({.goal = Goal::At({x, 1})}).value();
    field.SolveAll();
    return field;
  }
  FieldStats stats() { return world_.fields().stats(); }
  // Asking also makes the field the latest used.
  bool IsStillSolved(FlowField field) {
    const uint64_t before = stats().tiles_solved;
    field.SolveAll();
    return stats().tiles_solved == before;
  }

  NavigationManager world_ = MakeWorld(Terrain(256, 256));
};

TEST_F(Cache, StartsEmptyWithTheWorldsBudget) {
  EXPECT_EQ(stats().budget, size_t{256} << 20);
  EXPECT_EQ(stats().fields, 0);
  EXPECT_EQ(stats().bytes, 0);
  EXPECT_FALSE(stats().over_budget);
  EXPECT_EQ(MakeWorld(Terrain(1, 1), {.field_cache_bytes = 77}).fields().stats().budget, 77);
}

TEST_F(Cache, TerrainBytesFollowTheWeightsAndOutlastTheFields) {
  EXPECT_EQ(stats().terrain_bytes, 0);
  const auto bytes_with = [&](float cost) {
    for (int y = 16; y < 256; y += 32) {
      EXPECT_OK(world_.GetProfile(0).SetCostRect({0, y, 256, 1}, cost));
    }
    Solved(1).Sample({255, 255});
    world_.fields().EvictAll();
    return stats().terrain_bytes;
  };
  const size_t plain = bytes_with(1);
  const size_t weighted = bytes_with(2);
  EXPECT_NEAR(static_cast<double>(weighted - plain) / (256 * 256), 5, 0.5);  // A float a cell.
  EXPECT_EQ(bytes_with(3), weighted);
  EXPECT_LT(bytes_with(1), weighted / 4);
}

TEST_F(Cache, ASolvedTileTakesFourToFiveBytesACell) {
  const FlowField field = Solved(1);
  EXPECT_EQ(stats().fields, 1);
  EXPECT_EQ(stats().tiles, 64);
  EXPECT_GE(stats().bytes, 4 * 256 * 256);
  EXPECT_LE(stats().bytes, 5 * 256 * 256);
}

TEST_F(Cache, KeepsAFieldThatNoHandleHolds) {
  Solved(1);
  EXPECT_TRUE(IsStillSolved(world_.GetField({.goal = Goal::At({1, 1})}).value()));
  EXPECT_EQ(stats().hits, 1);
}

TEST_F(Cache, EvictsTheLeastRecentlyUsed) {
  FlowField first = Solved(1);
  world_.fields().SetBudget(stats().bytes * 7 / 2);
  const FlowField second = Solved(2);
  const FlowField third = Solved(3);
  first.Sample({200, 200});
  EXPECT_EQ(stats().evictions, 0);
  const FlowField fourth = Solved(4);
  EXPECT_EQ(stats().evictions, 1);
  EXPECT_LE(stats().bytes, stats().budget);
  EXPECT_TRUE(IsStillSolved(first));
  EXPECT_TRUE(IsStillSolved(third));
  EXPECT_TRUE(IsStillSolved(fourth));
  EXPECT_FALSE(IsStillSolved(second));
}

TEST_F(Cache, ALowerBudgetTakesEffectAtOnce) {
  for (const float x : {1.f, 2.f, 3.f, 4.f}) Solved(x);
  const size_t budget = stats().bytes / 3;
  world_.fields().SetBudget(budget);
  EXPECT_EQ(stats().budget, budget);
  EXPECT_LE(stats().bytes, budget);
  EXPECT_EQ(stats().tiles, 64);
}

TEST_F(Cache, FieldsInUseStayAndTheStatisticsSaySo) {
  world_.fields().SetBudget(1000);
  const FlowField first = Solved(1);
  EXPECT_TRUE(stats().over_budget);
  EXPECT_TRUE(IsStillSolved(first));
  const FlowField second = Solved(2);
  EXPECT_EQ(stats().tiles, 64);
  ASSERT_OK(world_.fields().SolveAll({first, second}));
  EXPECT_EQ(stats().tiles, 128);
  world_.fields().SetBudget(size_t{1} << 30);
  EXPECT_FALSE(stats().over_budget);
}

TEST_F(Cache, HandlesStayRightAndSharedAcrossAnEviction) {
  FlowField field = Solved(1);
  world_.fields().EvictAll();
  EXPECT_EQ(stats().tiles, 0);
  EXPECT_LT(stats().bytes, 4096);
  ASSERT_OK(world_.GetProfile(0).BlockRect({0, 50, 200, 3}));
  const FieldRequest request = {.goal = Goal::At({1, 1})};
  EXPECT_EQ(world_.GetField(request).value(), field);
  EXPECT_TRUE(MatchesReference(world_, request, field));
}

TEST_F(Cache, EndlessRetargetingStaysUnderTheBudget) {
  constexpr size_t kBudget = 1 << 20;
  world_.fields().SetBudget(kBudget);
  for (const Cell cell : CellsOf({0, 0, 100, 100})) {
    const Vec2 goal = world_.grid().CenterOf(cell);
    ASSERT_EQ(world_.GetField({.goal = Goal::At(goal)})->Sample(goal + Vec2{3, 0}).cost, 3);
    ASSERT_LE(stats().bytes, kBudget);
  }
  EXPECT_EQ(stats().misses, 10'000);
  EXPECT_LT(stats().fields, 1000);
  EXPECT_FALSE(stats().over_budget);
}

TEST_F(Cache, RequestsThatAreNeverUsedDoNotPileUp) {
  world_.fields().SetBudget(100'000);
  for (const Cell cell : CellsOf({0, 0, 100, 100})) {
    ASSERT_OK(world_.GetField({.goal = Goal::At(world_.grid().CenterOf(cell))}));
  }
  EXPECT_LE(stats().bytes, 100'000);
  EXPECT_LT(stats().fields, 2000);
}

class HeldFields : public testing::Test, Executor {
 protected:
  internal::FieldPtr FieldTo(float x) { return cache_.Get({.goal = Goal::At({x, 1})}); }
  void Solve(const internal::FieldPtr& cached) {
    cache_.With(*cached, [](internal::Field& field) { field.SolveAll(); });
  }
  void ParallelFor(size_t count, absl::FunctionRef<void(size_t)> job) override {
    for (size_t i = 0; i < count; ++i) job(i);
  }

  internal::Profiles profiles_{{.columns = 64, .rows = 64}};
  internal::ObstacleSet obstacles_{profiles_};
  internal::LinkSet links_{profiles_};
  internal::FieldCache cache_{profiles_, obstacles_, links_, *this, internal::Log(nullptr), 0};
};

TEST_F(HeldFields, StayPastTheBudgetUntilTheLastRelease) {
  const internal::FieldPtr held = FieldTo(1);
  cache_.Hold(*held);
  Solve(held);
  cache_.Hold(*held);
  cache_.Release(*held);
  Solve(FieldTo(2));
  Solve(FieldTo(3));
  EXPECT_EQ(held->field->tiles(), 4);
  EXPECT_EQ(cache_.stats().fields, 2);
  cache_.Release(*held);
  Solve(FieldTo(3));
  EXPECT_EQ(held->field->tiles(), 0);
  EXPECT_EQ(cache_.stats().tiles, 4);
}

TEST_F(HeldFields, AreStillHeldAfterEvictAll) {
  const internal::FieldPtr held = FieldTo(1);
  Solve(held);
  cache_.Hold(*held);
  cache_.EvictAll();
  EXPECT_EQ(cache_.stats().tiles, 0);
  Solve(held);
  Solve(FieldTo(2));
  EXPECT_EQ(held->field->tiles(), 4);
}

}  // namespace
}  // namespace flownav::test
