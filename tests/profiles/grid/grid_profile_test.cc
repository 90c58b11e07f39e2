#include <climits>
#include <cmath>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/oracles.h"
#include "tests/support/terrain.h"

namespace flownav::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Profile : public testing::Test {
 protected:
  void ExpectUntouched() {
    EXPECT_EQ(ground_.revision(), 0);
    EXPECT_THAT(BlockedCells(ground_), IsEmpty());
    for (const Cell cell : CellsOf(ground_.grid().bounds())) ASSERT_EQ(ground_.GetCost(cell), 1);
  }

  NavigationManager world_ = NavigationManager::Create({.width = 70, .height = 40}).value();
  GridProfile& ground_ = world_.GetProfile(0);
};

TEST_F(Profile, StartsOpenAtCostOne) {
  ExpectUntouched();
  EXPECT_EQ(ground_.grid(), world_.grid());
  EXPECT_EQ(ground_.ChunkRevisionAt({69, 39}), 0);
}

TEST_F(Profile, ACellOffTheGridIsBlockedAndCostsOne) {
  ASSERT_OK(ground_.SetCostRect(ground_.grid().bounds(), 5));
  for (const Cell cell : {Cell{-1, 0}, Cell{0, -1}, Cell{70, 0}, Cell{0, 40},
                          Cell{INT_MAX, INT_MAX}, Cell{INT_MIN, INT_MIN}}) {
    EXPECT_TRUE(ground_.IsBlocked(cell)) << cell;
    EXPECT_EQ(ground_.GetCost(cell), 1) << cell;
    EXPECT_EQ(ground_.ChunkRevisionAt(cell), 0) << cell;
  }
}

TEST_F(Profile, EachOfThe256IsItsOwn) {
  for (int i = 0; i < kMaxProfiles; ++i) {
    ASSERT_OK(world_.GetProfile(i).MarkBlocked({i % 70, i / 70}));
  }
  EXPECT_EQ(&world_.GetProfile(0), &ground_);
  for (int i = 0; i < kMaxProfiles; ++i) {
    EXPECT_THAT(BlockedCells(world_.GetProfile(i)), ElementsAre(Cell{i % 70, i / 70}));
  }
}

TEST_F(Profile, GetCostReturnsWhatWasSet) {
  for (const float cost : {1e-45f, 1e-9f, 0.3f, std::nextafter(1.f, 2.f), 254.7f, kMaxCost}) {
    ASSERT_OK(ground_.SetCost({3, 4}, cost));
    EXPECT_EQ(ground_.GetCost({3, 4}), cost);
  }
}

TEST_F(Profile, EveryCellCanHaveItsOwnCost) {
  const std::vector<Cell> cells = CellsOf(ground_.grid().bounds());
  const auto cost = [](Cell cell) { return 0.25f + static_cast<float>(cell.y * 70 + cell.x); };
  for (const Cell cell : cells) ASSERT_OK(ground_.SetCost(cell, cost(cell)));
  for (const Cell cell : cells) ASSERT_EQ(ground_.GetCost(cell), cost(cell)) << cell;
}

TEST_F(Profile, BlockingKeepsTheManualCost) {
  ASSERT_OK(ground_.SetCost({1, 1}, 4));
  ASSERT_OK(ground_.MarkBlocked({1, 1}));
  EXPECT_EQ(ground_.GetCost({1, 1}), 4);
  ASSERT_OK(ground_.SetCost({1, 1}, 6));
  EXPECT_TRUE(ground_.IsBlocked({1, 1}));
  ASSERT_OK(ground_.Unblock({1, 1}));
  EXPECT_EQ(ground_.GetCost({1, 1}), 6);
}

TEST_F(Profile, WriteCellsReplacesBothBlocksAndCosts) {
  ASSERT_OK(ground_.SetCost({31, 31}, 9));
  ASSERT_OK(ground_.MarkBlocked({32, 31}));
  ASSERT_OK(ground_.WriteCells({31, 31, 2, 2}, {kWall, 2, 3, 1}));
  EXPECT_THAT(BlockedCells(ground_), ElementsAre(Cell{31, 31}));
  EXPECT_EQ(ground_.GetCost({31, 31}), 1);
  EXPECT_EQ(ground_.GetCost({32, 31}), 2);
  EXPECT_EQ(ground_.GetCost({31, 32}), 3);
}

TEST_F(Profile, ARectangleIsOneRevisionOfTheChunksThatItChanges) {
  ASSERT_OK(ground_.BlockRect({30, 30, 4, 4}));
  EXPECT_EQ(ground_.revision(), 1);
  ASSERT_OK(ground_.BlockRect({30, 30, 4, 5}));
  EXPECT_EQ(ground_.revision(), 2);
  EXPECT_EQ(ground_.ChunkRevisionAt({0, 0}), 1);
  EXPECT_EQ(ground_.ChunkRevisionAt({63, 31}), 1);
  EXPECT_EQ(ground_.ChunkRevisionAt({0, 32}), 2);
  EXPECT_EQ(ground_.ChunkRevisionAt({64, 32}), 0);
}

TEST_F(Profile, AnEditThatChangesNothingIsNoRevision) {
  ASSERT_OK(ground_.Unblock({1, 1}));
  ASSERT_OK(ground_.SetCostRect(ground_.grid().bounds(), 1));
  ASSERT_OK(ground_.BlockRect({5, 5, 0, 9}));
  ASSERT_OK(ground_.WriteCells({5, 5, 9, 0}, {}));
  ground_.ResetMaps();
  ExpectUntouched();
}

TEST_F(Profile, ACellOffTheGridCannotBeEdited) {
  constexpr auto kCode = absl::StatusCode::kOutOfRange;
  for (const Cell cell : {Cell{-1, 0}, Cell{0, -1}, Cell{70, 0}, Cell{0, 40},
                          Cell{INT_MAX, INT_MAX}, Cell{INT_MIN, 3}}) {
    EXPECT_TRUE(Fails(ground_.MarkBlocked(cell), kCode, std::to_string(cell.x)));
    EXPECT_TRUE(Fails(ground_.Unblock(cell), kCode));
    EXPECT_TRUE(Fails(ground_.SetCost(cell, 2), kCode));
  }
  ExpectUntouched();
}

TEST_F(Profile, ARectanglePartlyOffTheGridChangesNothing) {
  constexpr auto kCode = absl::StatusCode::kOutOfRange;
  for (const CellRect rect : {CellRect{-1, 0, 2, 2}, CellRect{69, 0, 2, 2}, CellRect{0, 39, 2, 2},
                              CellRect{INT_MAX, INT_MAX, 2, 2}, CellRect{INT_MIN, 0, 2, 2}}) {
    EXPECT_TRUE(Fails(ground_.BlockRect(rect), kCode));
    EXPECT_TRUE(Fails(ground_.UnblockRect(rect), kCode));
    EXPECT_TRUE(Fails(ground_.SetCostRect(rect, 2), kCode));
    EXPECT_TRUE(Fails(ground_.WriteCells(rect, {2, 2, 2, 2}), kCode));
  }
  EXPECT_TRUE(Fails(ground_.BlockRect({1, 1, INT_MAX, INT_MAX}), kCode));
  ExpectUntouched();
}

TEST_F(Profile, ANegativeSizeIsRefused) {
  for (const CellRect rect : {CellRect{5, 5, -1, 2}, CellRect{5, 5, 2, INT_MIN}}) {
    EXPECT_TRUE(IsInvalid(ground_.BlockRect(rect)));
    EXPECT_TRUE(IsInvalid(ground_.UnblockRect(rect)));
    EXPECT_TRUE(IsInvalid(ground_.SetCostRect(rect, 2)));
  }
  EXPECT_TRUE(IsInvalid(ground_.WriteCells({5, 5, -1, -1}, {2})));
  ExpectUntouched();
}

TEST_F(Profile, ACostOutOfRangeChangesNothing) {
  for (const float cost : {0.f, -0.f, -1.f, kNan, -kInfinity, std::nextafter(kMaxCost, kHuge)}) {
    EXPECT_TRUE(IsInvalid(ground_.SetCost({1, 1}, cost), "cost"));
    EXPECT_TRUE(IsInvalid(ground_.SetCostRect({1, 1, 3, 3}, cost), "cost"));
    EXPECT_TRUE(IsInvalid(ground_.WriteCells({30, 1, 3, 1}, {2, kWall, cost}), "cost"));
  }
  EXPECT_TRUE(IsInvalid(ground_.SetCost({1, 1}, kInfinity), "cost"));
  EXPECT_TRUE(IsInvalid(ground_.SetCostRect({1, 1, 3, 3}, kInfinity), "cost"));
  ExpectUntouched();
}

TEST_F(Profile, WriteCellsNeedsOneCostForEachCell) {
  EXPECT_TRUE(IsInvalid(ground_.WriteCells({0, 0, 2, 2}, {2, 2, 2}), "3"));
  EXPECT_TRUE(IsInvalid(ground_.WriteCells({0, 0, 2, 2}, {2, 2, 2, 2, 2}), "5"));
  ExpectUntouched();
}

TEST(ProfileMemory, OneCostTakesAtMostTwoBytesACell) {
  for (const float cost : {1.f, 3.f}) {
    Terrain terrain(512, 512, cost);
    Random random(1);
    for (float& cell : terrain.costs) {
      if (random.Percent(30)) cell = kWall;
    }
    NavigationManager world = MakeWorld(terrain);
    const size_t bytes = world.GetProfile(0).CountBytes();
    EXPECT_LE(bytes, 2 * terrain.costs.size()) << "cost " << cost;
    EXPECT_GE(bytes, terrain.costs.size() / 10) << "noise needs most of a bit for each cell";
  }
}

TEST(ProfileMemory, UniformChunksShareStorage) {
  constexpr size_t kChunks = size_t{64} * 64;
  constexpr size_t kBitmapBytes = kChunkSide * kChunkSide / 8;
  NavigationManager world = NavigationManager::Create({.width = 2048, .height = 2048}).value();
  GridProfile& ground = world.GetProfile(0);
  EXPECT_LT(ground.CountBytes(), kChunks * kBitmapBytes);
  ASSERT_OK(ground.BlockRect(world.grid().bounds()));
  EXPECT_LT(ground.CountBytes(), kChunks * kBitmapBytes);
}

TEST(ProfileMemory, UndoingEditsGivesTheMemoryBack) {
  Terrain terrain(256, 256);
  Random random(1);
  for (float& cell : terrain.costs) cell = random.Real(0.5f, 9);
  NavigationManager world = MakeWorld(terrain);
  const size_t noisy = world.GetProfile(0).CountBytes();
  world.GetProfile(0).ResetMaps();
  EXPECT_LT(world.GetProfile(0).CountBytes(), noisy / 8);
}

}  // namespace
}  // namespace flownav::test
