// Straight lines between the centres of nodes. They are tested a row of bits at a time, and plain
// tiles are passed over whole, which is many times as quick as a walk from node to node.
#pragma once

#include <array>
#include <cstdint>

#include "nav/fields/ground.h"
#include "nav/routes/vec.h"

namespace flownav::internal {

inline float DistanceBetween(Cell a, Cell b) { return Length(ToVec({a.x - b.x, a.y - b.y})); }

// It remembers the tiles that it has seen, so it lasts only until the ground is synced.
class Beelines {
 public:
  explicit Beelines(Ground& ground) : ground_(ground) {}

  Ground& ground() const { return ground_; }

  // The cost of the line, as LineCost gives it: infinite if it touches a blocked node.
  float Cost(Cell from, Cell to);
  // Whether the line, and all nodes within `clearance` of it, are open and as cheap as any ground
  // of the profile. No route can then be cheaper.
  bool IsBest(Cell from, Cell to, int clearance);

 private:
  struct Weights {
    float least = kInfinity;
    float greatest = 0;  // Infinite if a node is blocked.
  };

  static constexpr int kBandRows = 8;
  struct Seen {
    const Terrain* terrain;
    // For each band of rows: the columns with a blocked node. Most lines need look no closer.
    std::array<uint32_t, kSide / kBandRows> blocked;
  };

  const Seen& See(Cell tile);
  // It stops as soon as it has met a weight above `most`.
  Weights WeightsAlong(Cell from, Cell to, int clearance, float most);

  Ground& ground_;
  std::array<uint32_t, 64> keys_{};  // One more than those of the tiles, by their places in 8x8.
  std::array<Seen, 64> seen_;
};

// Whether no chunk under these nodes, or the ring round them, has a wall or a cost.
bool IsBlank(const Ground& ground, CellRect nodes);

}  // namespace flownav::internal
