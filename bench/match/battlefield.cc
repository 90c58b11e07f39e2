#include "bench/match/battlefield.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <limits>
#include <vector>

#include "bench/timing.h"

namespace flownav::bench {
namespace {

// Lengths and counts in this file are those of a map with this side.
constexpr int kUsualSide = 1024;
constexpr std::array<Cell, kPlayers> kUsualBases = {{{130, 130},
                                                     {512, 100},
                                                     {894, 130},
                                                     {924, 512},
                                                     {894, 894},
                                                     {512, 924},
                                                     {130, 894},
                                                     {100, 512}}};

int WithSide(MatchSize size, int length) { return length * size.side / kUsualSide; }
int WithCrowd(MatchSize size, int length) {
  return static_cast<int>(length * std::sqrt(size.multiple));
}

class Landscape {
 public:
  static constexpr float kCliff = std::numeric_limits<float>::infinity();

  explicit Landscape(MatchSize size)
      : size_(size), costs_(static_cast<size_t>(size.side) * size.side, 1) {}

  void Disc(Cell center, int radius, float cost) {
    for (int y = std::max(-radius, -center.y); y <= radius; ++y) {
      for (int x = std::max(-radius, -center.x); x <= radius; ++x) {
        const Cell cell = center + Cell{x, y};
        if (x * x + y * y > radius * radius || std::max(cell.x, cell.y) >= size_.side) continue;
        costs_[static_cast<size_t>(cell.y) * size_.side + cell.x] = cost;
      }
    }
  }

  void Ridge(Dice& dice) {
    Cell at = {dice.Below(size_.side), dice.Below(size_.side)};
    const Cell drift = dice.Around({}, 1, 4);
    const int radius = dice.Between(2, 13);
    for (int steps = dice.Between(10, 60); steps > 0; --steps) {
      Disc(at, radius + dice.Below(3), kCliff);
      at = dice.Around(at + drift, 0, 3);
    }
  }

  // Where it leaves a base it cuts a ramp.
  Battlefield::Lane Lane(Dice& dice, Cell from, Cell to) {
    const int radius = WithCrowd(size_, dice.Between(6, 9));
    const Cell first = dice.Around(Part(from, to, 1, 3), 10, WithSide(size_, 50));
    const Cell second = dice.Around(Part(from, to, 2, 3), 10, WithSide(size_, 50));
    Line(from, first, radius);
    Line(first, second, radius);
    Line(second, to, radius);
    return {from, first, second, to};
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

  MatchSize size_;
  std::vector<float> costs_;
};

}  // namespace

Battlefield::Battlefield(MatchSize match_size, Dice& dice, Executor* executor)
    : size(match_size),
      base_radius(WithCrowd(size, 84)),
      world(NavigationManager::Create({.width = static_cast<float>(size.side),
                                       .height = static_cast<float>(size.side),
                                       .executor = executor})
                .value()) {
  constexpr int kBaseWall = 6;
  const int ridges = WithSide(size, WithSide(size, 140));
  const Cell middle = {size.side / 2, size.side / 2};
  Landscape land(size);
  for (int ridge = 0; ridge < ridges; ++ridge) land.Ridge(dice);
  for (int i = 0; i < kPlayers; ++i) {
    bases[i] = {WithSide(size, kUsualBases[i].x), WithSide(size, kUsualBases[i].y)};
    land.Disc(bases[i], base_radius + kBaseWall, Landscape::kCliff);
    land.Disc(bases[i], base_radius, 1);
  }
  for (int i = 0; i < kPlayers; ++i) {
    to_next_base[i] = land.Lane(dice, bases[i], bases[(i + 1) % kPlayers]);
    to_middle[i] = land.Lane(dice, bases[i], dice.Around(middle, 0, WithCrowd(size, 80)));
  }
  land.Disc(middle, WithCrowd(size, 70), 1);
  Require(world.GetProfile(0).WriteCells({0, 0, size.side, size.side}, land.costs()));
}

}  // namespace flownav::bench
