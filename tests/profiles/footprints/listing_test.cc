// Lists of the live obstacles.
#include <vector>

#include "flownav/collision.h"
#include "tests/support/expect.h"
#include "tests/support/outline.h"
#include "tests/support/shapes.h"
#include "tests/support/terrain.h"

namespace flownav::test {
namespace {

std::vector<ObstacleId> IdsOf(const std::vector<ObstacleSummary>& summaries) {
  std::vector<ObstacleId> ids;
  ids.reserve(summaries.size());
  for (const ObstacleSummary& summary : summaries) ids.push_back(summary.id);
  return ids;
}

TEST(Listing, GivesTheBoundsAndFlagsOfTheActiveObstacles) {
  NavigationManager world = MakeWorld(Terrain(20, 20));
  const ObstacleId cover = *world.AddObstacle({.position = {5, 5},
                                               .shape = Rectangle{4, 2},
                                               .user = 9,
                                               .rotation = kQuarter,
                                               .offset = {3, 0},
                                               .blocks_sight = false,
                                               .groups = {kEnemyGroup, 3}});
  ASSERT_OK(world.AddObstacle({.shape = Circle{1}, .active = false}));
  const ObstacleId mud = *world.AddObstacle({{-30, 2}, Circle{1}, 3});
  const ObstacleId bridge = *world.AddObstacle({.shape = Circle{1}, .deck = true});
  const ObstacleId spawn = *world.AddObstacle({{7, 8}, PointShape{}});
  const std::vector<ObstacleSummary> live = world.queries().LiveObstacles();
  ASSERT_THAT(IdsOf(live), testing::ElementsAre(cover, mud, bridge, spawn));
  const auto flags = [](const ObstacleSummary& each) {
    return std::vector{each.solid, each.deck, each.blocks_sight, each.blocks_bullets};
  };
  EXPECT_EQ(live[0].bounds, (Box{{4, 6}, {6, 10}}));
  EXPECT_EQ(live[0].groups, (CollisionGroups{kEnemyGroup, 3}));
  EXPECT_EQ(live[0].user, 9);
  EXPECT_THAT(flags(live[0]), testing::ElementsAre(true, false, false, true));
  EXPECT_EQ(live[1].bounds, (Box{{-31, 1}, {-29, 3}}));
  EXPECT_THAT(flags(live[1]), testing::ElementsAre(false, false, false, false));
  EXPECT_THAT(flags(live[2]), testing::ElementsAre(false, true, false, false));
  EXPECT_EQ(live[3].bounds, (Box{{7, 8}, {7, 8}}));
}

TEST(Listing, ABoxFindsWhatALookAtEveryObstacleDoes) {
  ForEachSeed(30, [](Random& random) {
    NavigationManager world = MakeWorld(Terrain(random.Pick({8, 150}), 70));
    ShapeDice dice(random, random.Pick({Spacing::kLattice, Spacing::kFree}));
    const auto any_groups = [&] {
      return CollisionGroups{random.Pick({1U, 2U, 3U}), random.Pick({1U, 2U, kAllGroups})};
    };
    for (int i = 0; i < 80; ++i) {
      Obstacle obstacle = dice.AnyObstacle({150, 70}, random.Pick({1.f, 4.f, 50.f}));
      obstacle.groups = any_groups();
      obstacle.active = random.Percent(90);
      obstacle.deck = random.Percent(10);
      const ObstacleId id = world.AddObstacle(obstacle).value();
      if (random.Percent(20)) {
        ASSERT_OK(world.RemoveObstacle(random.Pick(world.ListObstacles())));
      }
      const Vec2 low = dice.Point({-30, -30}, {150, 70});
      Box box = {low, low + dice.Point({0, 0}, {40, 40})};
      if (id.value % 16 == 0) box = {{-kHuge, -kHuge}, {kHuge, kHuge}};
      const CollisionGroups groups = any_groups();
      std::vector<ObstacleSummary> expected = world.queries().LiveObstacles();
      std::erase_if(expected, [&](const ObstacleSummary& each) {
        return !Interact(each.groups, groups) || each.bounds.low.x > box.high.x ||
               each.bounds.low.y > box.high.y || each.bounds.high.x < box.low.x ||
               each.bounds.high.y < box.low.y;
      });
      ASSERT_EQ(IdsOf(world.queries().ObstaclesIn(box, groups).value()), IdsOf(expected));
    }
  });
}

TEST(Listing, ABoxMayHaveAnyTwoOppositeCorners) {
  NavigationManager world = MakeWorld(Terrain(8, 8));
  ASSERT_OK(world.AddObstacle({.position = {4, 4}, .shape = Circle{1}}));
  for (const Box box : {Box{{7, 7}, {1, 1}}, Box{{1, 7}, {7, 1}}, Box{{7, 1}, {1, 7}}}) {
    EXPECT_EQ(world.queries().ObstaclesIn(box).value().size(), 1);
    EXPECT_TRUE(SegmentHitsBox({-5, 2}, {20, 2}, box));
    EXPECT_EQ(PushCircleOutOfBox({2, 4}, 1, box), (Vec2{0, 4}));
  }
}

TEST(Listing, ABoxMustBeFinite) {
  NavigationManager world = MakeWorld(Terrain(8, 8));
  EXPECT_TRUE(IsInvalid(world.queries().ObstaclesIn({{0, 0}, {kNan, 1}}), "finite"));
}

}  // namespace
}  // namespace flownav::test
