// Rays for sight and bullets, against a look at every obstacle.
#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <optional>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/outline.h"
#include "tests/support/shapes.h"
#include "tests/support/terrain.h"
#include "tests/support/thread_executor.h"

namespace flownav::test {
namespace {

// Obstacles of all sizes, on and off the grid, and each ray's answer by brute force.
class Range {
 public:
  Range(Random& random, Spacing spacing)
      : random_(random),
        dice_(random, spacing),
        // The index must not depend on how the shapes compare with the grid.
        world_(MakeWorld(Terrain(random.Pick({1, 20, 64, 200}), random.Pick({3, 64})),
                         {.cell_size = random.Pick({0.05f, 0.7f, 1.f, 1.f, 32.f}),
                          .origin = random.Pick<Vec2>({{0, 0}, {13.3f, -7}})})) {
    for (int i = random.Pick({3, 15, 60}); i > 0; --i) Add();
  }

  void EditAtRandom() {
    const int kind = random_.Int(0, 9);
    if (kind < 2 || all_.empty()) return Add();
    const ObstacleId id = random_.Pick(world_.ListObstacles());
    if (kind < 6) {
      Obstacle changed = kind == 2 ? AnyObstacle() : all_.at(id).obstacle;
      changed.position = changed.position + dice_.Point({-3, -3}, {3, 3});
      if (kind == 3) changed.active = !changed.active;
      ASSERT_OK(world_.UpdateObstacle(id, changed));
      all_.insert_or_assign(id, Placed{changed, Outline(changed)});
    } else if (kind == 6) {
      ASSERT_OK(world_.RemoveObstacle(id));
      all_.erase(id);
    } else if (kind == 7) {
      world_ = NavigationManager::Load(world_.Save()).value();
    } else if (kind == 8 || !snapshot_) {
      snapshot_ = {world_.Snapshot(), all_};
    } else {
      ASSERT_OK(world_.Restore(snapshot_->first));
      all_ = snapshot_->second;
    }
  }

  Ray AnyRay() {
    Ray ray = {.from = dice_.Point({-20, -20}, {84, 84})};
    const float length = random_.Pick({3.f, 20.f, 120.f});
    while (ray.to == Vec2{} || ray.to == ray.from) {
      ray.to = ray.from + dice_.Point({-length, -length}, {length, length});
      if (random_.Percent(10)) ray.to.x = ray.from.x;
      if (random_.Percent(10)) ray.to.y = ray.from.y;
    }
    ray.purpose = random_.Pick({LinePurpose::kSight, LinePurpose::kBullets});
    ray.groups = AnyGroups();
    if (random_.Percent(30)) ray.ignore = Expected(ray).first;
    return ray;
  }

  void Check(const Ray& ray) {
    const auto [id, expected] = Expected(ray);
    const std::optional<RayHit> hit = world_.queries().Raycast(ray).value();
    ASSERT_EQ(world_.queries().IsLineClear(ray).value(), !hit);
    const auto scene = [&, id = id] {
      return testing::Message() << ray.from << " to " << ray.to << " should hit "
                                << (id.value != 0 ? AsCode(all_.at(id).obstacle) : "nothing")
                                << ", and hits "
                                << (hit ? AsCode(all_.at(hit->obstacle).obstacle) : "nothing");
    };
    ASSERT_EQ(hit.has_value(), expected.has_value()) << scene();
    if (!hit) return;
    const Spot way = (Spot(ray.to) - ray.from) * (1 / Apart(ray.from, ray.to));
    ASSERT_NEAR(hit->distance, expected->distance, 1e-3) << scene();
    ASSERT_LT(Apart(hit->point, Spot(ray.from) + way * expected->distance), 1e-3) << scene();
    ASSERT_EQ(hit->obstacle, id) << scene();
    ASSERT_EQ(hit->user, all_.at(id).obstacle.user);
    ASSERT_NEAR(Apart(hit->normal, {0, 0}), 1, 1e-5) << scene();
    ASSERT_LE(Dot(way, hit->normal), 1e-5) << scene();
    if (expected->normal && (expected->distance > 0 || Dot(way, *expected->normal) < -0.99999)) {
      ASSERT_LT(Apart(hit->normal, *expected->normal), 1e-2) << scene();
    }
  }

  NavigationManager& world() { return world_; }

 private:
  struct Placed {
    Obstacle obstacle;
    Outline outline;
  };

  CollisionGroups AnyGroups() {
    if (random_.Percent(70)) return {};
    return {random_.Pick({0U, 2U, 3U, 1U << 31}), random_.Pick({1U, 2U, ~1U})};
  }

  Obstacle AnyObstacle() {
    Obstacle obstacle = dice_.AnyObstacle({64, 64}, random_.Pick({1.f, 1.f, 3.f, 3.f, 8.f, 30.f}));
    if (random_.Percent(10)) obstacle.terrain_cost = 2;
    obstacle.deck = random_.Percent(5);
    obstacle.active = random_.Percent(90);
    obstacle.blocks_sight = random_.Percent(80);
    obstacle.blocks_bullets = random_.Percent(80);
    obstacle.groups = AnyGroups();
    obstacle.profiles = {random_.Pick<uint8_t>({0, 0, 9})};
    obstacle.user = random_.Int(1, 1'000'000);
    return obstacle;
  }

  void Add() {
    const Obstacle obstacle = AnyObstacle();
    all_.emplace(world_.AddObstacle(obstacle).value(), Placed{obstacle, Outline(obstacle)});
  }

  std::pair<ObstacleId, std::optional<Outline::Hit>> Expected(const Ray& ray) const {
    ObstacleId first_id;
    std::optional<Outline::Hit> first;
    for (const ObstacleId id : world_.ListObstacles()) {
      const auto& [each, outline] = all_.at(id);
      const bool sight = ray.purpose == LinePurpose::kSight;
      if (!each.active || each.deck || each.terrain_cost || id == ray.ignore ||
          !(sight ? each.blocks_sight : each.blocks_bullets) ||
          (each.groups.membership & ray.groups.filter) == 0 ||
          (each.groups.filter & ray.groups.membership) == 0) {
        continue;
      }
      const std::optional<Outline::Hit> hit = outline.Cast(ray.from, ray.to);
      if (!hit || (first && hit->distance > first->distance - 1e-9)) continue;
      first = hit;
      first_id = id;
    }
    return {first_id, first};
  }

  Random& random_;
  ShapeDice dice_;
  NavigationManager world_;
  std::map<ObstacleId, Placed> all_;
  std::optional<std::pair<WorldSnapshot, std::map<ObstacleId, Placed>>> snapshot_;
};

void CheckRaysThroughEdits(Spacing spacing) {
  ForEachSeed(50, [&](Random& random) {
    Range range(random, spacing);
    for (int i = 0; i < 300 && !testing::Test::HasFailure(); ++i) {
      if (i % 10 == 9) range.EditAtRandom();
      range.Check(range.AnyRay());
    }
  });
}

TEST(Raycasts, AgreeWithBruteForceThroughEditsLoadsAndRollbacks) {
  CheckRaysThroughEdits(Spacing::kFree);
}

TEST(Raycasts, AgreeWithExactArithmeticOnEdgesAndCorners) {
  CheckRaysThroughEdits(Spacing::kLattice);
}

TEST(Raycasts, ManyThreadsGetTheSameAnswersStraightAfterAnEdit) {
  ForEachSeed(6, [](Random& random) {
    Range range(random, Spacing::kFree);
    std::vector<Ray> rays(200);
    for (Ray& ray : rays) ray = range.AnyRay();
    range.EditAtRandom();
    const auto cast = [&](size_t i) {
      return range.world().queries().Raycast(rays[i]).value().value_or(RayHit{}).point;
    };
    std::vector<Vec2> points(rays.size());
    ThreadExecutor(4).ParallelFor(rays.size(), [&](size_t i) { points[i] = cast(i); });
    for (size_t i = 0; i < rays.size(); ++i) EXPECT_EQ(points[i], cast(i));
  });
}

class Sight : public testing::Test {
 protected:
  ObstacleId Add(const Obstacle& obstacle) { return world_.AddObstacle(obstacle).value(); }
  bool IsClear(const Ray& ray) { return world_.queries().IsLineClear(ray).value(); }
  RayHit HitOf(const Ray& ray) {
    const std::optional<RayHit> hit = world_.queries().Raycast(ray).value();
    EXPECT_TRUE(hit) << ray.from << " to " << ray.to;
    return hit.value_or(RayHit{});
  }

  NavigationManager world_ = MakeWorld(Terrain(100, 40));
};

TEST_F(Sight, AHitHasItsPointNormalDistanceIdAndUser) {
  Add({{30, 5}, Circle{2}});
  const ObstacleId near = Add({.position = {10, 5}, .shape = Rectangle{3, 4}, .user = 77});
  const RayHit hit = HitOf({{2, 5}, {50, 5}});
  EXPECT_EQ(hit.point, (Vec2{8.5f, 5}));
  EXPECT_EQ(hit.normal, (Vec2{-1, 0}));
  EXPECT_EQ(hit.distance, 6.5f);
  EXPECT_EQ(hit.obstacle, near);
  EXPECT_EQ(hit.user, 77);
  EXPECT_TRUE(IsClear({{2, 5}, {8.4f, 5}}));
}

TEST_F(Sight, TheFlagsTellAWallFromLowCoverAndBothBlockMovement) {
  EXPECT_TRUE(Obstacle{}.blocks_sight && Obstacle{}.blocks_bullets);
  const ObstacleId id = Add({});
  for (const bool sight : {false, true}) {
    for (const bool bullets : {false, true}) {
      ASSERT_OK(world_.UpdateObstacle(id, {.position = {10, 5},
                                           .shape = Circle{2},
                                           .blocks_sight = sight,
                                           .blocks_bullets = bullets}));
      EXPECT_NE(IsClear({{2, 5}, {20, 5}, LinePurpose::kSight}), sight);
      EXPECT_NE(IsClear({{2, 5}, {20, 5}, LinePurpose::kBullets}), bullets);
      EXPECT_FALSE(IsClear({{2, 5}, {20, 5}, LinePurpose::kMovement}));
    }
  }
}

TEST_F(Sight, TerrainDecksAndSensorsNeverStopIt) {
  Add({.position = {10, 5}, .shape = Circle{2}, .terrain_cost = kMaxCost});
  Add({.position = {15, 5}, .shape = Circle{2}, .deck = true});
  Add({{18, 5}, PointShape{}});
  ASSERT_OK(world_.sensors().Add({{25, 5}, Circle{2}}));
  EXPECT_TRUE(IsClear({{-9, 5}, {200, 5}, LinePurpose::kSight}));
  EXPECT_TRUE(IsClear({{-9, 5}, {200, 5}, LinePurpose::kBullets}));
}

TEST_F(Sight, PassesThroughCoveredCellsBesideTheExactShape) {
  Add({{10.5f, 5.5f}, Circle{0.1f}});
  EXPECT_TRUE(IsClear({{2, 5.2f}, {20, 5.2f}, LinePurpose::kSight}));
  EXPECT_FALSE(IsClear({{2, 5.2f}, {20, 5.2f}, LinePurpose::kMovement}));
}

TEST_F(Sight, TouchingAnEdgeCounts) {
  Add({{10, 5}, Rectangle{2, 2}});
  Add({{30, 20}, Circle{2}});
  EXPECT_EQ(HitOf({{2, 4}, {20, 4}}).point, (Vec2{9, 4}));
  EXPECT_EQ(HitOf({{2, 5}, {9, 5}}).point, (Vec2{9, 5}));
  EXPECT_EQ(HitOf({{7, 6}, {11, 2}}).point, (Vec2{9, 4}));
  EXPECT_EQ(HitOf({{20, 22}, {40, 22}}).point, (Vec2{30, 22}));
}

TEST_F(Sight, NeverSlipsThroughAJointOfATurnedFence) {
  ForEachSeed(300, [&](Random& random) {
    ShapeDice dice(random, Spacing::kFree);
    const std::vector<Vec2> posts = {{4, 0}, {1, 3}, {-3, 2}, {-2, -3}, {2, -4}};
    const Obstacle pen = {.position = dice.Point({0, 0}, {100, 40}),
                          .shape = Polyline{posts, true},
                          .rotation = dice.Angle()};
    const ObstacleId id = Add(pen);
    for (const Vec2 post : posts) {
      EXPECT_FALSE(IsClear({pen.position, pen.position + Rotated(post, pen.rotation) * 2}));
    }
    ASSERT_OK(world_.RemoveObstacle(id));
  });
}

TEST_F(Sight, FromInsideItHitsAtOnceUnlessTheShooterIsIgnored) {
  const ObstacleId tower = Add({{10, 5}, Circle{2}});
  const RayHit hit = HitOf({{10, 5}, {10, 20}});
  EXPECT_EQ(hit.point, (Vec2{10, 5}));
  EXPECT_EQ(hit.normal, (Vec2{0, -1}));
  EXPECT_EQ(hit.distance, 0);
  EXPECT_TRUE(IsClear({.from = {10, 5}, .to = {10, 20}, .ignore = tower}));
}

TEST_F(Sight, ARayOfNoLengthHitsWhatItIsIn) {
  const std::vector<Vec2> corners = {{-2, -2}, {2, -2}, {0, 2}};
  for (const Shape& shape :
       std::vector<Shape>{Rectangle{2, 2}, Circle{1}, Capsule{1, 2}, Ellipse{3, 2},
                          Polygon{corners}, Polyline{{{-1, 0}, {1, 0}}}}) {
    const ObstacleId id = Add({{10, 5}, shape});
    EXPECT_EQ(HitOf({{10, 5}, {10, 5}}).normal, Vec2{}) << AsCode(shape);
    EXPECT_TRUE(IsClear({{11.9f, 6}, {11.9f, 6}})) << AsCode(shape);
    ASSERT_OK(world_.RemoveObstacle(id));
  }
}

TEST_F(Sight, TheLengthOfACapsuleDoesNotChangeAHitOnItsSide) {
  for (const float length : {20.f, 1e9f, 1e20f, std::numeric_limits<float>::max()}) {
    for (const float rotation : {0.f, 0.5f}) {
      SCOPED_TRACE(testing::Message() << length << " turned by " << rotation);
      const Vec2 middle = {10, 5};
      const ObstacleId id =
          Add({.position = middle, .shape = Capsule{1, length}, .rotation = rotation});
      const RayHit hit =
          HitOf({middle + Rotated({3, 4}, rotation), middle + Rotated({3, 0}, rotation)});
      const Vec2 side = Rotated({0, 1}, rotation);
      EXPECT_NEAR(hit.distance, 3, 1e-5);
      EXPECT_NEAR(hit.normal.x, side.x, 1e-5);
      EXPECT_NEAR(hit.normal.y, side.y, 1e-5);
      ASSERT_OK(world_.RemoveObstacle(id));
    }
  }
}

TEST_F(Sight, ATieGoesToTheFirstInTheList) {
  const ObstacleId gone = Add({});
  Add({{11, 5}, Rectangle{4, 2}});
  ASSERT_OK(world_.RemoveObstacle(gone));
  Add({{49, 5}, Rectangle{80, 80}});
  Add({{10, 5}, Circle{1}});
  EXPECT_EQ(HitOf({{2, 5}, {20, 5}}).obstacle, world_.ListObstacles()[0]);
  EXPECT_EQ(HitOf({{10, 5}, {20, 5}}).obstacle, world_.ListObstacles()[0]);
}

TEST_F(Sight, WorksFarOffTheGridAndAtAnyLength) {
  const ObstacleId rock = Add({{50, 5}, Circle{1}});
  const ObstacleId moon = Add({{-1e7f, 3e6f}, Circle{100}});
  EXPECT_EQ(HitOf({{0, 0}, {-2e7f, 6e6f}}).obstacle, moon);
  for (const float far : {1e4f, 1e9f, 1e20f, kHuge}) {
    const RayHit hit = HitOf({{2, 5}, {far, 5}});
    EXPECT_EQ(hit.obstacle, rock) << far;
    EXPECT_LT(Apart(hit.point, {49, 5}), 1e-3) << far;
    EXPECT_FALSE(IsClear({{-far, 5}, {far, 5}})) << far;
    EXPECT_TRUE(IsClear({{-far, 7}, {far, 7}})) << far;
  }
  const ObstacleId horizon = Add({{0, 30}, Rectangle{kHuge, 2}});
  EXPECT_EQ(HitOf({{-5e8f, 0}, {-5e8f, 90}}).obstacle, horizon);
  EXPECT_EQ(HitOf({{5, 0}, {5, 90}}).point, (Vec2{5, 29}));
}

TEST_F(Sight, BadRaysAreNamed) {
  for (const auto purpose : {LinePurpose::kSight, LinePurpose::kBullets, LinePurpose::kMovement}) {
    for (const float bad : {kNan, kInfinity}) {
      EXPECT_TRUE(IsInvalid(world_.queries().Raycast({{bad, 1}, {2, 2}, purpose}), "finite"));
      EXPECT_TRUE(IsInvalid(world_.queries().IsLineClear({{1, 1}, {2, bad}, purpose}), "finite"));
    }
  }
  for (const float radius : {-1.f, kNan, 1e6f}) {
    EXPECT_TRUE(IsInvalid(
        world_.queries().Raycast({{1, 1}, {2, 2}, LinePurpose::kMovement, {0, radius}}), "radius"));
  }
}

}  // namespace
}  // namespace flownav::test
