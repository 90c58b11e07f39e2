// The two lines of nodes that meet at one side of a tile. Repair uses them to tell which distances
// on one side may have come from the other.
#pragma once

#include <array>
#include <cstdint>

#include "nav/fields/solver.h"

namespace flownav::internal {

// The distances along a side, with one more node at each end, so node `along` has index `along +
// 1`.
using BorderLine = std::array<float, kSide + 2>;

// Node `along` of the line just outside a tile, from -1 to kSide.
constexpr Cell Outside(int side, int along) { return OnSide(side, along) + kSideSteps[side]; }

// ReadInner gives the tile's own line, and ReadOuter the line just outside it. The two ends of the
// inner line lie in other tiles, and read only as a wall or as infinity.
BorderLine ReadInner(const Layout& layout, const Tile& tile, int side);
BorderLine ReadOuter(const Solver& solver, const Tile& tile, int side);

// Supports keeps the nodes of `sources` that are low enough to have given some node of `line` its
// distance. Dependants keeps the nodes of `line` that are high enough to have had theirs from
// `sources`. All other nodes come back infinite. `weight` is the least weight in the tile.
BorderLine Supports(const BorderLine& sources, const BorderLine& line, float weight);
BorderLine Dependants(const BorderLine& sources, const BorderLine& line, float weight);

// The distance that each node of `inner` would get from `sources`, a subset of the nodes of
// `outer`.
BorderLine OffersAcross(const Solver& solver, const Tile& tile, int side, const BorderLine& sources,
                        const BorderLine& outer, const BorderLine& inner);

}  // namespace flownav::internal
