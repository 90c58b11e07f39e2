// One layer of one 32x32 chunk. Chunks never change once made, so they can be shared freely.
#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "profiles/grid/cells.h"

namespace flownav::internal {

// The cost of a cell to which nothing contributes. It is below every real cost, so that layers
// combine by a plain maximum, and it reads as 1.
inline constexpr float kNoCost = 0;
constexpr float EffectiveCost(float contribution) {
  return contribution == kNoCost ? 1 : contribution;
}

// A layer's cost of 1 is no contribution, so that it does not hide a cheaper road.
constexpr float LayerContribution(float cost) { return cost == 1 ? kNoCost : cost; }

// Cells past the edge of the grid are left open, and at kNoCost in `costs`.
struct Chunk {
  using Costs = std::array<float, kArea>;

  using Bits = std::array<uint32_t, kSide>;  // Bit x of row y.

  Bits blocked{};
  // Most chunks have at most one cost: `uniform`, on every cell but the `bare` ones. Only the rest
  // have `costs`.
  float uniform = kNoCost;
  Bits bare{};
  std::shared_ptr<const Costs> costs;
  bool varies = false;  // It has `costs`, or a bare cell.
  float least = 1;      // The least effective cost.
  // In a layer these are its marks, on open cells too. Combined cells also have those that only a
  // footprint blocks, since an obstacle stops rays by its own shape.
  Bits see_through{};

  // The cells of a row that stop sight and bullets.
  uint32_t Opaque(int y) const { return blocked[y] & ~see_through[y]; }
  bool IsBlocked(Cell local) const { return (blocked[local.y] >> local.x & 1) != 0; }
  bool IsMarked(Cell local) const { return (see_through[local.y] >> local.x & 1) != 0; }
  float Contribution(Cell local) const {
    if (costs) return (*costs)[local.y * kSide + local.x];
    return (bare[local.y] >> local.x & 1) != 0 ? kNoCost : uniform;
  }
  float Cost(Cell local) const { return EffectiveCost(Contribution(local)); }
};

// Null stands for a chunk that is all open, at kNoCost.
using ChunkPtr = std::shared_ptr<const Chunk>;
const Chunk& OrBlank(const ChunkPtr& chunk);

// The hull of the cells that differ in block or cost, in two chunks which both cover `cells`.
CellRect Difference(const Chunk& a, const Chunk& b, CellRect cells);
// The hull of the set bits of a chunk that covers `cells`.
CellRect HullOfBits(const Chunk::Bits& bits, CellRect cells);

// A chunk being edited. Coordinates are the grid's, and spans must lie within `cells()`.
class ChunkDraft {
 public:
  // `cells` is the part of the chunk that is on the grid.
  ChunkDraft(const ChunkPtr& base, CellRect cells) : chunk_(OrBlank(base)), cells_(cells) {}

  CellRect cells() const { return cells_; }

  void SetBlocked(int y, int begin, int end, bool blocked);
  void SetSeeThrough(int y, int begin, int end, bool see_through);
  // Blocks them, and makes none opaque that was not.
  void BlockForMovement(int y, int begin, int end);
  void SetCost(int y, int begin, int end, float contribution);
  void RaiseCost(int y, int begin, int end, float contribution);
  // Adds the blocks and costs of another layer of the same chunk. Those of its blocks that are in
  // `see_through` are so whatever it says.
  void Overlay(const Chunk& other, const Chunk::Bits& see_through);

  // Equal cells always give an equal Chunk, whatever edits led there.
  ChunkPtr Finish() &&;

 private:
  uint32_t BitsOf(int begin, int end) const {
    return static_cast<uint32_t>(BitRange(begin - cells_.x, end - cells_.x));
  }
  float* EditRow(int y);
  void TakeEditedCosts();

  Chunk chunk_;
  CellRect cells_;
  std::shared_ptr<Chunk::Costs> edited_;
};

}  // namespace flownav::internal
