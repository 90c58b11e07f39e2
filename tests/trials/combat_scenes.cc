// Units that get in range, hunt a runner, or are fenced off from their goal.
#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "flownav/collision.h"
#include "tests/support/shapes.h"
#include "tests/trials/kinds.h"
#include "tests/trials/muster.h"

namespace flownav::trials {
namespace {

// An enemy on a clear spot, with an order to stay there.
Squad DrawQuarry(test::Random& random, Stage& stage, const Berth& berth,
                 std::vector<Disc>& placed) {
  Squad quarry = Muster(random, stage, berth, 1, true, placed);
  for (AgentOptions& unit : quarry.units) {
    unit.team = 1;
    quarry.orders = {{.position = unit.position}};
  }
  return quarry;
}

std::optional<LinePurpose> DrawLine(test::Random& random) {
  return random.Pick<std::optional<LinePurpose>>(
      {{}, {}, {}, LinePurpose::kSight, LinePurpose::kBullets});
}

// Up to `count` units get in range of a place, or of an enemy that stands.
Scene DrawShooters(test::Random& random, Stage& stage, int count, float least_range) {
  Dice dice(random, stage);
  Scene scene = {.dt = dice.Tick()};
  std::vector<Disc> placed;
  Order order = {.place = Order::Place::kAgent};
  const Berth berth = dice.AnyBerth(kLargestRadius);
  const std::optional<Cell> mark = dice.NodeFor(berth, random.Percent(85));
  Squad quarry;
  if (mark && random.Percent(40))
    quarry = DrawQuarry(random, stage, {berth.radius, berth.side, *mark}, placed);
  if (quarry.units.empty()) {
    order = dice.Orders(berth).back();
  } else {
    order.position = quarry.units[0].position;
    scene.quarry = Scene::Quarry::kStands;
    scene.squads.push_back(std::move(quarry));
  }
  order.range = stage.map.grid.cell_size *
                Uniform(random, least_range, random.Pick({least_range + 1, 6.f, 14.f}));
  if (order.place == Order::Place::kPoint || order.place == Order::Place::kAgent)
    order.needs_line = DrawLine(random);
  Squad shooters = Muster(random, stage, berth, count, random.Percent(50), placed);
  if (shooters.units.empty()) return DrawLoneScene(random, stage);
  shooters.orders = {order};
  scene.squads.push_back(std::move(shooters));
  return scene;
}

}  // namespace

Scene DrawRangeScene(test::Random& random, Stage& stage) {
  return DrawShooters(random, stage, 1, 0.1f);
}

Scene DrawVolleyScene(test::Random& random, Stage& stage) {
  Scene scene = DrawShooters(random, stage, random.Int(2, 40), 3);
  scene.must_arrive = scene.lone();
  scene.must_fill = true;
  return scene;
}

Scene DrawChaseScene(test::Random& random, Stage& stage) {
  Dice dice(random, stage);
  Scene scene = {
      .dt = dice.Tick(), .must_arrive = false, .must_fill = true, .quarry = Scene::Quarry::kRuns};
  std::vector<Disc> placed;
  const Berth berth = dice.AnyBerth(kLargestRadius);
  Squad quarry = DrawQuarry(random, stage, berth, placed);
  const Berth lair = {
      berth.radius, berth.side,
      random.Percent(50) ? berth.node : dice.NodeFor(berth, true).value_or(berth.node)};
  Squad pack = Muster(random, stage, lair, random.Percent(60) ? 1 : random.Int(2, 16),
                      random.Percent(50), placed);
  if (quarry.units.empty() || pack.units.empty()) return DrawLoneScene(random, stage);

  AgentOptions& runner = quarry.units[0];
  runner.speed =
      std::ranges::min(pack.units, {}, &AgentOptions::speed).speed * Uniform(random, 0.3f, 0.9f);
  runner.team = random.Percent(80) ? 1 : 0;
  quarry.orders.clear();
  for (int legs = random.Int(1, 3); legs > 0; --legs) quarry.orders.push_back(dice.ToPoint(berth));
  pack.orders = {
      {.place = Order::Place::kAgent,
       .position = quarry.orders.back().position,
       .range = stage.map.grid.cell_size * Uniform(random, 0.1f, random.Pick({0.5f, 2.f, 8.f})),
       .needs_line = DrawLine(random)}};
  scene.squads = {std::move(quarry), std::move(pack)};
  return scene;
}

Scene DrawSiegeScene(test::Random& random, Stage& stage) {
  Scene scene = DrawLoneScene(random, stage);
  const GridGeometry& grid = stage.map.grid;
  Order& order = scene.squads[0].orders.back();
  order.breach = random.Percent(50);
  // The four sides of a fence round the goal, or round the unit. One may be missing, and some fall.
  const Spot middle =
      ToCells(grid, random.Percent(70) ? order.position : scene.squads[0].units[0].position);
  const float half = scene.squads[0].units[0].radius / grid.cell_size + Uniform(random, 3, 9);
  const float turn = random.Percent(50) ? 0 : Uniform(random, 0, 1.6f);
  const int sides = random.Pick({3, 4, 4});
  for (int side = 0; side < sides; ++side) {
    const float rotation = turn + 1.5707964f * static_cast<float>(side);
    const Vec2 position = Vec2{static_cast<float>(middle.x), static_cast<float>(middle.y)} +
                          Rotated({half, 0}, rotation);
    Obstacle fence = test::InWorldUnits({.position = position,
                                         .shape = Rectangle{Uniform(random, 0.2f, 2), 2 * half},
                                         .rotation = rotation},
                                        grid);
    if (random.Percent(70))
      fence.breach_cost = Uniform(random, 0, random.Pick({5.f, 500.f})) * grid.cell_size;
    scene.changes.push_back({0, fence});
  }
  const int falls = static_cast<int>(Uniform(random, 0, 30) / scene.dt);
  for (int side = random.Pick({0, 0, 2, 4, 4}); side < sides; ++side)
    scene.changes.push_back({falls, Removal{stage.map.obstacles.size() + side}});
  return scene;
}

}  // namespace flownav::trials
