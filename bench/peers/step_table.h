// A map as the graph of flownav's octile metric, which every peer solves: the same moves, and the
// same whole weights.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "bench/maps/map.h"

namespace flownav::bench {

// The straight ones come first, so that move k has the weight step[k / 4].
inline constexpr std::array<Cell, 8> kMoves = {
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};

// Of a straight and a diagonal step out of a cell of this cost.
std::array<uint32_t, 2> StepWeights(float cost);

struct StepTable {
  struct Node {
    std::array<uint32_t, 2> step = {};
    uint8_t moves = 0;  // A bit for each of kMoves that is allowed.
  };

  explicit StepTable(const Map& map);

  uint32_t Index(Cell cell) const { return cell.y * columns + cell.x; }
  size_t CountBytes() const { return nodes.size() * sizeof(Node); }

  int columns;
  int rows;
  std::vector<Node> nodes;
  std::array<int, 8> offsets = {};  // From a cell's index to that of each neighbour.
  std::array<uint32_t, 2> lightest = {UINT32_MAX, UINT32_MAX};
  uint32_t heaviest = 0;
};

}  // namespace flownav::bench
