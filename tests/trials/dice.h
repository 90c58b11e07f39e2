// Seeded choices of units, places and orders, which all kinds of scene share.
#pragma once

#include <cstdint>
#include <optional>

#include "tests/support/random.h"
#include "tests/trials/stage.h"

namespace flownav::trials {

// Finer than Random::Real, so that coordinates fall anywhere.
inline float Uniform(test::Random& random, float low, float high) {
  return low + (high - low) * static_cast<float>(random.Int(0, 999'982)) / 999'983;
}

// A unit's size, and an open node of that size.
struct Berth {
  float radius = 0;  // In cells.
  int side = 1;
  Cell node = {};
};

class Dice {
 public:
  Dice(test::Random& random, Stage& stage) : random_(random), stage_(stage) {}

  float Tick();
  // In cells, from 0.1 to `largest`, and often a whole number of half cells.
  float Radius(float largest);
  // A size that has some room to move on this map, and a place for it. With no such size, it is
  // the smallest, anywhere.
  Berth AnyBerth(float largest);
  // An open node that is in the berth's region if `joined`. On a large map it is mostly near.
  std::optional<Cell> NodeFor(const Berth& berth, bool joined);
  // On the centre of `cell`, a border, a corner or anywhere in it.
  Spot SpotIn(Cell cell);
  // Such a spot by the berth's node, where its disc is clear of walls.
  Spot ClearSpot(const Berth& berth);
  // Its speed, limits and heading are drawn.
  AgentOptions Unit(float radius, Spot at);
  // To a point, which mostly has a route from the berth.
  Order ToPoint(const Berth& berth);
  // Mostly that, and sometimes an area or a rim; sometimes with a range, and with waypoints.
  std::vector<Order> Orders(const Berth& berth);

 private:
  const GridGeometry& grid() const { return stage_.map.grid; }
  Cell CellNear(Cell cell);

  test::Random& random_;
  Stage& stage_;
};

}  // namespace flownav::trials
