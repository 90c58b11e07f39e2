// Trips across wide maps, which follow waypoints, while the way changes.
#include <algorithm>

#include "tests/trials/dice.h"
#include "tests/trials/kinds.h"

namespace flownav::trials {
namespace {

constexpr float kLargestFarRadius = 1.5f;

// To the farthest of a few points.
Order FarOrder(Dice& dice, const Berth& berth, Vec2 from) {
  Order farthest = dice.Orders(berth).back();
  for (int i = 0; i < 5; ++i) {
    const Order other = dice.Orders(berth).back();
    if (Length(AsSpot(other.position - from)) > Length(AsSpot(farthest.position - from)))
      farthest = other;
  }
  return farthest;
}

Squad FarTraveller(Dice& dice, const GridGeometry& grid) {
  const Berth berth = dice.AnyBerth(kLargestFarRadius);
  AgentOptions unit = dice.Unit(berth.radius, dice.ClearSpot(berth));
  // A crawler would make the whole scene last many minutes.
  unit.speed = std::max(unit.speed, 4 * grid.cell_size);
  return {{unit}, {FarOrder(dice, berth, unit.position)}};
}

// A long wall, or a long gap.
FillRect DrawStripe(test::Random& random, const GridGeometry& grid) {
  const Cell at = random.CellIn(grid.columns - 4, grid.rows - 4);
  const int length = random.Int(10, 150);
  const CellRect across = {at.x, at.y, std::min(length, grid.columns - at.x), 4};
  const CellRect down = {at.x, at.y, 4, std::min(length, grid.rows - at.y)};
  const CellRect rect = random.Pick({across, down});
  return random.Percent(50) ? FillRect{rect, kWallPaint} : FillRect{rect, {.blocked = false}};
}

}  // namespace

Scene DrawFarScene(test::Random& random, Stage& stage) {
  Dice dice(random, stage);
  const GridGeometry& grid = stage.map.grid;
  Scene scene = {.dt = dice.Tick(), .squads = {FarTraveller(dice, grid)}};
  // Specks of mud change no route to speak of, but each makes the unit look again.
  const bool specks = random.Percent(50);
  float time = 0;
  for (int left = specks ? 6 : random.Int(0, 3); left > 0; --left) {
    time += Uniform(random, 0.5f, specks ? 1.5f : 8);
    const Cell cell = random.CellIn(grid.columns, grid.rows);
    const FillRect speck = {{cell.x, cell.y, 1, 1}, {.cost = random.Pick({0.9f, 1.2f})}};
    scene.changes.push_back(
        {static_cast<int>(time / scene.dt), specks ? speck : DrawStripe(random, grid)});
  }
  return scene;
}

Scene DrawFloodScene(test::Random& random, Stage& stage) {
  Dice dice(random, stage);
  Scene scene = {.dt = dice.Tick(), .must_arrive = false};
  for (int left = random.Int(20, 40); left > 0; --left)
    scene.squads.push_back(FarTraveller(dice, stage.map.grid));
  scene.changes.push_back({random.Int(1, 40), DrawStripe(random, stage.map.grid)});
  return scene;
}

}  // namespace flownav::trials
