// Shapes and obstacles as a physics engine gets them.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "flownav/physics_export.h"
#include "tests/nav/levels/streaming/plane.h"
#include "tests/support/expect.h"
#include "tests/support/terrain.h"

namespace flownav::test {
namespace {

using Outline = std::vector<Vec2>;
constexpr float kQuarterTurn = std::numbers::pi_v<float> / 2;

// Every point that is not an end of a side is strictly on the inner hand of it.
bool IsStrictlyConvex(const Outline& points) {
  for (size_t i = 0; i < points.size(); ++i) {
    const Vec2 a = points[i];
    const Vec2 b = points[(i + 1) % points.size()];
    for (size_t j = 2; j < points.size(); ++j) {
      const Vec2 p = points[(i + j) % points.size()];
      const double turn =
          (double{b.x} - a.x) * (double{p.y} - a.y) - (double{b.y} - a.y) * (double{p.x} - a.x);
      if (turn <= 0) return false;
    }
  }
  return points.size() >= 3;
}

std::vector<Outline> CheckedParts(const Outline& outline, int max_vertices = 8) {
  const std::vector<ShapePart> exported =
      ExportShape(Polygon{outline}, {}, 0, {max_vertices}).value();
  std::vector<Outline> parts;
  for (const ShapePart& part : exported) {
    parts.push_back(std::get<Polygon>(part.shape).points);
    EXPECT_TRUE(IsStrictlyConvex(parts.back())) << testing::PrintToString(parts.back());
    EXPECT_LE(parts.back().size(), max_vertices);
  }
  return parts;
}

double TotalArea(const std::vector<Outline>& parts) {
  double area = 0;
  for (const Outline& part : parts) area += AreaOf(part);
  return area;
}

// The samples are at irrational steps, so that none falls on an edge.
void ExpectOnePartWhereverItWinds(const Outline& outline, const std::vector<Outline>& parts,
                                  double side) {
  for (int i = 1; i <= 400; ++i) {
    const double x = std::fmod(i * std::numbers::phi, 1) * side;
    const double y = std::fmod(i * std::numbers::sqrt2, 1) * side;
    int cover = 0;
    for (const Outline& part : parts) cover += WindingRound(part, x, y);
    ASSERT_EQ(cover, WindingRound(outline, x, y) != 0 ? 1 : 0) << x << ", " << y;
  }
}

// `count` points round (50, 50), at the distances that `radius` gives.
template <class Radius>
Outline Star(int count, double turns, const Radius& radius) {
  Outline points;
  for (int i = 0; i < count; ++i) {
    const double angle = 2 * std::numbers::pi * turns * i / count;
    const double length = radius();
    points.push_back({static_cast<float>(50 + length * std::cos(angle)),
                      static_cast<float>(50 + length * std::sin(angle))});
  }
  return points;
}

void ExpectPartsOfASimplePolygon(const Outline& outline, int max_vertices, double side) {
  const std::vector<Outline> parts = CheckedParts(outline, max_vertices);
  EXPECT_NEAR(TotalArea(parts), std::abs(AreaOf(outline)), 1e-7);
  for (const Outline& part : parts) {
    for (const Vec2 point : part) EXPECT_EQ(std::count(outline.begin(), outline.end(), point), 1);
  }
  ExpectOnePartWhereverItWinds(outline, parts, side);
}

TEST(ExportShapes, AConcavePolygonIsConvexPartsOfItsOwnPointsAndArea) {
  ForEachSeed(60, [](Random& random) {
    const int count = random.Int(3, 40);
    const double turns = random.Pick({1, -1});
    const Outline star = Star(count, turns, [&] { return random.Real(5, 50); });
    ExpectPartsOfASimplePolygon(star, random.Pick({3, 4, 8, 100}), 100);
  });
}

// These wind about, and have many points in line.
TEST(ExportShapes, TheOutlinesOfRandomWallsAreCutUpToo) {
  ForEachSeed(20, [](Random& random) {
    Terrain terrain(12, 12);
    for (float& cost : terrain.costs) cost = random.Percent(58) ? kWall : 1;
    NavigationManager world = MakeWorld(terrain);
    const auto chunks = ExportCells(world.GetProfile(0), {ExportForm::kOutlines}).value();
    for (const ExportedOutline& outline : chunks.at(0).outlines) {
      ExpectPartsOfASimplePolygon(outline.points, random.Pick({3, 8}), 12);
    }
  });
}

TEST(ExportShapes, ATangledPolygonIsWhatItWindsRound) {
  ForEachSeed(120, [](Random& random) {
    // Whole numbers give sides that overlap, touch, and cross at one point.
    const bool whole = random.Percent(60);
    const auto draw = [&] { return whole ? random.Int(0, 5) : random.Real(0, 5); };
    Outline outline = {{1, 1}, {4, 2}, {2, 4}};
    for (int i = random.Int(1, 12); i > 0; --i) outline.push_back({draw(), draw()});
    ExpectOnePartWhereverItWinds(outline, CheckedParts(outline, random.Pick({3, 4, 8})), 5);
  });
}

TEST(ExportShapes, KnownPolygonsHaveFewParts) {
  const Outline ell = {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
  EXPECT_EQ(CheckedParts(ell).size(), 2);
  EXPECT_EQ(CheckedParts(Star(8, 1, [] { return 9; })).size(), 1);
  const Outline padded = {{1, 0}, {2, 0}, {2, 0}, {2, 2}, {5, 5}, {2, 2}, {0, 2}, {0, 0}, {1, 0}};
  EXPECT_THAT(CheckedParts(padded), testing::ElementsAre(testing::SizeIs(4)));
  for (const Outline& bow_tie :
       {Outline{{0, 0}, {2, 2}, {2, 0}, {0, 2}}, Outline{{0, 0}, {2, 2}, {0, 2}, {2, 0}}}) {
    EXPECT_EQ(CheckedParts(bow_tie).size(), 2);
    EXPECT_EQ(TotalArea(CheckedParts(bow_tie)), 2);
  }
}

TEST(ExportShapes, APentagramKeepsItsMiddle) {
  // Ten triangles from the centre, each between a tip and an inner corner.
  const double inner = 10 / (std::numbers::phi * std::numbers::phi);
  EXPECT_NEAR(TotalArea(CheckedParts(Star(5, 2, [] { return 10; }))),
              5 * 10 * inner * std::sin(std::numbers::pi / 5), 1e-3);
}

TEST(ExportShapesSlowTest, TheLargestPolygonIsCutUpUnlessItIsAllCrossings) {
  Random random(1);
  const Outline coast = Star(kMaxShapePoints, 1, [&] { return random.Real(4000, 4010); });
  EXPECT_NEAR(TotalArea(CheckedParts(coast)) / AreaOf(coast), 1, 1e-9);
  EXPECT_TRUE(Fails(ExportShape(Polygon{Star(kMaxShapePoints, 30001, [] { return 4000; })}),
                    absl::StatusCode::kResourceExhausted, "tangled"));
}

TEST(ExportShapes, AnEllipseIsTheCapsuleAlongItsLongAxis) {
  EXPECT_THAT(ExportShape(Ellipse{10, 4}, {1, 2}).value(),
              testing::ElementsAre(ShapePart{Capsule{2, 6}, {1, 2}}));
  EXPECT_THAT(ExportShape(Ellipse{4, 10}).value(),
              testing::ElementsAre(ShapePart{Capsule{2, 6}, {}, kQuarterTurn}));
  EXPECT_THAT(ExportShape(Ellipse{4, 4}).value(), testing::ElementsAre(ShapePart{Circle{2}}));
}

TEST(ExportShapes, APolylineIsAChainWithNoEmptyLink) {
  EXPECT_THAT(ExportShape(Polyline{{{0, 0}, {1, 0}, {1, 0}, {1, 1}, {0, 0}}, true}).value(),
              testing::ElementsAre(ShapePart{Polyline{{{0, 0}, {1, 0}, {1, 1}}, true}}));
  EXPECT_THAT(ExportShape(Polyline{{{0, 0}, {1, 0}}, true}).value(),
              testing::ElementsAre(ShapePart{Polyline{{{0, 0}, {1, 0}}}}));
}

TEST(ExportShapes, WhatCoversNothingIsLeftOut) {
  for (const Shape& shape :
       std::vector<Shape>{PointShape{}, Rectangle{0, 3}, Circle{-1}, Capsule{0, 3}, Ellipse{3, 0},
                          Ellipse{-2, -3}, Polyline{{{1, 1}, {1, 1}}, true}, Compound{}}) {
    EXPECT_THAT(ExportShape(shape).value(), testing::IsEmpty()) << shape.index();
  }
}

TEST(ExportShapes, AnObstacleIsFlattenedIntoTheWorld) {
  const Compound inner = {{{Circle{1}, {0, 2}}}};
  const Obstacle obstacle = {.position = {10, 20},
                             .shape = Compound{{{Rectangle{4, 2}}, {inner, {3, 0}}}},
                             .rotation = kQuarterTurn,
                             .offset = {1, 0}};
  EXPECT_THAT(ExportObstacle(obstacle).value(),
              testing::ElementsAre(ShapePart{Rectangle{4, 2}, {10, 21}, kQuarterTurn},
                                   ShapePart{Circle{1}, {8, 24}, kQuarterTurn}));
}

TEST(ExportShapes, AWorldGivesItsActiveSolidObstacles) {
  NavigationManager world = MakeWorld(Terrain(16, 16));
  ASSERT_OK(world.AddObstacle({.shape = Circle{2}, .terrain_cost = 3}));
  ASSERT_OK(world.AddObstacle({.shape = Circle{2}, .deck = true}));
  ASSERT_OK(world.AddObstacle({.shape = Circle{2}, .active = false}));
  ASSERT_OK(world.AddObstacle({.shape = PointShape{}}));
  const ObstacleId tree = world.AddObstacle({{4, 5}, Circle{1}, {}, {}, {}, 77}).value();
  const std::vector<ExportedObstacle> exported = ExportObstacles(world).value();
  ASSERT_EQ(exported.size(), 1);
  EXPECT_EQ(exported[0].id, tree);
  EXPECT_EQ(exported[0].user, 77);
  EXPECT_THAT(exported[0].parts, testing::ElementsAre(ShapePart{Circle{1}, {4, 5}}));
}

TEST(ExportShapes, AnObstaclePastTheGreatestFloatDoesNotSpoilTheRest) {
  NavigationManager world = MakeWorld(Terrain(16, 16));
  ASSERT_OK(world.AddObstacle({.position = {3e38f, 0}, .shape = Circle{1}, .offset = {3e38f, 0}}));
  ASSERT_OK(world.AddObstacle({.position = {4, 5}, .shape = Circle{1}}));
  EXPECT_THAT(ExportObstacles(world).value().at(1).parts,
              testing::ElementsAre(ShapePart{Circle{1}, {4, 5}}));
}

TEST(ExportShapes, BadInputIsNamed) {
  EXPECT_TRUE(IsInvalid(ExportShape(Circle{1}, {}, 0, {.max_vertices = 2}), "max_vertices"));
  EXPECT_TRUE(IsInvalid(ExportShape(Circle{kNan}), "radius"));
  EXPECT_TRUE(IsInvalid(ExportShape(Polygon{{{0, 0}, {1, 1}}})));
  EXPECT_TRUE(IsInvalid(ExportObstacle({.shape = Circle{1}, .rotation = kInfinity}), "rotation"));
  EXPECT_TRUE(IsInvalid(ExportObstacle({.position = {kNan, 0}, .shape = Circle{1}}), "position"));
}

TEST(ExportShapes, APolylineWhoseEndsCoincideIsAClosedChain) {
  EXPECT_THAT(ExportShape(Polyline{{{0, 0}, {1, 0}, {1, 1}, {0, 0}, {0, 0}}}).value(),
              testing::ElementsAre(ShapePart{Polyline{{{0, 0}, {1, 0}, {1, 1}}, true}}));
  EXPECT_THAT(ExportShape(Polyline{{{0, 0}, {1, 0}, {0, 0}}}).value(),
              testing::ElementsAre(ShapePart{Polyline{{{0, 0}, {1, 0}}}}));
}

}  // namespace
}  // namespace flownav::test
