// The helpers that need no world, and the rule of collision groups.
#include <algorithm>
#include <cmath>
#include <vector>

#include "profiles/footprints/flatten.h"
#include "tests/support/expect.h"
#include "tests/support/modelled_world.h"
#include "tests/support/oracles.h"
#include "tests/support/outline.h"
#include "tests/support/shapes.h"

namespace flownav::test {
namespace {

constexpr Box kCrate = {{2, 1}, {8, 5}};

TEST(Groups, TheUsualBitsRunFromOneTo0x80) {
  EXPECT_THAT((std::vector{kDefaultGroup, kPlayerGroup, kEnemyGroup, kProjectileGroup,
                           kTriggerGroup, kEnvironmentGroup, kInteractiveGroup, kVehicleGroup}),
              testing::ElementsAre(1, 2, 4, 8, 0x10, 0x20, 0x40, 0x80));
}

TEST(Groups, EverythingStartsInTheFirstGroupAndNoticesAll) {
  for (const CollisionGroups groups : {Obstacle{}.groups, Sensor{}.groups, AgentOptions{}.groups,
                                       AgentOptions{}.push_groups, Ray{}.groups}) {
    EXPECT_EQ(groups, (CollisionGroups{1, 0xffffffff}));
  }
}

TEST(Groups, EachMembershipMustMeetTheOtherFilter) {
  EXPECT_TRUE(Interact({0b011, 0b100}, {0b110, 0b001}));
  EXPECT_FALSE(Interact({0b011, 0b001}, {0b110, 0b001}));
  EXPECT_FALSE(Interact({0b011, 0b100}, {0b110, 0b100}));
  EXPECT_FALSE(Interact({0, kAllGroups}, {}));
}

TEST(PushCircle, LeavesAClearOrTouchingCircleWhereItIs) {
  for (const Vec2 center : {Vec2{-9, 3}, Vec2{-3, 3}, Vec2{5, 10}, Vec2{11, 9}, Vec2{12, 9}}) {
    EXPECT_EQ(PushCircleOutOfBox(center, 5, kCrate), center);
  }
}

TEST(PushCircle, GoesAlongTheContactNormal) {
  EXPECT_EQ(PushCircleOutOfBox({1.5f, 3}, 1, kCrate), (Vec2{1, 3}));
  EXPECT_EQ(PushCircleOutOfBox({3, 5.25f}, 1, kCrate), (Vec2{3, 6}));
  EXPECT_LT(Apart(PushCircleOutOfBox({9.5f, 7}, 5, kCrate), {11, 9}), 1e-5);
}

TEST(PushCircle, GoesThroughTheNearestFaceFromInside) {
  EXPECT_EQ(PushCircleOutOfBox({2.5f, 3}, 1, kCrate), (Vec2{1, 3}));
  EXPECT_EQ(PushCircleOutOfBox({7.5f, 3}, 1, kCrate), (Vec2{9, 3}));
  EXPECT_EQ(PushCircleOutOfBox({5, 2}, 1, kCrate), (Vec2{5, 0}));
  EXPECT_EQ(PushCircleOutOfBox({5, 4}, 0, kCrate), (Vec2{5, 5}));
  EXPECT_EQ(PushCircleOutOfBox({8, 3}, 1, kCrate), (Vec2{9, 3}));
}

TEST(PushCircle, TiesGoToTheSecondAxisAndThenToTheHighSide) {
  EXPECT_EQ(PushCircleOutOfBox({0, 0}, 0.5f, {{-1, -1}, {1, 1}}), (Vec2{0, 1.5f}));
  EXPECT_EQ(PushCircleOutOfBox({7, 2}, 1, kCrate), (Vec2{7, 0}));
  EXPECT_EQ(PushCircleOutOfBox({5, 3}, 1, kCrate), (Vec2{5, 6}));
  EXPECT_EQ(PushCircleOutOfBox({0, 0}, 1, {{-1, -2}, {1, 2}}), (Vec2{2, 0}));
}

TEST(PushCircle, EndsTouchingTheBoxByTheShortestWay) {
  const Outline crate(Rectangle{6, 4}, {5, 3});
  ForEachSeed(500, [&](Random& random) {
    ShapeDice dice(random, random.Pick({Spacing::kLattice, Spacing::kFree}));
    const Vec2 center = dice.Point({-1, -1}, {11, 7});
    const float radius = dice.Number(1, 3);
    const double gap = crate.DistanceTo(center);
    const double depth =
        std::max(0.f, std::min({center.x - 2, 8 - center.x, center.y - 1, 5 - center.y}));
    const Vec2 pushed = PushCircleOutOfBox(center, radius, kCrate);
    EXPECT_NEAR(crate.DistanceTo(pushed), std::max<double>(radius, gap), 1e-5);
    EXPECT_NEAR(Apart(center, pushed), std::max(0.0, radius - gap + depth), 1e-5);
  });
}

TEST(PushCircle, HoldsAHairFromTheBox) {
  EXPECT_LT(Apart(PushCircleOutOfBox({-1e-30f, 1}, 1, {{0, 0}, {2, 2}}), {-1, 1}), 1e-6);
  EXPECT_LT(Apart(PushCircleOutOfBox({-3e-30f, -4e-30f}, 5, {{0, 0}, {2, 2}}), {-3, -4}), 1e-6);
}

TEST(SegmentAndBox, AnEndInsideCounts) {
  EXPECT_TRUE(SegmentHitsBox({3, 3}, {30, 3}, kCrate));
  EXPECT_TRUE(SegmentHitsBox({30, 3}, {3, 3}, kCrate));
  EXPECT_TRUE(SegmentHitsBox({3, 3}, {4, 4}, kCrate));
  EXPECT_TRUE(SegmentHitsBox({3, 3}, {3, 3}, kCrate));
  EXPECT_FALSE(SegmentHitsBox({1, 3}, {1, 3}, kCrate));
  EXPECT_TRUE(SegmentHitsBox({-kHuge, 3}, {kHuge, 3}, kCrate));
  EXPECT_FALSE(SegmentHitsBox({-kHuge, 6}, {kHuge, 6}, kCrate));
}

TEST(SegmentAndBox, AgreesWithExactArithmetic) {
  ForEachSeed(5000, [](Random& random) {
    ShapeDice dice(random, Spacing::kLattice);
    const Vec2 low = dice.Point({-2, -2}, {1, 1});
    const Box box = {low, low + dice.Point({0, 0}, {2, 2})};
    const Vec2 from = dice.Point({-4, -4}, {4, 4});
    const Vec2 to = dice.Point({-4, -4}, {4, 4});
    EXPECT_EQ(SegmentHitsBox(from, to, box), SegmentMeets(from, to, box.low, box.high, true))
        << from << " to " << to << " against " << box.low << " to " << box.high;
  });
}

TEST(Rotation, QuarterTurnsAreExact) {
  EXPECT_EQ(Rotated({3, 1}, kQuarter), (Vec2{-1, 3}));
  EXPECT_EQ(Rotated({3, 1}, -2 * kQuarter), (Vec2{-3, -1}));
  EXPECT_EQ(Rotated({3, 1}, 3 * kQuarter), (Vec2{1, -3}));
  EXPECT_EQ(Rotated({3, 1}, 40 * kQuarter), (Vec2{3, 1}));
}

TEST(Rotation, AgreesWithTheMathsLibrary) {
  ForEachSeed(1000, [](Random& random) {
    const float most = random.Pick({1e-6f, 0.01f, 7.f, 100.f});
    const double angle = ShapeDice(random, Spacing::kFree).Number(-most, most);
    const Vec2 turned = Rotated({1, 0}, static_cast<float>(angle));
    EXPECT_LT(Apart(turned, {std::cos(angle), std::sin(angle)}), 2e-7 * (1 + std::abs(angle)));
  });
  for (const float angle : {1e9f, -1e20f, kHuge}) {
    EXPECT_NEAR(Apart(Rotated({3, 4}, angle), {0, 0}), 5, 1e-5);
  }
}

TEST(ShapeHelpers, BoundsAreTheLeastBox) {
  ForEachSeed(500, [](Random& random) {
    Obstacle any = ShapeDice(random, Spacing::kFree).AnyObstacle({20, 20}, 8);
    // Parts that cover nothing may or may not count.
    while (std::holds_alternative<Compound>(any.shape)) {
      any.shape = Shape(std::get<Compound>(any.shape).parts[0].shape);
    }
    any.shape = Compound{{{any.shape, any.offset, 1}, {Circle{0.5f}}}};
    const Outline outline(any.shape, any.position, any.rotation);
    const Box bounds = BoundsOf(any.shape, any.position, any.rotation).value();
    EXPECT_LT(Apart(bounds.low, outline.low()), 1e-4) << AsCode(any);
    EXPECT_LT(Apart(bounds.high, outline.high()), 1e-4) << AsCode(any);
  });
}

TEST(ShapeHelpers, CoveredCellsAreThoseOfAnObstacleInRowOrder) {
  ForEachSeed(200, [](Random& random) {
    NavigationManager world = MakeWorld(Terrain(40, 20), RandomScale(random));
    ShapeDice dice(random, random.Pick({Spacing::kLattice, Spacing::kFree}));
    Obstacle any = InWorldUnits(dice.AnyObstacle({40, 20}, 10), world.grid());
    any.offset = {};
    ASSERT_OK(world.AddObstacle(any));
    const auto runs = CellsCoveredBy(world.grid(), any.shape, any.position, any.rotation);
    std::vector<Cell> cells;
    for (const CellRect run : runs.value()) {
      EXPECT_EQ(run.rows, 1);
      for (const Cell cell : CellsOf(run)) cells.push_back(cell);
    }
    EXPECT_EQ(cells, BlockedCells(world.GetProfile(0))) << AsCode(any);
  });
}

TEST(ShapeHelpers, FlatPartsMakeUpTheSameShape) {
  ForEachSeed(200, [](Random& random) {
    ShapeDice dice(random, Spacing::kFree);
    const Obstacle any = dice.AnyObstacle({20, 20}, 8);
    const Compound flat = {internal::Flatten(any.shape, any.position, any.rotation).value()};
    for (const ShapePart& part : flat.parts) {
      EXPECT_FALSE(std::holds_alternative<Compound>(part.shape));
    }
    const Outline whole(any.shape, any.position, any.rotation);
    for (int i = 0; i < 10 && !whole.empty(); ++i) {
      const Vec2 point = dice.Point({0, 0}, {20, 20});
      EXPECT_NEAR(Outline(flat, {}).DistanceTo(point), whole.DistanceTo(point), 1e-4);
    }
  });
}

TEST(ShapeHelpers, RefuseWhatAnObstacleCouldNotBe) {
  const GridGeometry grid = {.columns = 8, .rows = 8};
  for (const ShapePart& bad : std::vector<ShapePart>{
           {Polygon{}}, {Circle{kNan}}, {Circle{1}, {kInfinity, 0}}, {Circle{1}, {}, kNan}}) {
    EXPECT_TRUE(IsInvalid(BoundsOf(bad.shape, bad.offset, bad.rotation)));
    EXPECT_TRUE(IsInvalid(internal::Flatten(bad.shape, bad.offset, bad.rotation)));
    EXPECT_TRUE(IsInvalid(CellsCoveredBy(grid, bad.shape, bad.offset, bad.rotation)));
  }
}

TEST(ShapeHelpers, RefuseAGridThatNoWorldCouldHave) {
  for (const GridGeometry& grid : {GridGeometry{8, 8, 0}, GridGeometry{8, 8, kNan},
                                   GridGeometry{-1, 8, 1}, GridGeometry{8, 8, 1, {kNan, 0}}}) {
    EXPECT_TRUE(IsInvalid(CellsCoveredBy(grid, Circle{2})));
  }
}

}  // namespace
}  // namespace flownav::test
