// The two lines of nodes that meet at one side of a tile, and which of them rely on which.
#pragma once

#include <array>
#include <cstdint>

#include "nav/fields/solver.h"

namespace flownav::internal {

// Along a side, with one more node at each end: node `along` is at `along + 1`.
using BorderLine = std::array<float, kSide + 2>;

// Node `along` of the line just outside a tile, from -1 to kSide.
constexpr Cell Outside(int side, int along) { return OnSide(side, along) + kSideSteps[side]; }

// The tile's own line. Its two ends lie in other tiles, and are only told as walls or not.
BorderLine ReadInner(const Layout& layout, const Tile& tile, int side);
BorderLine ReadOuter(const Solver& solver, const Tile& tile, int side);

// Those of `sources` that are so far below a node of `line` that it could have its distance from
// them, and those of `line` that are so far above one of `sources`. The rest are infinite. No
// weight is below `weight`.
BorderLine Supports(const BorderLine& sources, const BorderLine& line, float weight);
BorderLine Dependants(const BorderLine& sources, const BorderLine& line, float weight);

// What `sources`, some of the finite nodes of `outer`, offer to each node of `inner`.
BorderLine OffersAcross(const Solver& solver, const Tile& tile, int side, const BorderLine& sources,
                        const BorderLine& outer, const BorderLine& inner);

}  // namespace flownav::internal
