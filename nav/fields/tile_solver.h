// Distances within one tile, by routes that never leave it.
#pragma once

#include <vector>

#include "absl/types/span.h"
#include "flownav/flow_field.h"
#include "nav/fields/solver.h"

namespace flownav::internal {

// Nodes are in the grid's coordinates, and lie in the tile.
class TileSolver {
 public:
  TileSolver(Ground& ground, TilePool& pool, Cell tile);

  // Forgets the last call, and finds every node's distance to the open nodes `goal`.
  void SolveFrom(absl::Span<const GoalCell> goal);
  // Infinite for an open node with no route.
  float DistanceAt(Cell node) const { return solver_.Read(tile_, WithinChunk(node)); }
  // Appends the nodes after `node` on its route. It has one, and every goal node starts at 0.
  void Follow(Cell node, std::vector<Cell>& trail) const;

 private:
  Solver solver_;
  Tile& tile_;
};

}  // namespace flownav::internal
