// Visits the open ground that can be reached from one node, nearest first, whatever it costs.
//
// Open nodes are taken together in aligned squares, as in a quadtree, so that the work need not
// grow with the width of the unit. Points are in the coordinates of Ground::ToNodes.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <queue>
#include <utility>
#include <vector>

#include "nav/fields/ground.h"
#include "profiles/footprints/plane.h"
#include "profiles/hash_tables.h"

namespace flownav::internal {

inline Vec2d MiddleOf(CellRect nodes) {
  return {nodes.x + nodes.columns / 2.0, nodes.y + nodes.rows / 2.0};
}

class OutwardWalk {
 public:
  struct Square {
    CellRect nodes;
    // The walk from the middle of the first square to its own, up to 8% short. It never falls from
    // one square to the next.
    double distance = 0;
    double detour = 0;  // How much longer that is than the straight line, or 0.
  };

  // `start` is open, and `widest` is the side of the largest square: a power of two up to kSide.
  OutwardWalk(Ground& ground, Cell start, int widest);

  // Nothing once all have been visited.
  std::optional<Square> Next();
  bool IsOpen(Cell node);

 private:
  using Entry = std::pair<double, uint32_t>;  // A length, and the key of a square's first node.

  const Terrain& TerrainOver(Cell node);
  CellRect SquareOver(Cell node);
  void ReachNeighbours(CellRect square, double length);

  Ground& ground_;
  int widest_;
  Vec2d start_;
  Cell tile_ = {-1, -1};  // Of `terrain_`.
  const Terrain* terrain_ = nullptr;
  HashMap<uint32_t, double> lengths_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier_;
};

}  // namespace flownav::internal
