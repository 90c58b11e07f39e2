// Friends of mixed sizes and limits in several squads: groups of up to 40, and crowds of up to 400.
#include <utility>
#include <vector>

#include "tests/trials/dice.h"
#include "tests/trials/kinds.h"
#include "tests/trials/muster.h"

namespace flownav::trials {
namespace {

constexpr int kMostUnits = 40;
constexpr int kMostInCrowd = 400;
// Of the ground that they can reach. With much more, a maze is a sliding puzzle.
constexpr double kMostCovered = 0.15;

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

Scene DrawCrowdScene(test::Random& random, Stage& stage) {
  Dice dice(random, stage);
  Scene scene = {.dt = dice.Tick()};
  const int squads = random.Int(2, 4);
  const bool one_size = random.Percent(30);
  const int total = random.Int(2 * squads, random.Pick({20, 50, 50, 100, 100, kMostInCrowd}));
  std::vector<Disc> placed;
  for (int i = 0; i < squads; ++i) {
    const Berth berth = dice.AnyBerth(kLargestRadius);
    const Nodes& nodes = stage.ground->NodesFor(berth.side);
    const int region = nodes.RegionOf(berth.node);
    if (region == Nodes::kNoRoom) continue;
    Squad squad = Muster(random, stage, berth, total / squads, one_size, placed,
                         kMostCovered * nodes.SizeOf(region) / squads);
    squad.orders = dice.Orders(berth);
    // Those in range stand firm, and may fairly plug a way.
    squad.orders.back().range.reset();
    if (!squad.units.empty()) scene.squads.push_back(std::move(squad));
  }
  return scene.squads.empty() ? DrawGroupScene(random, stage) : scene;
}

Scene DrawFormationScene(test::Random& random, Stage& stage) {
  Scene scene = DrawGroupScene(random, stage);
  for (Squad& squad : scene.squads) {
    squad.orders.back().range.reset();
    squad.match_speed = random.Percent(20);
    if (squad.match_speed) continue;
    squad.formation = Formation{static_cast<FormationShape>(random.Int(0, 4))};
    if (random.Percent(30))
      squad.formation->spacing = Uniform(random, 0.5f, 3) * stage.map.grid.cell_size;
    if (random.Percent(30))
      squad.formation->facing = Vec2{Uniform(random, -1, 1), Uniform(random, -1, 1)};
  }
  scene.must_arrive = true;
  return scene;
}

}  // namespace flownav::trials
