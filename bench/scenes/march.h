// The crowd scene for any map: a packed squad, bound for a place some way off.
#pragma once

#include <vector>

#include "bench/maps/map.h"

namespace flownav::bench {

struct March {
  static constexpr int kMostAgents = 500;

  // The squad gathers round the open cell `start`. It is smaller where there is little room.
  March(const Map& map, Cell start);

  // How far the agents are from their places, on average.
  double MeanShift(const std::vector<Vec2>& now) const;

  std::vector<Vec2> places;
  Cell goal;
  CellRect window;  // It holds a route from each place to the goal.
};

}  // namespace flownav::bench
