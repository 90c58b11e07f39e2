// Which cells a shape covers.
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/frame.h"
#include "tests/support/modelled_world.h"
#include "tests/support/oracles.h"

namespace flownav::test {
namespace {

std::vector<Cell> Footprint(NavigationManager& world, Vec2 position, const Shape& shape) {
  const ObstacleId id = world.AddObstacle({.position = position, .shape = shape}).value();
  std::vector<Cell> cells = BlockedCells(world.GetProfile(0));
  EXPECT_OK(world.RemoveObstacle(id));
  return cells;
}

void ExpectFootprint(Frame& frame, Vec2 position, const Shape& shape, CellRect rect) {
  std::vector<Cell> expected = CellsOf(rect);
  for (Cell& cell : expected) cell = frame.CellAt(cell);
  EXPECT_THAT(Footprint(frame.world(), position, shape),
              testing::UnorderedElementsAreArray(expected));
}

TEST(Coverage, AnEdgeOnABorderDoesNotTakeTheNextCell) {
  ForEachFrame(Terrain(40, 9), [](Frame& frame) {
    for (int x = 3; x < 38; ++x) {
      ExpectFootprint(frame, frame.Point(x, 3), frame.Box(2, 2), {x - 1, 2, 2, 2});
      ExpectFootprint(frame, frame.Point(x + 0.5, 4.5), frame.Box(3, 5), {x - 1, 2, 3, 5});
      ExpectFootprint(frame, frame.Point(x, 3), Circle{frame.Length(1)}, {x - 1, 2, 2, 2});
      ExpectFootprint(frame, frame.Center({x, 3}), Circle{frame.Length(0.5f)}, {x, 3, 1, 1});
    }
  });
}

TEST(Coverage, AnEdgeJustPastABorderTakesTheNextCell) {
  ForEachFrame(Terrain(9, 7), [](Frame& frame) {
    ExpectFootprint(frame, frame.Point(3, 3), frame.Box(2.002f, 2), {1, 2, 4, 2});
    ExpectFootprint(frame, frame.Point(3.001, 3), frame.Box(2, 2), {2, 2, 3, 2});
  });
}

TEST(Coverage, ATinyShapeCoversEveryCellThatItOverlaps) {
  ForEachFrame(Terrain(9, 7), [](Frame& frame) {
    for (const Shape& shape :
         {Shape{frame.Box(0.01f, 0.01f)}, Shape{Circle{frame.Length(0.005f)}}}) {
      ExpectFootprint(frame, frame.Point(3, 3), shape, {2, 2, 2, 2});
      ExpectFootprint(frame, frame.Point(3.5, 3), shape, {3, 2, 1, 2});
      ExpectFootprint(frame, frame.Point(3.5, 3.5), shape, {3, 3, 1, 1});
    }
  });
}

TEST(Coverage, AShapeThinnerThanARoundingStillCoversItsCell) {
  ForEachFrame(Terrain(9, 7), [](Frame& frame) {
    ExpectFootprint(frame, frame.Point(3.5, 3.5), frame.Box(1e-20f, 1e-20f), {3, 3, 1, 1});
    ExpectFootprint(frame, frame.Point(3.5, 3.5), frame.Box(3, 1e-20f), {2, 3, 3, 1});
    ExpectFootprint(frame, frame.Point(3.5, 3.5), Circle{1e-20f}, {3, 3, 1, 1});
  });
}

TEST(Coverage, ASizeOfZeroOrLessCoversNothing) {
  NavigationManager world = MakeWorld(Terrain(8, 8));
  for (const Shape& shape :
       {Shape{Rectangle{0, 4}}, Shape{Rectangle{4, 0}}, Shape{Rectangle{-3, 4}},
        Shape{Rectangle{-3, -3}}, Shape{Circle{0}}, Shape{Circle{-2}}}) {
    EXPECT_THAT(Footprint(world, {3.5f, 3.5f}, shape), testing::IsEmpty());
  }
  EXPECT_EQ(world.GetProfile(0).revision(), 0);
}

TEST(Coverage, WhatLiesOffTheGridIsClipped) {
  ForEachFrame(Terrain(9, 7), [](Frame& frame) {
    ExpectFootprint(frame, frame.Point(0, 0), frame.Box(4, 2), {0, 0, 2, 1});
    ExpectFootprint(frame, frame.Point(-1, 3), frame.Box(2, 2), {});
    ExpectFootprint(frame, frame.Point(-50, 90), Circle{frame.Length(20)}, {});
    ExpectFootprint(frame, {kHuge, -kHuge}, frame.Box(5, 5), {});
    ExpectFootprint(frame, {1e20f, 0}, Circle{1e19f}, {});
  });
}

TEST(Coverage, AShapeOfAnySizeIsClipped) {
  ForEachFrame(Terrain(9, 7), [](Frame& frame) {
    for (const float size : {1e5f, 1e12f, kHuge}) {
      ExpectFootprint(frame, frame.Point(3, 3), Rectangle{size, size}, {0, 0, 9, 7});
      ExpectFootprint(frame, frame.Point(3, 3), Circle{size}, {0, 0, 9, 7});
    }
    ExpectFootprint(frame, frame.Point(3, 3), frame.Box(1e30f, 2), {0, 2, 9, 2});
    ExpectFootprint(frame, frame.Point(3, 3), frame.Box(1e30f, 2.2f), {0, 1, 9, 4});
  });
}

TEST(Coverage, BordersHoldAtTheFarEndOfTheLargestWorld) {
  for (const float size : {1.f, 0.1f, 0.7f, 32.f}) {
    NavigationManager world = MakeWorld(Terrain(kMaxGridSide, 1), {.cell_size = size});
    for (int x = kMaxGridSide - 12; x < kMaxGridSide; ++x) {
      const Vec2 position = PointAt(world.grid(), x, 0.5);
      EXPECT_EQ(Footprint(world, position, Rectangle{2 * size, size}), CellsOf({x - 1, 0, 2, 1}));
      EXPECT_EQ(Footprint(world, position - Vec2{size, 0}, Rectangle{2.1f * size, size}),
                CellsOf({x - 3, 0, 4, 1}));
    }
  }
}

TEST(Coverage, AgreesWithExactArithmetic) {
  ForEachSeed(600, [](Random& random) {
    NavigationManager world = MakeWorld(Terrain(45, 37), RandomScale(random));
    const GridGeometry& grid = world.grid();
    const ExactShape shape = ExactShape::AtRandom(random, grid);
    std::vector<Cell> expected = CellsOf(grid.bounds());
    std::erase_if(expected, [&](Cell cell) { return !shape.Covers(cell); });
    EXPECT_EQ(Footprint(world, shape.Position(grid), shape.ToShape(grid)), expected);
  });
}

}  // namespace
}  // namespace flownav::test
