#include "bench/scenes/march.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "bench/maps/areas.h"

namespace flownav::bench {

March::March(const Map& map, Cell start) {
  constexpr int kSteps = 120;
  const std::vector<Reached> ground = Surroundings(map, start, kSteps);
  places.resize(std::min<size_t>(kMostAgents, ground.size() / 4));
  for (size_t i = 0; i < places.size(); ++i) places[i] = Center(ground[i].cell);
  goal = ground.back().cell;
  window = {start.x - kSteps, start.y - kSteps, 2 * kSteps + 1, 2 * kSteps + 1};
}

double March::MeanShift(const std::vector<Vec2>& now) const {
  double sum = 0;
  for (size_t i = 0; i < places.size(); ++i) {
    sum += std::hypot(now[i].x - places[i].x, now[i].y - places[i].y);
  }
  return sum / static_cast<double>(places.size());
}

}  // namespace flownav::bench
