// The cells of every kind of shape, turned and moved, against the plain model in Outline.
#include "tests/support/shapes.h"

#include <cmath>
#include <string>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/modelled_world.h"
#include "tests/support/oracles.h"
#include "tests/support/outline.h"

namespace flownav::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// In cells: well above the roundings of a float on these grids.
constexpr double kHair = 2e-4;

std::vector<Cell> CellsBlockedBy(const Obstacle& obstacle, const WorldOptions& options = {},
                                 int side = 12) {
  NavigationManager world = MakeWorld(Terrain(side, side), options);
  EXPECT_OK(world.AddObstacle(InWorldUnits(obstacle, world.grid())));
  return BlockedCells(world.GetProfile(0));
}

// A cell that is covered even when `slack` smaller must be blocked, and one that is not even when
// `slack` larger must be open. On the lattice, a mere touch has an exact answer too.
void ExpectCellsOfOutline(Random& random, const Obstacle& obstacle, Spacing spacing) {
  NavigationManager world = MakeWorld(Terrain(45, 37), RandomScale(random));
  const Obstacle scaled = InWorldUnits(obstacle, world.grid());
  ASSERT_OK(world.AddObstacle(scaled)) << AsCode(scaled);
  const Outline outline(obstacle);
  for (const Cell cell : CellsOf(world.grid().bounds())) {
    const bool blocked = world.GetProfile(0).IsBlocked(cell);
    const bool covered = outline.Covers(cell);
    if (blocked == covered) continue;
    const bool is_close = outline.Covers(cell, kHair) != outline.Covers(cell, -kHair);
    const bool only_touches = outline.Covers(cell, 1e-9) != outline.Covers(cell, -1e-9);
    ASSERT_TRUE(is_close && !(only_touches && spacing == Spacing::kLattice))
        << cell << " is " << (blocked ? "blocked" : "open") << " under " << AsCode(obstacle)
        << " in cells of " << world.grid().cell_size << " from " << world.grid().origin;
  }
}

TEST(Shapes, AgreeWithExactArithmeticOnBordersAndCorners) {
  ForEachSeed(1200, [](Random& random) {
    ShapeDice dice(random, Spacing::kLattice);
    ExpectCellsOfOutline(random, dice.AnyObstacle({45, 37}, random.Pick({1.f, 3.f, 8.f, 25.f})),
                         Spacing::kLattice);
  });
}

TEST(Shapes, AgreeWithTheModelAtAnyAngle) {
  ForEachSeed(1200, [](Random& random) {
    ShapeDice dice(random, Spacing::kFree);
    ExpectCellsOfOutline(random, dice.AnyObstacle({45, 37}, random.Pick({0.2f, 3.f, 8.f, 40.f})),
                         Spacing::kFree);
  });
}

TEST(Shapes, ASliverCoversEveryCellThatItCrosses) {
  ForEachSeed(200, [](Random& random) {
    ShapeDice dice(random, Spacing::kFree);
    const float thin = random.Pick({1e-2f, 1e-4f, 1e-7f, 1e-10f});
    const float length = dice.Number(1, 60);
    const auto shape =
        random.Pick<Shape>({Rectangle{length, thin}, Capsule{thin, length}, Ellipse{length, thin},
                            Ellipse{thin, length}, Polygon{{{0, 0}, {length, 0}, {0, thin}}}});
    ExpectCellsOfOutline(
        random,
        {.position = dice.Point({0, 0}, {45, 37}), .shape = shape, .rotation = dice.Angle()},
        Spacing::kFree);
  });
}

TEST(Shapes, AddingThenRemovingAnyRestoresTheProfile) {
  ForEachSeed(60, [](Random& random) {
    NavigationManager world = MakeWorld(RandomTerrain(random, 40, 35), RandomScale(random));
    const GridProfile& ground = world.GetProfile(0);
    const auto read = [&] {
      std::vector<float> costs;
      for (const Cell cell : CellsOf(ground.grid().bounds())) {
        costs.push_back(ground.GetCost(cell) * (ground.IsBlocked(cell) ? -1.f : 1.f));
      }
      return costs;
    };
    ShapeDice dice(random, random.Pick({Spacing::kLattice, Spacing::kFree}));
    const auto any = [&] {
      Obstacle obstacle = InWorldUnits(dice.AnyObstacle({40, 35}, 12), world.grid());
      if (random.Percent(30)) obstacle.terrain_cost = RandomCost(random);
      obstacle.deck = random.Percent(25);
      return obstacle;
    };
    for (int round = 0; round < 4; ++round) {
      const std::vector<float> before = read();
      const std::vector<ObstacleId> ids = {*world.AddObstacle(any()), *world.AddObstacle(any())};
      ASSERT_OK(world.UpdateObstacle(ids[0], any()));
      for (const ObstacleId id : ids) ASSERT_OK(world.RemoveObstacle(id));
      ASSERT_EQ(read(), before);
      ASSERT_OK(world.AddObstacle(any()));
    }
  });
}

TEST(Shapes, APositiveRotationTurnsXTowardYAndTakesTheOffsetAlong) {
  EXPECT_EQ(
      CellsBlockedBy(
          {.position = {5, 5}, .shape = Rectangle{4, 2}, .rotation = kQuarter, .offset = {3, 0}}),
      CellsOf({4, 6, 2, 4}));
}

TEST(Shapes, APartIsTurnedAboutItsOwnOriginAndThenMoved) {
  const Compound arm = {{{Rectangle{4, 2}, {3, 0}, kQuarter}}};
  EXPECT_EQ(CellsBlockedBy({{5, 5}, arm}), CellsOf({7, 3, 2, 4}));
  EXPECT_EQ(CellsBlockedBy({{5, 5}, Compound{{{arm, {0, -1}, kQuarter}}}}), CellsOf({3, 6, 4, 2}));
}

TEST(Shapes, ADiamondWithItsSidesThroughCornersTakesNoCellThatItTouches) {
  const float side = 2 * std::sqrt(2.f);
  const auto expected = CellsBlockedBy({{5, 5}, Polygon{{{2, 0}, {0, 2}, {-2, 0}, {0, -2}}}});
  EXPECT_EQ(expected.size(), 12);
  for (const float turns : {0.5f, 1.5f, -0.5f}) {
    EXPECT_EQ(
        CellsBlockedBy(
            {.position = {5, 5}, .shape = Rectangle{side, side}, .rotation = turns * kQuarter}),
        expected);
  }
}

TEST(Shapes, ACircleThroughACornerDoesNotTakeTheCellBeyondIt) {
  const Obstacle pond = {.position = {0, 20}, .shape = Circle{13}, .offset = {-1, 0}};
  for (const float size : {1.f, 0.1f, 0.7f}) {
    EXPECT_EQ(CellsBlockedBy(pond, {.cell_size = size}), Outline(pond).Cells({0, 0, 12, 12}));
  }
}

TEST(Shapes, TurnsThatAddUpToAQuarterLeaveEdgesOnTheirBorders) {
  for (const float angle : {0.3f, kQuarter / 2, 2.f, -5.f}) {
    const Compound part = {{{Rectangle{8, 2}, {}, kQuarter - angle}}};
    EXPECT_EQ(CellsBlockedBy({.position = {5, 5}, .shape = part, .rotation = angle}),
              CellsOf({4, 1, 2, 8}))
        << angle;
  }
}

TEST(Shapes, WhatAnOutlineWindsRoundTwiceIsInside) {
  const Polygon twice = {{{0, 0}, {6, 0}, {6, 6}, {1, 6}, {1, 1}, {5, 1}, {5, 5}, {0, 5}}};
  std::vector<Cell> expected = CellsOf({0, 0, 6, 6});
  std::erase(expected, Cell{0, 5});
  EXPECT_EQ(CellsBlockedBy({{}, twice}), expected);
}

TEST(Shapes, BothHalvesOfABowTieAreInsideThoughTheirAreasCancel) {
  EXPECT_EQ(CellsBlockedBy({{}, Polygon{{{0, 0}, {4, 4}, {4, 0}, {0, 4}}}}).size(), 12);
}

TEST(Shapes, AHoleThatIsJoinedToTheOutlineByACutStaysOpen) {
  const Polygon yard = {
      {{0, 0}, {5, 0}, {5, 5}, {0, 5}, {0, 0}, {1, 1}, {1, 4}, {4, 4}, {4, 1}, {1, 1}}};
  std::vector<Cell> expected = CellsOf({0, 0, 5, 5});
  for (const Cell cell : CellsOf({1, 1, 3, 3})) std::erase(expected, cell);
  EXPECT_EQ(CellsBlockedBy({{}, yard}), expected);
}

TEST(Shapes, ASpikeWithNoAreaCoversNothing) {
  for (const Vec2 tip : {Vec2{9, 2}, Vec2{9, 7.5f}, Vec2{2, 9}}) {
    EXPECT_EQ(CellsBlockedBy({{}, Polygon{{{0, 0}, {2, 0}, {2, 2}, tip, {2, 2}, {0, 2}}}}),
              CellsOf({0, 0, 2, 2}))
        << tip;
  }
}

TEST(Shapes, PointsAndEmptyShapesCoverNothing) {
  for (const Shape& shape : std::vector<Shape>{
           PointShape{}, Compound{}, Compound{{{PointShape{}}, {Compound{}}}}, Capsule{0, 5},
           Capsule{-1, 5}, Ellipse{0, 4}, Ellipse{4, -1}, Ellipse{-4, -4}, Polyline{{{1, 1}}},
           Polyline{{{1, 1}, {1, 1}, {1, 1}}, true}}) {
    EXPECT_THAT(CellsBlockedBy({.position = {3.5f, 3.5f}, .shape = shape, .rotation = 1}),
                IsEmpty())
        << AsCode(shape);
  }
}

TEST(Shapes, ACapsuleWithNoLengthIsACircle) {
  EXPECT_EQ(CellsBlockedBy({{5, 5}, Capsule{1, 0}}), CellsOf({4, 4, 2, 2}));
  EXPECT_EQ(CellsBlockedBy({{5, 5}, Capsule{1, -6}}), CellsOf({4, 4, 2, 2}));
}

TEST(Shapes, HugeOnesAreClippedAndKeepTheirNearEdges) {
  for (const float far : {1e5f, 1e12f, 1e30f, kHuge}) {
    SCOPED_TRACE(far);
    for (const Shape& shape :
         std::vector<Shape>{Rectangle{far, far}, Capsule{far, far}, Ellipse{far, far / 2},
                            Polygon{{{-far, -far}, {far, -far}, {0, far}}}}) {
      EXPECT_EQ(CellsBlockedBy({.position = {3, 3}, .shape = shape, .rotation = 0.4f}).size(), 144)
          << AsCode(shape);
    }
    const std::vector<Cell> band = CellsOf({0, 2, 12, 3});
    EXPECT_EQ(CellsBlockedBy({{3, 3.5f}, Capsule{1, far}}), band);
    EXPECT_EQ(CellsBlockedBy({{3, 3.5f}, Ellipse{far, 2}}), band);
    EXPECT_EQ(
        CellsBlockedBy({.position = {3, 3.5f}, .shape = Rectangle{2, far}, .rotation = kQuarter}),
        band);
    EXPECT_EQ(CellsBlockedBy({{0, 3.5f}, Polygon{{{-far, -1}, {far, -1}, {far, 1}, {-far, 1}}}}),
              band);
    EXPECT_EQ(CellsBlockedBy({{0, 3.5f}, Polyline{{{-far, 0}, {far, 0}}}}), CellsOf({0, 3, 12, 1}));
    EXPECT_THAT(CellsBlockedBy({{}, Polyline{{{-far, -far}, {far, -far}, {0, far}}, true}}),
                IsEmpty());
    EXPECT_THAT(CellsBlockedBy({.position = {far, -far}, .shape = Ellipse{9, 5}, .rotation = 1}),
                IsEmpty());
  }
}

TEST(Shapes, ALongSlantedEdgeKeepsItsCells) {
  const std::vector<Cell> line = CellsBlockedBy({{0, 0.5f}, Polyline{{{-20, -20}, {20, 20}}}});
  const std::vector<Cell> half =
      CellsBlockedBy({{0, 0.5f}, Polygon{{{-20, -20}, {20, 20}, {20, -20}}}});
  for (const float far : {1e3f, 1e4f, 1e5f}) {
    EXPECT_EQ(CellsBlockedBy({{0, 0.5f}, Polyline{{{-far, -far}, {far, far}}}}), line) << far;
    EXPECT_EQ(CellsBlockedBy({{0, 0.5f}, Polygon{{{-far, -far}, {far, far}, {far, -far}}}}), half)
        << far;
  }
}

TEST(Polylines, CoverBothSidesOfABorderAndAllFourCellsAtACorner) {
  EXPECT_EQ(CellsBlockedBy({{}, Polyline{{{2.5f, 3}, {4.5f, 3}}}}), CellsOf({2, 2, 3, 2}));
  EXPECT_EQ(CellsBlockedBy({{}, Polyline{{{2.5f, 2.5f}, {3.5f, 3.5f}}}}), CellsOf({2, 2, 2, 2}));
}

TEST(Polylines, AClosedOneHasALastSideAndNoInside) {
  Polyline fence = {{{0.5f, 0.5f}, {2.5f, 0.5f}, {2.5f, 2.5f}, {0.5f, 2.5f}}};
  EXPECT_EQ(CellsBlockedBy({{}, fence}).size(), 7);
  fence.closed = true;
  EXPECT_THAT(CellsBlockedBy({{}, fence}),
              ElementsAre(Cell{0, 0}, Cell{1, 0}, Cell{2, 0}, Cell{0, 1}, Cell{2, 1}, Cell{0, 2},
                          Cell{1, 2}, Cell{2, 2}));
}

TEST(Polylines, LeaveNoDiagonalGap) {
  ForEachSeed(300, [](Random& random) {
    ShapeDice dice(random, random.Pick({Spacing::kLattice, Spacing::kFree}));
    Obstacle fence = {.position = {12, 12}, .rotation = dice.Angle()};
    std::vector<Vec2> points(random.Int(2, 5));
    for (Vec2& point : points) point = dice.Point({-8, -8}, {8, 8});
    if (random.Percent(30)) fence.rotation = kQuarter / 2;
    fence.shape = Polyline{points};
    // Its cells are joined by their sides, so as ground they would be one region.
    Terrain inverse(24, 24, kWall);
    const std::vector<Cell> cells = CellsBlockedBy(fence, RandomScale(random), 24);
    for (const Cell cell : cells) inverse.costs[inverse.Index(cell)] = 1;
    NavigationManager world = MakeWorld(inverse);
    const Nodes nodes(world.GetProfile(0), 0);
    for (const Cell cell : cells) {
      ASSERT_EQ(nodes.Region(cell), nodes.Region(cells[0])) << AsCode(fence);
    }
  });
}

void ExpectRefused(const Obstacle& obstacle, const std::string& cause) {
  NavigationManager world = MakeWorld(Terrain(8, 8));
  const ObstacleId id = world.AddObstacle({{3, 3}, Circle{1}}).value();
  const uint64_t hash = world.StateHash();
  EXPECT_TRUE(IsInvalid(world.AddObstacle(obstacle), cause));
  EXPECT_TRUE(IsInvalid(world.UpdateObstacle(id, obstacle), cause));
  EXPECT_TRUE(IsInvalid(world.sensors().Add({.position = obstacle.position,
                                             .shape = obstacle.shape,
                                             .rotation = obstacle.rotation,
                                             .offset = obstacle.offset}),
                        cause));
  EXPECT_EQ(world.StateHash(), hash);
}

TEST(BadShapes, ADegeneratePolygonIsRefused) {
  for (const std::vector<Vec2>& points : std::vector<std::vector<Vec2>>{
           {}, {{1, 1}}, {{0, 0}, {3, 1}}, {{1, 1}, {1, 1}, {1, 1}}, {{0, 0}, {4, 2}, {2, 1}}}) {
    ExpectRefused({.shape = Polygon{points}}, "polygon");
  }
  ExpectRefused({.shape = Polyline{}}, "polyline");
}

TEST(BadShapes, NumbersThatAreNotFiniteAreNamedWhereverTheyAre) {
  for (const float bad : {kNan, kInfinity, -kInfinity}) {
    ExpectRefused({.rotation = bad}, "rotation");
    ExpectRefused({.offset = {0, bad}}, "offset");
    ExpectRefused({.shape = Capsule{bad, 1}}, "capsule");
    ExpectRefused({.shape = Capsule{1, bad}}, "capsule");
    ExpectRefused({.shape = Ellipse{1, bad}}, "ellipse");
    ExpectRefused({.shape = Polygon{{{0, 0}, {1, 0}, {1, bad}}}}, "point 2");
    ExpectRefused({.shape = Polyline{{{0, 0}, {bad, 0}}}}, "point 1");
    ExpectRefused({.shape = Compound{{{Circle{1}}, {Circle{bad}}}}}, "part 1");
    ExpectRefused({.shape = Compound{{{Circle{1}, {bad, 0}}}}}, "offset");
    ExpectRefused({.shape = Compound{{{Circle{1}, {}, bad}}}}, "rotation");
  }
}

TEST(BadShapes, TheLimitsOfNestingAndPointsAreNamed) {
  Shape nested = Circle{1};
  for (int i = 0; i < kMaxNesting; ++i) nested = Compound{{{nested}}};
  EXPECT_EQ(CellsBlockedBy({{5, 5}, nested}), CellsOf({4, 4, 2, 2}));
  ExpectRefused({.shape = Compound{{{nested}}}}, "64");

  Polyline zigzag;
  for (int i = 0; i < kMaxShapePoints; ++i) zigzag.points.push_back({i % 2 == 0 ? 0.f : 1.f, 0});
  EXPECT_EQ(CellsBlockedBy({{0.5f, 0.5f}, zigzag}), CellsOf({0, 0, 2, 1}));
  ExpectRefused({.shape = Compound{{{zigzag}, {zigzag}}}}, "65536");
  zigzag.points.emplace_back();
  ExpectRefused({.shape = zigzag}, "65536");
}

}  // namespace
}  // namespace flownav::test
