// Straight lines over the nodes of a ground.
#pragma once

#include <optional>
#include "absl/container/inlined_vector.h"
#include "nav/fields/ground.h"

namespace flownav::internal {

// Reads the weights of nodes that lie near each other, and looks up each tile once in a row.
class WeightCursor {
 public:
  explicit WeightCursor(Ground& ground) : ground_(ground) {}

  // Infinite for a blocked node.
  float At(Cell node) {
    if (!ground_.geometry().Contains(node)) return kInfinity;
    if (terrain_ == nullptr || ChunkOf(node) != tile_) {
      tile_ = ChunkOf(node);
      terrain_ = &ground_.TerrainAt(tile_);
    }
    const Cell local = WithinChunk(node);
    return terrain_->IsOpen(local) ? terrain_->WeightAt(ground_.kernel().layout, local) : kInfinity;
  }

 private:
  Ground& ground_;
  Cell tile_;
  const Terrain* terrain_ = nullptr;
};

// The length of a line times the weights that it crosses, in the coordinates of Ground::ToNodes.
// It is infinite if the line enters a blocked node, or passes through a corner of one.
double LineCost(Ground& ground, GridPoint from, GridPoint to);

// Where such a line is first stopped.
struct LineStop {
  double share = 0;  // How far along the line it stops, from 0 to 1.
  Cell move = {};    // The step that it could not take. Zero if it starts in a blocked node.
  absl::InlinedVector<Cell, 2> blocked = {};
};
std::optional<LineStop> FindLineStop(Ground& ground, GridPoint from, GridPoint to);

}  // namespace flownav::internal
