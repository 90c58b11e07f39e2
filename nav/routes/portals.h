// The few places at which a search may cross a border between tiles.
//
// Every open crossing is joined to some portal by a short walk along the border, on both sides. So
// the portals lose no route, and make none much dearer. The tiles on the two sides find the same.
#pragma once

#include "absl/container/inlined_vector.h"
#include "nav/fields/ground.h"

namespace flownav::internal {

// How many nodes to either side of a border decide its portals.
inline constexpr int kBorderDepth = 4;

struct Crossing {
  int along = 0;  // From the start of the border.
  float weight = 0;
  // The walk from the crossing before, or from the start of the border. It is in cells, and counts
  // for more where the cost of the ground changes. Infinite if there is no such walk.
  float walk = 0;
};

struct Border {
  absl::InlinedVector<Crossing, 4> crossings;
  float last_walk = kInfinity;  // From the last of them to the end of the border.

  // Adds the border that carries on from this one, at `along`.
  void Append(const Border& next, int along);
};

// The portals on one Side of a tile, about `spacing` apart.
Border PortalsOf(Ground& ground, Cell tile, int side, float spacing);

// Keeps the cheapest crossing in each `spacing` of walking. Each now stands for `width` of border.
Border Thinned(const Border& border, float width, float spacing);

}  // namespace flownav::internal
