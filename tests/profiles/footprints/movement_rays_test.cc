// Rays for movement, which must agree with the routes of the same profile and radius.
#include <algorithm>
#include <optional>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/frame.h"
#include "tests/support/modelled_world.h"
#include "tests/support/oracles.h"
#include "tests/support/outline.h"
#include "tests/support/shapes.h"

namespace flownav::test {
namespace {

Ray Drive(Vec2 from, Vec2 to, float radius = 0, uint8_t profile = 0) {
  return {from, to, LinePurpose::kMovement, {profile, radius}};
}

bool CanDrive(NavigationManager& world, Vec2 from, Vec2 to, float radius = 0, uint8_t profile = 0) {
  const Ray ray = Drive(from, to, radius, profile);
  const bool clear = world.queries().IsLineClear(ray).value();
  EXPECT_NE(world.queries().Raycast(ray).value().has_value(), clear);
  return clear;
}

Terrain ScatteredWalls(Random& random) {
  Terrain terrain(40, 36);
  for (int i = random.Pick({4, 12, 60}); i > 0; --i) {
    const Cell at = random.CellIn(40, 36);
    terrain.Fill({at.x, at.y, random.Pick({1, 1, 6}), random.Pick({1, 1, 6})},
                 random.Pick({kWall, kWall, kWall, 9.f}));
  }
  return terrain;
}

TEST(MovementRays, OneStepIsClearExactlyWhenARouteMayTakeIt) {
  ForEachSeed(60, [](Random& random) {
    NavigationManager world = MakeWorld(ScatteredWalls(random), RandomScale(random));
    const float radius = RandomRadius(random, world.grid());
    const Nodes nodes(world.GetProfile(0), radius);
    for (int i = 0; i < 300; ++i) {
      const Cell from = random.CellIn(40, 36);
      const Cell to = from + Cell{random.Int(-1, 1), random.Int(-1, 1)};
      const bool allowed = nodes.IsOpen(from) && nodes.IsOpen(to) && nodes.IsOpen({from.x, to.y}) &&
                           nodes.IsOpen({to.x, from.y});
      // For even k, a point on a node with no room reads one beside it.
      if (nodes.k() % 2 == 0 && !(nodes.IsOpen(from) && nodes.IsOpen(to))) continue;
      ASSERT_EQ(CanDrive(world, nodes.CenterOf(from), nodes.CenterOf(to), radius), allowed)
          << from << " to " << to << ", k " << nodes.k() << ", cells of " << world.grid().cell_size;
    }
  });
}

TEST(MovementRays, AgreeWithTheNodesThatTheyCross) {
  ForEachSeed(120, [](Random& random) {
    NavigationManager world = MakeWorld(ScatteredWalls(random));
    const float radius = RandomRadius(random, world.grid());
    const Nodes nodes(world.GetProfile(0), radius);
    std::vector<Spot> closed;
    for (const Cell node : CellsOf({-1, -1, 43, 39})) {
      if (!nodes.IsOpen(node)) closed.emplace_back(nodes.CenterOf(node));
    }
    const auto meets = [&](Spot from, Spot to, double half) {
      return std::any_of(closed.begin(), closed.end(), [&](Spot node) {
        return SegmentMeets(from, to, node - Spot{half, half}, node + Spot{half, half}, true);
      });
    };
    ShapeDice dice(random, random.Pick({Spacing::kLattice, Spacing::kFree}));
    for (int i = 0; i < 60; ++i) {
      const Vec2 from = dice.Point({0, 0}, {40, 36});
      const Vec2 to = from + dice.Point({-12, -12}, {12, 12});
      SCOPED_TRACE(testing::Message() << from << " to " << to << ", k " << nodes.k());
      const std::optional<RayHit> hit = world.queries().Raycast(Drive(from, to, radius)).value();
      const Vec2 end = hit ? hit->point : to;
      if (hit) {
        // For even k, an end whose nearest node has no room is first moved onto one that has.
        const bool moved = nodes.k() % 2 == 0 && (meets(from, from, 0.5) || meets(to, to, 0.5));
        ASSERT_TRUE(meets(end, end, 0.501)) << "nothing stops it at " << end;
        ASSERT_NEAR(hit->distance, Apart(from, end), 1e-3);
        // The line is then up to half a diagonal aside, there and back.
        ASSERT_NEAR(hit->distance + Apart(end, to), Apart(from, to), moved ? 1.415 : 1e-3);
        ASSERT_LE(Dot(Spot(to - from), hit->normal), 0);
        ASSERT_NEAR(Apart(hit->normal, {0, 0}), from == to ? 0 : 1, 1e-5);
        if (hit->distance == 0) continue;
      }
      ASSERT_TRUE(world.queries().IsReachable(from, end, {0, radius}).value()) << end;
      ASSERT_TRUE(nodes.k() % 2 == 0 || !meets(from, end, 0.499)) << end;
    }
  });
}

TEST(MovementRays, EveryLegOfATracedRouteIsClear) {
  ForEachSeed(80, [](Random& random) {
    NavigationManager world = MakeWorld(ScatteredWalls(random), RandomScale(random));
    const float radius = RandomRadius(random, world.grid());
    ShapeDice dice(random, Spacing::kFree);
    const auto any_point = [&] {
      const Vec2 cells = dice.Point({0, 0}, {40, 36});
      return PointAt(world.grid(), cells.x, cells.y);
    };
    FlowField field = *world.GetField(
        {Goal::At(any_point()), 0, radius, random.Pick({kMetrics[0], kMetrics[1]})});
    for (int i = 0; i < 15; ++i) {
      const std::vector<Vec2> path = field.TracePath(any_point());
      for (size_t leg = 1; leg < path.size(); ++leg) {
        ASSERT_TRUE(CanDrive(world, path[leg - 1], path[leg], radius))
            << "leg " << leg << " of " << path.size() - 1 << ", " << path[leg - 1] << " to "
            << path[leg] << ", radius " << radius << ", cells of " << world.grid().cell_size;
      }
    }
  });
}

TEST(MovementRays, ThereIsRoomAtAPointExactlyWhenARouteCanStartThere) {
  ForEachSeed(40, [](Random& random) {
    NavigationManager world = MakeWorld(ScatteredWalls(random));
    const float radius = RandomRadius(random, world.grid());
    ShapeDice dice(random, random.Pick({Spacing::kLattice, Spacing::kFree}));
    for (int i = 0; i < 200; ++i) {
      const Vec2 at = dice.Point({-1, -1}, {41, 37});
      ASSERT_EQ(CanDrive(world, at, at, radius), *world.queries().IsReachable(at, at, {0, radius}))
          << at << ", radius " << radius;
    }
  });
}

TEST(MovementRays, AGapLetsThroughTheUnitsThatARouteDoes) {
  for (int gap = 1; gap <= 4; ++gap) {
    Terrain terrain(21, 14);
    terrain.Fill({10, 0, 1, 14}, kWall);
    terrain.Fill({10, 5, 1, gap}, 1);
    ForEachFrame(terrain, [&](Frame& frame) {
      for (int width = 1; width <= 5; ++width) {
        EXPECT_EQ(
            CanDrive(frame.world(), frame.Point(4, 5 + gap / 2.0), frame.Point(17, 5 + gap / 2.0),
                     frame.Length(0.5f * static_cast<float>(width))),
            width <= gap)
            << width << " through " << gap;
      }
    });
  }
}

TEST(MovementRays, ADiagonalSeamStopsThem) {
  ForEachFrame(Draw({"...#", "..#.", ".#..", "#..."}), [](Frame& frame) {
    EXPECT_FALSE(CanDrive(frame.world(), frame.Center({0, 0}), frame.Center({3, 3})));
    EXPECT_FALSE(CanDrive(frame.world(), frame.Point(1, 1.5), frame.Point(3, 2.5)));
    EXPECT_FALSE(CanDrive(frame.world(), frame.Point(0.5, 2), frame.Point(3.5, 2)));
  });
}

TEST(MovementRays, TheEdgeOfTheGridStopsThem) {
  NavigationManager world = MakeWorld(Terrain(20, 9));
  for (const float far : {25.f, 1e9f, kHuge}) {
    const RayHit hit = world.queries().Raycast(Drive({5, 4.5f}, {far, 4.5f}, 1.5f))->value();
    EXPECT_LT(Apart(hit.point, {19, 4.5}), 1e-2) << far;
    EXPECT_EQ(hit.normal, (Vec2{-1, 0}));
    EXPECT_EQ(hit.obstacle, ObstacleId{});
    EXPECT_EQ(world.queries().Raycast(Drive({-far, 4}, {5, 4}))->value().distance, 0);
  }
}

TEST(MovementRays, AHitNamesTheObstacleThatBlocksThisProfile) {
  NavigationManager world = MakeWorld(Terrain(60, 20));
  ASSERT_OK(world.SetProfileView(1, ProfileView{.without = kPlayerGroup}));
  const Obstacle wall = {.position = {32.5f, 10}, .shape = Rectangle{0.2f, 20}, .user = 5};
  std::vector<Obstacle> others(4, wall);
  others[0].active = false;
  others[1].terrain_cost = 2;
  others[2].profiles = {3};
  others[3].groups = {kPlayerGroup};
  for (const Obstacle& other : others) ASSERT_OK(world.AddObstacle(other));
  EXPECT_TRUE(CanDrive(world, {5, 10}, {55, 10}, 0, 1));
  const ObstacleId id = world.AddObstacle(wall).value();
  for (const float radius : {0.f, 1.f, 1.5f, 2.f}) {
    for (const float side : {-1.f, 1.f}) {
      const Ray ray = Drive({32 + 20 * side, 10.2f}, {32 - 20 * side, 10.2f}, radius, 1);
      const RayHit hit = world.queries().Raycast(ray)->value();
      EXPECT_EQ(hit.obstacle, id) << radius;
      EXPECT_EQ(hit.user, 5);
      EXPECT_EQ(hit.normal, (Vec2{side, 0}));
    }
  }
  ASSERT_OK(world.GetProfile(0).MarkBlocked({20, 10}));
  EXPECT_EQ(world.queries().Raycast(Drive({5, 10.5f}, {55, 10.5f}))->value().obstacle,
            ObstacleId{});
}

}  // namespace
}  // namespace flownav::test
