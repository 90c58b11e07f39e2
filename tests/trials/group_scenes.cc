// Up to 40 friends of mixed sizes and limits, in one to three squads.
#include <algorithm>
#include <utility>
#include <vector>

#include "tests/trials/dice.h"
#include "tests/trials/kinds.h"

namespace flownav::trials {
namespace {

constexpr int kMostUnits = 40;
constexpr float kLargestRadius = 2;

struct Disc {
  Spot center;
  double radius;
};

// Places up to `count` units round the berth, each clear of walls and of all that are `placed`.
Squad Muster(test::Random& random, Stage& stage, const Berth& berth, int count, bool one_size,
             std::vector<Disc>& placed) {
  Dice dice(random, stage);
  const GridGeometry& grid = stage.map.grid;
  const Nodes& nodes = stage.ground->NodesFor(berth.side);
  const AgentOptions model = dice.Unit(berth.radius, nodes.CenterOf(berth.node));
  const bool one_make = random.Percent(50);
  const double spacing = Uniform(random, 1, 1.8f);
  Squad squad;
  nodes.Flood({berth.node}, [&](Cell node, double) {
    const float radius =
        one_size ? berth.radius : std::min(berth.radius, dice.Radius(kLargestRadius));
    const Disc disc = {dice.ClearSpot({radius, berth.side, node}), radius};
    const auto crowds = [&](const Disc& other) {
      return Length(other.center - disc.center) < spacing * (other.radius + disc.radius);
    };
    if (std::ranges::any_of(placed, crowds)) return true;
    placed.push_back(disc);
    AgentOptions unit = dice.Unit(radius, disc.center);
    if (one_make) {
      unit.speed = model.speed;
      unit.acceleration = model.acceleration;
      unit.turn_rate = model.turn_rate;
    }
    // A crawler would make the whole scene last many minutes.
    unit.speed = std::clamp(unit.speed, 2 * grid.cell_size, 12 * grid.cell_size);
    squad.units.push_back(unit);
    return std::ssize(squad.units) < count;
  });
  return squad;
}

}  // namespace

Scene DrawGroupScene(test::Random& random, Stage& stage) {
  Dice dice(random, stage);
  Scene scene = {.dt = dice.Tick()};
  const int squads = random.Pick({1, 1, 2, 3});
  const bool one_size = random.Percent(50);
  std::vector<Disc> placed;
  for (int i = 0; i < squads; ++i) {
    const Berth berth = dice.AnyBerth(kLargestRadius);
    const int count = random.Int(2, kMostUnits / squads);
    Squad squad = Muster(random, stage, berth, count, one_size, placed);
    squad.orders = dice.Orders(berth);
    if (!squad.units.empty()) scene.squads.push_back(std::move(squad));
  }
  // Squads can jam each other, large units can plug the way of small ones, and the ring of a range
  // can be full.
  scene.must_arrive = squads == 1 && one_size && !scene.squads[0].orders.back().range;
  return scene;
}

}  // namespace flownav::trials
