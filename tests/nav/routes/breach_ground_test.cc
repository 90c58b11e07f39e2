// Routes through obstacles, against the reference solver.
#include "nav/routes/breach_ground.h"

#include <vector>

#include "flownav/reference.h"
#include "nav/world.h"
#include "tests/nav/agents/support/scene.h"
#include "tests/support/random.h"

namespace flownav::test {
namespace {

constexpr int kBreachSide = 70;

NavigationManager MakeTown(Random& random) {
  NavigationManager world =
      NavigationManager::Create({.width = kBreachSide, .height = kBreachSide}).value();
  for (int i = 0; i < 12; ++i) {
    const CellRect cells = {random.Int(0, 55), random.Int(0, 55), random.Int(1, 14),
                            random.Int(1, 14)};
    EXPECT_OK(i % 2 == 0 ? world.GetProfile(0).BlockRect(cells)
                         : world.GetProfile(0).SetCostRect(cells, i % 4 == 1 ? 3 : 0.5f));
  }
  for (int i = 0; i < 60; ++i) {
    Obstacle obstacle = {.position = {random.Real(0, kBreachSide), random.Real(0, kBreachSide)},
                         .shape = Rectangle{random.Real(0.5f, 4), random.Real(0.5f, 25)},
                         .rotation = random.Percent(50) ? 0 : random.Real(0, 3)};
    if (random.Percent(70)) obstacle.breach_cost = random.Real(0, 40);
    EXPECT_OK(world.AddObstacle(obstacle));
  }
  return world;
}

TEST(BreachGround, ItsFieldIsTheReferenceSolversOnTheSamePrices) {
  ForEachSeed(12, [](Random& random) {
    NavigationManager world = MakeTown(random);
    internal::World& inside = internal::World::Of(world);
    const internal::UnitSize size{random.Int(1, 3)};
    internal::Ground& plain = inside.cache.GroundFor(0, size);
    internal::BreachGround rules(
        plain, random.Pick({internal::Breakable::kWithACost, internal::Breakable::kAll}));
    internal::Ground& ground = rules.ground();

    // A world whose cells are those nodes, at those prices.
    NavigationManager priced =
        NavigationManager::Create({.width = kBreachSide, .height = kBreachSide}).value();
    std::vector<float> costs;
    int dearer = 0;
    internal::ForEachCell(world.grid().bounds(), [&](Cell node) {
      costs.push_back(ground.IsOpen(node) ? ground.WeightAt(node) / kDistancePerCell : kInfinity);
      dearer += ground.IsOpen(node) && !plain.IsOpen(node) && costs.back() > 3 ? 1 : 0;
      // Open ground is as it was.
      if (plain.IsOpen(node)) {
        EXPECT_EQ(costs.back(), plain.WeightAt(node) / kDistancePerCell);
      }
    });
    EXPECT_GT(dearer, 100);
    ASSERT_OK(priced.GetProfile(0).WriteCells(world.grid().bounds(), costs));

    const Goal goal = Goal::At({random.Real(0, kBreachSide), random.Real(0, kBreachSide)});
    internal::Field field(goal, Metric::kAnyAngle, ground, inside.obstacles, inside.cache.pool());
    field.Sync();
    const std::vector<float> expected =
        ReferenceDistances(priced.GetProfile(0), field.cells().ListAll(), Metric::kAnyAngle)
            .value();
    for (int i = 0; i < 20; ++i) {
      const Cell node = random.CellIn(kBreachSide, kBreachSide);
      EXPECT_EQ(field.Ask(node).distance, expected[node.y * kBreachSide + node.x]);
    }
    EXPECT_EQ(field.ReadDistances(), expected);
  });
}

TEST(BreachGround, AStraightWallCostsItsBreachCostOnceWhateverItsPiecesAndTheUnit) {
  ForEachSeed(40, [](Random& random) {
    Scene scene(64, 60);
    const Cell piece = {random.Int(1, 6), random.Pick({3, 4, 5, 6, 60})};
    const int left = random.Int(24, 34);
    const auto cost = static_cast<float>(random.Int(0, 300));
    for (int y = 0; y < 60; y += piece.y) {
      Obstacle wall = scene.Building({left, y, piece.x, piece.y});
      wall.breach_cost = cost;
      ASSERT_OK(scene.world().AddObstacle(wall));
    }
    internal::World& inside = internal::World::Of(scene.world());
    internal::BreachGround rules(inside.cache.GroundFor(0, {random.Pick({1, 3})}),
                                 internal::Breakable::kWithACost);
    const int row = 30 / piece.y * piece.y + 1;
    const Goal goal = scene.At({55.5f, row + 0.5f});
    internal::Field field(goal, Metric::kAnyAngle, rules.ground(), inside.obstacles,
                          inside.cache.pool());
    field.Sync();
    EXPECT_EQ(field.Ask({5, row}).distance / kDistancePerCell, 50 + cost);
  });
}

TEST(BreachGround, ASlantedWallOrARingCostsAboutItsBreachCost) {
  ForEachSeed(200, [](Random& random) {
    NavigationManager world = NavigationManager::Create({.width = 64, .height = 64}).value();
    const float cost = 2000;
    const float width = random.Real(0.1f, random.Pick({2.f, 8.f}));
    const Vec2 middle = {random.Real(30, 34), random.Real(30, 34)};
    const float rotation = random.Percent(20) ? 0.7853982f : random.Real(0, 3.2f);
    const Vec2 across = Rotated({12, 0}, rotation);
    Obstacle wall = {.position = middle, .shape = Rectangle{width, 200}, .rotation = rotation};
    if (random.Percent(25)) {
      std::vector<Vec2> ring(32);
      for (size_t i = 0; i < ring.size(); ++i)
        ring[i] = Rotated({12, 0}, 0.19634954f * static_cast<float>(i));
      wall = {.position = middle + across, .shape = Polyline{.points = ring, .closed = true}};
    }
    wall.breach_cost = cost;
    ASSERT_OK(world.AddObstacle(wall));
    internal::World& inside = internal::World::Of(world);
    internal::BreachGround rules(inside.cache.GroundFor(0, {random.Int(1, 3)}),
                                 internal::Breakable::kWithACost);
    const Goal goal = Goal::At(middle + across);
    internal::Field field(goal, Metric::kAnyAngle, rules.ground(), inside.obstacles,
                          inside.cache.pool());
    field.Sync();
    const float paid = field.Ask(*world.grid().CellAt(middle - across)).distance / kDistancePerCell;
    EXPECT_GT(paid, cost);
    EXPECT_LT(paid, 1.25f * cost);
  });
}

}  // namespace
}  // namespace flownav::test
