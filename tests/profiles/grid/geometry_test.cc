#include <cmath>
#include <optional>

#include "tests/support/expect.h"
#include "tests/support/modelled_world.h"
#include "tests/support/terrain.h"

namespace flownav::test {
namespace {

TEST(Geometry, APartCellAtTheEdgeCountsAsAWholeOne) {
  const auto world =
      NavigationManager::Create({.width = 100, .height = 64, .cell_size = 32, .origin = {-5, 7}});
  ASSERT_OK(world);
  EXPECT_EQ(world->grid(), (GridGeometry{4, 2, 32, {-5, 7}}));
  EXPECT_EQ(world->grid().bounds(), (CellRect{0, 0, 4, 2}));
}

TEST(Geometry, AWorldSmallerThanACellHasOne) {
  const auto world = NavigationManager::Create({.width = 1e-20f, .height = 0.5f});
  ASSERT_OK(world);
  EXPECT_EQ(world->grid().bounds(), (CellRect{0, 0, 1, 1}));
}

TEST(Geometry, PointsMapToCellsByFloor) {
  const GridGeometry grid = {4, 3, 2, {-4, 10}};
  EXPECT_EQ(grid.CellAt({-4, 10}), (Cell{0, 0}));
  EXPECT_EQ(grid.CellAt({-2.001f, 11.999f}), (Cell{0, 0}));
  EXPECT_EQ(grid.CellAt({-2, 12}), (Cell{1, 1}));
  EXPECT_EQ(grid.CellAt({std::nextafter(4.f, 0.f), std::nextafter(16.f, 0.f)}), (Cell{3, 2}));
}

TEST(Geometry, PointsOffTheGridHaveNoCell) {
  const GridGeometry grid = {4, 3, 2, {-4, 10}};
  for (const Vec2 point :
       {Vec2{-4.001f, 11}, Vec2{0, 9.999f}, Vec2{4, 11}, Vec2{0, 16}, Vec2{kHuge, 11},
        Vec2{0, -kHuge}, Vec2{kNan, 11}, Vec2{0, kNan}, Vec2{kInfinity, 11}, Vec2{0, -kInfinity}}) {
    EXPECT_EQ(grid.CellAt(point), std::nullopt) << point;
  }
}

TEST(Geometry, TheCentreOfACellLiesInIt) {
  EXPECT_EQ((GridGeometry{4, 3, 2, {-4, 10}}.CenterOf({1, 2})), (Vec2{-1, 15}));
  ForEachSeed(500, [](Random& random) {
    const WorldOptions scale = RandomScale(random);
    const GridGeometry grid = {kMaxGridSide, kMaxGridSide, scale.cell_size, scale.origin};
    const Cell cell = random.CellIn(grid.columns, grid.rows);
    EXPECT_EQ(grid.CellAt(grid.CenterOf(cell)), cell);
  });
}

TEST(Geometry, ASizeMustBePositiveAndFinite) {
  for (const float bad : {0.f, -1.f, kNan, kInfinity, -kInfinity}) {
    EXPECT_TRUE(IsInvalid(NavigationManager::Create({.width = bad, .height = 8}), "width"));
    EXPECT_TRUE(IsInvalid(NavigationManager::Create({.width = 8, .height = bad}), "height"));
    EXPECT_TRUE(
        IsInvalid(NavigationManager::Create({.width = 8, .height = 8, .cell_size = bad}), "cell"));
  }
  for (const Vec2 bad : {Vec2{kNan, 0}, Vec2{0, kInfinity}, Vec2{-kHuge, 0}}) {
    EXPECT_TRUE(
        IsInvalid(NavigationManager::Create({.width = 8, .height = 8, .origin = bad}), "origin"));
  }
}

TEST(Geometry, AnErrorNamesTheLimitThatWasPassed) {
  EXPECT_OK(NavigationManager::Create({.width = kMaxGridSide, .height = kMaxGridSide}));
  for (const float side : {kMaxGridSide + 0.5f, 5e9f, kHuge}) {
    EXPECT_TRUE(IsInvalid(NavigationManager::Create({.width = side, .height = 1}), "16384"));
    EXPECT_TRUE(IsInvalid(NavigationManager::Create({.width = 1, .height = side}), "16384"));
  }
  const auto create = [](float size) {
    return NavigationManager::Create({.width = size, .height = size, .cell_size = size});
  };
  EXPECT_OK(create(kMinCellSize));
  EXPECT_OK(create(kMaxCellSize));
  EXPECT_TRUE(IsInvalid(create(kMinCellSize / 2), "cell"));
  EXPECT_TRUE(IsInvalid(create(kMaxCellSize * 2), "cell"));
}

}  // namespace
}  // namespace flownav::test
