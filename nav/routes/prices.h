// What other units add to the cost of the ground, as one march sees it. Prices steer; they slow
// nobody. They are simulation state.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "profiles/grid/cells.h"
#include "profiles/member_list.h"

namespace flownav::internal {

inline constexpr int kPatchBits = 3;
inline constexpr int kPatchSide = 1 << kPatchBits;
inline constexpr int kPatchArea = kPatchSide * kPatchSide;

inline Cell PatchOf(Cell node) { return {node.x >> kPatchBits, node.y >> kPatchBits}; }
inline CellRect NodesOfPatch(Cell patch) {
  return {patch.x * kPatchSide, patch.y * kPatchSide, kPatchSide, kPatchSide};
}
// Nodes are numbered row by row.
inline int IndexInPatch(Cell node) {
  return (node.y & (kPatchSide - 1)) * kPatchSide + (node.x & (kPatchSide - 1));
}

// A delay of this many steps doubles the cost of a node.
inline constexpr float kDelaySteps = 32;
// A plug adds the cost of so many cells of plain ground. So a way round may be hundreds longer.
inline constexpr float kPlugPrice = 160;

struct PricedPatch {
  uint32_t key = 0;
  uint64_t plugs = 0;  // A bit for each node that is taken by units who will not give way.
  std::array<uint64_t, kPatchSide> delays = {};  // A byte for each node.

  bool IsPlugged(int index) const { return (plugs >> index & 1) != 0; }
  uint32_t DelayAt(int index) const { return delays[index / 8] >> index % 8 * 8 & 255; }
  float FactorAt(int index) const {
    return IsPlugged(index) ? kPlugPrice : 1 + static_cast<float>(DelayAt(index)) / kDelaySteps;
  }

  friend bool operator==(const PricedPatch&, const PricedPatch&) = default;
};
FLOWNAV_MEMBERS(PricedPatch, key, plugs, delays)

// In rising order of key.
using Prices = std::vector<PricedPatch>;

// How many times as dear they make a node.
inline float FactorAt(const Prices& prices, Cell node) {
  const uint32_t key = KeyOf(PatchOf(node));
  const auto patch = std::ranges::lower_bound(prices, key, {}, &PricedPatch::key);
  return patch != prices.end() && patch->key == key ? patch->FactorAt(IndexInPatch(node)) : 1;
}

inline bool HasPlugs(const Prices& prices) {
  return std::ranges::any_of(prices, [](const PricedPatch& patch) { return patch.plugs != 0; });
}

}  // namespace flownav::internal
