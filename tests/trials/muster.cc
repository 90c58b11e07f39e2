#include "tests/trials/muster.h"

#include <algorithm>
#include <numbers>

namespace flownav::trials {

Squad Muster(test::Random& random, Stage& stage, const Berth& berth, int count, bool one_size,
             std::vector<Disc>& placed, double most_area) {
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
    most_area -= std::numbers::pi * radius * radius;
    return std::ssize(squad.units) < count && most_area > 0;
  });
  return squad;
}

}  // namespace flownav::trials
