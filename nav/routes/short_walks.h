// Exact walks of a few cells, which may cross the borders of tiles.
//
// A way over portals may be a dozen cells too long however short it is. That is harmless while
// there is nothing to weigh it against, but it would make a link beside a border look much too
// dear.
#pragma once

#include <vector>

#include "absl/types/span.h"
#include "nav/fields/solver.h"

namespace flownav::internal {

// In cells, along each axis.
inline constexpr int kShortWalk = 24;

// Nodes are open.
class ShortWalks {
 public:
  // Every one of `ends` starts at 0.
  ShortWalks(Ground& ground, TilePool& pool, absl::Span<const GoalCell> ends);

  // Infinite if it is above `most`.
  float DistanceAt(Cell node, float most = kInfinity);
  // For a node whose distance is known and above 0. `owed` is as for StepAlong.
  Cell StepFrom(Cell node, Vec2& owed) const;
  // Appends the nodes after `node` on its route, which it must have.
  void Follow(Cell node, std::vector<Cell>& trail);

 private:
  Solver solver_;
};

}  // namespace flownav::internal
