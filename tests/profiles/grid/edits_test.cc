// Bulk edits and transactions, case by case.
#include <climits>
#include <numbers>
#include <string>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/terrain.h"

namespace flownav::test {
namespace {

using Picture = std::vector<std::string>;

// The opposite of Draw.
Picture PictureOf(const GridProfile& profile) {
  Picture rows(profile.grid().rows);
  for (const Cell cell : CellsOf(profile.grid().bounds())) {
    const int cost = static_cast<int>(profile.GetCost(cell));
    rows[cell.y] += profile.IsBlocked(cell) ? '#' : cost == 1 ? '.' : static_cast<char>('0' + cost);
  }
  return rows;
}

Picture Edited(const Picture& before, const std::vector<Edit>& edits) {
  NavigationManager world = MakeWorld(Draw(before));
  EXPECT_OK(world.GetProfile(0).Apply(edits));
  return PictureOf(world.GetProfile(0));
}

TEST(Edits, ADiagonalLineLeavesNoGap) {
  EXPECT_EQ(Edited({"....", "....", "...."}, {FillLine{{0, 0}, {2, 2}, kWallPaint}}),
            (Picture{"##..", "###.", ".##."}));
}

TEST(Edits, ALineOfNoLengthIsItsCell) {
  EXPECT_EQ(Edited({"..."}, {FillLine{{1, 0}, {1, 0}, kWallPaint}}), Picture{".#."});
}

TEST(Edits, AShapeIsTurnedAndClipped) {
  const FillShape bar = {{1.5f, 0}, Rectangle{4, 1}, {.cost = 3}, std::numbers::pi_v<float> / 2};
  EXPECT_EQ(Edited({"...", "...", "..."}, {bar}), (Picture{".3.", ".3.", "..."}));
}

TEST(Edits, AFloodStopsAtCornersOtherCostsAndEarlierEdits) {
  EXPECT_EQ(Edited({"..#..", ".#...", "2...."},
                   {FloodFill{{0, 0}, {.cost = 5}}, FillRect{{3, 0, 1, 3}, kWallPaint},
                    FloodFill{{4, 0}, {.cost = 7}}}),
            (Picture{"55##7", "5#.#7", "2..#7"}));
}

TEST(Edits, TilesReplaceAllThatWasThere) {
  const WriteTiles tiles = {.rect = {0, 0, 4, 1},
                            .ids = {1, 2, 3, 9},
                            .table = {{1, kWallPaint}, {2, {.cost = 4}}, {3, {}}},
                            .otherwise = {.cost = 2}};
  EXPECT_EQ(Edited({".#5#7"}, {tiles}), Picture{"#4.27"});
}

TEST(Edits, ACopyDoesNotFollowItsOriginal) {
  NavigationManager world = MakeWorld(Draw({"#3.."}));
  ASSERT_OK(world.AddObstacle({.position = {2.5f, 0.5f}, .shape = Rectangle{1, 1}}));
  ASSERT_OK(world.GetProfile(1).MarkBlocked({3, 0}));
  ASSERT_OK(world.GetProfile(1).Apply({CopyProfile{.from = 0}}));
  ASSERT_OK(world.GetProfile(2).Apply({CopyProfile{.from = 0, .footprints = false}}));
  world.GetProfile(0).ResetMaps();
  EXPECT_EQ(PictureOf(world.GetProfile(1)), Picture{"#3#."});
  EXPECT_EQ(PictureOf(world.GetProfile(2)), Picture{"#3.."});
  ASSERT_OK(world.GetProfile(2).Apply({CopyProfile{.from = 200}}));
  EXPECT_EQ(PictureOf(world.GetProfile(2)), Picture{"...."});
}

TEST(Edits, EditsThatCancelOutAreNoRevisionAndNeedNoUndo) {
  NavigationManager world = MakeWorld(Terrain(70, 70));
  GridProfile& ground = world.GetProfile(0);
  const CellRect all = world.grid().bounds();
  EXPECT_THAT(ground.Transact({FillRect{all, kWallPaint}, FillRect{all, kBlankPaint}}).value(),
              testing::IsEmpty());
  EXPECT_THAT(ground.Transact({}).value(), testing::IsEmpty());
  EXPECT_EQ(ground.revision(), 0);
}

TEST(Edits, OneBadEditAmongGoodOnesChangesNothing) {
  constexpr auto kOff = absl::StatusCode::kOutOfRange;
  constexpr auto kBad = absl::StatusCode::kInvalidArgument;
  const CellRect two = {0, 0, 2, 1};
  const std::vector<std::pair<Edit, absl::StatusCode>> cases = {
      {FillRect{{39, 0, 2, 1}, kWallPaint}, kOff},
      {FillRect{{1, 1, INT_MAX, INT_MAX}, kWallPaint}, kOff},
      {FillRect{{3, 3, -1, 1}, kWallPaint}, kBad},
      {FillRect{two, {.cost = 0}}, kBad},
      {FillLine{{0, 0}, {40, 0}, kWallPaint}, kOff},
      {FillLine{{INT_MIN, 0}, {0, 0}, kWallPaint}, kOff},
      {FillLine{{0, 0}, {1, 0}, {.cost = kNan}}, kBad},
      {FillShape{{kNan, 0}, Circle{1}, kWallPaint}, kBad},
      {FillShape{{1, 1}, Circle{1}, kWallPaint, kInfinity}, kBad},
      {FillShape{{1, 1}, Polygon{}, kWallPaint}, kBad},
      {FillShape{{-9, -9}, Circle{1}, {.cost = -1}}, kBad},
      {FloodFill{{0, -1}, kWallPaint}, kOff},
      {FloodFill{{0, 0}, {.cost = kInfinity}}, kBad},
      {WriteTiles{two, {1}}, kBad},
      {WriteTiles{two, {1, 1, 1}}, kBad},
      {WriteTiles{{-1, 0, 2, 1}, {1, 1}}, kOff},
      {WriteTiles{two, {1, 1}, {{1, {.cost = 2 * kMaxCost}}}}, kBad},
      {WriteTiles{two, {1, 1}, {}, {.cost = 0}}, kBad},
      {PaintRuns{two, {{1, kWallPaint}}}, kBad},
      {PaintRuns{two, {{3, kWallPaint}, {-1, kWallPaint}}}, kBad},
      {PaintRuns{two, {{INT_MAX, kWallPaint}, {INT_MAX, kWallPaint}, {4, kWallPaint}}}, kBad},
      {PaintRuns{two, {{2, {.cost = kNan}}}}, kBad},
      {PaintRuns{{0, 40, 2, 1}, {{2, kWallPaint}}}, kOff}};
  NavigationManager world = MakeWorld(Terrain(40, 40));
  GridProfile& ground = world.GetProfile(0);
  const uint64_t hash = world.StateHash();
  const Edit good = FillRect{{0, 0, 40, 40}, {.cost = 2}};
  for (size_t i = 0; i < cases.size(); ++i) {
    SCOPED_TRACE(i);
    const auto& [bad, code] = cases[i];
    EXPECT_TRUE(Fails(ground.Apply({good, bad, good}), code));
    EXPECT_TRUE(Fails(ground.Transact({good, bad}), code));
    EXPECT_EQ(ground.revision(), 0);
    EXPECT_EQ(world.StateHash(), hash);
  }
}

TEST(Edits, AnOldFieldRoutesThroughATransactionAndItsUndo) {
  NavigationManager world = MakeWorld(Terrain(80, 40));
  GridProfile& ground = world.GetProfile(0);
  FlowField field = world.GetField({.goal = Goal::At({70.5f, 5.5f})}).value();
  const Vec2 start = {10.5f, 5.5f};
  field.SolveAll();
  const auto undo = ground.Transact({FillLine{{20, 0}, {59, 39}, kWallPaint}}).value();
  EXPECT_EQ(field.Sample(start).state, SampleState::kUnreachable);
  const auto redo = ground.Transact(undo).value();
  EXPECT_FLOAT_EQ(field.Sample(start).cost, 60);
  ASSERT_OK(ground.Apply({FloodFill{{0, 0}, {.cost = 2}}}));
  EXPECT_FLOAT_EQ(field.Sample(start).cost, 120);
  ASSERT_OK(ground.Apply(redo));
  EXPECT_EQ(field.Sample(start).state, SampleState::kUnreachable);
}

TEST(Edits, TheUndoOfALongLineOrALargeFillIsSmall) {
  NavigationManager world = NavigationManager::Create({.width = 1024, .height = 1024}).value();
  for (const Edit& edit : {Edit(FillLine{{0, 0}, {1023, 1023}, kWallPaint}),
                           Edit(FillRect{world.grid().bounds(), {.cost = 2}})}) {
    const std::vector<Edit> undo = world.GetProfile(0).Transact({edit}).value();
    size_t size = undo.size();
    for (const Edit& part : undo) {
      if (const auto* runs = std::get_if<PaintRuns>(&part)) size += runs->runs.size();
      if (const auto* tiles = std::get_if<WriteTiles>(&part)) size += tiles->ids.size();
    }
    EXPECT_LT(size, 8 * 1024);
  }
}

}  // namespace
}  // namespace flownav::test
