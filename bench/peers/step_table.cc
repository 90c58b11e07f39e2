#include "bench/peers/step_table.h"

#include <algorithm>
#include <cmath>

namespace flownav::bench {

std::array<uint32_t, 2> StepWeights(float cost) {
  const float weight = std::max(1.f, std::nearbyint(cost * kDistancePerCell));
  return {static_cast<uint32_t>(weight),
          static_cast<uint32_t>(std::nearbyint(weight * 1.41421356f))};
}

StepTable::StepTable(const Map& map) : columns(map.columns()), rows(map.rows()), nodes(map.size()) {
  for (int k = 0; k < 8; ++k) offsets[k] = kMoves[k].y * columns + kMoves[k].x;
  std::vector<std::array<uint32_t, 2>> weights(map.palette().size());
  for (size_t shade = Map::kPlainShade; shade < weights.size(); ++shade) {
    weights[shade] = StepWeights(map.palette()[shade]);
  }
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      if (!map.IsOpen({x, y})) continue;
      Node& node = nodes[Index({x, y})];
      node.step = weights[map.ShadeAt({x, y})];
      lightest = std::min(lightest, node.step);
      heaviest = std::max(heaviest, node.step[1]);
      for (int k = 0; k < 8; ++k) {
        const Cell to = Cell{x, y} + kMoves[k];
        if (map.IsOpen(to) && map.IsOpen({to.x, y}) && map.IsOpen({x, to.y})) node.moves |= 1 << k;
      }
    }
  }
}

}  // namespace flownav::bench
