#include "bench/match/battlefield.h"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <limits>
#include <stdexcept>
#include <vector>

namespace flownav::bench {
namespace {

class Landscape {
 public:
  static constexpr float kCliff = std::numeric_limits<float>::infinity();

  void Disc(Cell center, int radius, float cost) {
    for (int y = std::max(-radius, -center.y); y <= radius; ++y) {
      for (int x = std::max(-radius, -center.x); x <= radius; ++x) {
        const Cell cell = center + Cell{x, y};
        if (x * x + y * y > radius * radius || std::max(cell.x, cell.y) >= kBattlefieldSide)
          continue;
        costs_[static_cast<size_t>(cell.y) * kBattlefieldSide + cell.x] = cost;
      }
    }
  }

  void Ridge(Dice& dice) {
    Cell at = {dice.Below(kBattlefieldSide), dice.Below(kBattlefieldSide)};
    const Cell drift = dice.Around({}, 1, 4);
    const int radius = dice.Between(2, 13);
    for (int steps = dice.Between(10, 60); steps > 0; --steps) {
      Disc(at, radius + dice.Below(3), kCliff);
      at = dice.Around(at + drift, 0, 3);
    }
  }

  // Open ground that bends twice on its way. Where it leaves a base it cuts a ramp.
  void Lane(Dice& dice, Cell from, Cell to) {
    const int radius = dice.Between(6, 9);
    const Cell first = dice.Around(Part(from, to, 1, 3), 10, 50);
    const Cell second = dice.Around(Part(from, to, 2, 3), 10, 50);
    Line(from, first, radius);
    Line(first, second, radius);
    Line(second, to, radius);
  }

  const std::vector<float>& costs() const { return costs_; }

 private:
  static Cell Part(Cell from, Cell to, int part, int whole) {
    return from + Cell{(to.x - from.x) * part / whole, (to.y - from.y) * part / whole};
  }

  void Line(Cell from, Cell to, int radius) {
    const int steps = std::max({1, std::abs(to.x - from.x), std::abs(to.y - from.y)});
    for (int step = 0; step <= steps; ++step) Disc(Part(from, to, step, steps), radius, 1);
  }

  std::vector<float> costs_ = std::vector<float>(size_t{kBattlefieldSide} * kBattlefieldSide, 1);
};

}  // namespace

NavigationManager MakeBattlefield(Dice& dice) {
  constexpr int kRidges = 140;
  constexpr int kBaseWall = 6;
  constexpr Cell kMiddle = {kBattlefieldSide / 2, kBattlefieldSide / 2};
  Landscape land;
  for (int ridge = 0; ridge < kRidges; ++ridge) land.Ridge(dice);
  for (const Cell base : kBases) {
    land.Disc(base, kBaseRadius + kBaseWall, Landscape::kCliff);
    land.Disc(base, kBaseRadius, 1);
  }
  for (size_t i = 0; i < kBases.size(); ++i) {
    land.Lane(dice, kBases[i], kBases[(i + 1) % kBases.size()]);
    land.Lane(dice, kBases[i], dice.Around(kMiddle, 0, 80));
  }
  land.Disc(kMiddle, 70, 1);

  NavigationManager world =
      NavigationManager::Create({.width = kBattlefieldSide, .height = kBattlefieldSide}).value();
  const absl::Status status =
      world.GetProfile(0).WriteCells({0, 0, kBattlefieldSide, kBattlefieldSide}, land.costs());
  if (!status.ok()) throw std::runtime_error(status.ToString());
  return world;
}

}  // namespace flownav::bench
