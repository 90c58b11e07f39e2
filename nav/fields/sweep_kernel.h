// The vector code that brings one tile to its fixed point.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "nav/fields/lookahead.h"
#include "nav/fields/tile.h"

namespace flownav::internal {

// What a settled tile has for its four straight neighbours, by Side.
struct Offers {
  // The neighbour's line that touches the tile, in the kernel's Layout, with the offers applied.
  alignas(64) std::array<std::array<float, kSide>, 4> lines;
  std::array<uint32_t, 4> gains;  // The nodes along that line whose distance would fall.
  std::array<float, 4> least;     // Of the distances that those nodes are offered.
  std::array<float, 4> greatest;
  std::array<bool, 4> changed;  // Whether the tile's own line on that side changed.
};

// The kernel for one instruction set. Tiles are laid out for it, so a world keeps the one it has.
struct Kernel {
  std::string_view name;
  Layout layout;
  // Makes every open node of the tile infinite, and every other a wall.
  void (*clear)(Tile& tile);
  // Spreads all the tile's seeds through it. What its four corner nodes offer to other tiles is
  // left to the caller, and so is the rest of `ahead`.
  void (*settle)(Metric metric, Tile& tile, Offers& offers, Lookahead& ahead);
};

// The best kernel that this processor can run.
const Kernel& ChooseKernel();

}  // namespace flownav::internal
