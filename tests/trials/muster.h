// Squads of units that stand together.
#pragma once

#include <vector>

#include "tests/trials/dice.h"

namespace flownav::trials {

inline constexpr float kLargestRadius = 2;

struct Disc {
  Spot center;
  double radius;
};

// Places up to `count` units round the berth, each clear of walls and of all that are `placed`.
Squad Muster(test::Random& random, Stage& stage, const Berth& berth, int count, bool one_size,
             std::vector<Disc>& placed, double most_area = kNever);

}  // namespace flownav::trials
