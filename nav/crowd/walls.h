// An agent against the ground: walls, and ground that is too dear to be pushed onto.
//
// Routes are made of nodes, the squares of cells that an agent needs. Seen from its centre, an
// agent of any size is then a small disc among the nodes that are blocked for it. Keeping that disc
// clear takes only the eight nodes round its own, and it can never slide to where no route leads
// out.
#pragma once

#include <cstdint>

#include "nav/crowd/spot.h"
#include "nav/fields/terrain.h"
#include "nav/routes/vec.h"
#include "profiles/grid/grid.h"

namespace flownav::internal {

// The longest move, in cells, that cannot reach past those eight nodes.
inline constexpr float kLongestMove = 0.5f;

// The radius of that small disc, for an agent whose own is `radius` cells.
float MarginOf(float radius, UnitSize size);

// Where an agent stands, and what is round it.
struct Footing {
  Spot at;
  Vec2 local;          // From the centre of its node.
  uint32_t node = 0;   // Its key.
  float cost = 1;      // Of the cell under its centre.
  uint16_t walls = 0;  // The blocked nodes, as bits by BlockIndex. Off the grid is blocked.
  uint16_t dear = 0;   // Likewise the cells that cost kTooDear times `cost`, or more.

  // It stands on a node that is blocked.
  bool trapped() const { return (walls >> BlockIndex({}) & 1) != 0; }
};

// The same point, moved so that its cell is its node.
inline Spot InNodes(Spot at, UnitSize size) {
  return size.on_corners() ? at + Vec2{0.5f, 0.5f} : at;
}

void FindFooting(const Grid& grid, UnitSize size, Spot at, Footing& footing);
// The bits of Footing::walls.
uint16_t WallsRound(const Grid& grid, UnitSize size, Cell node);

// How wide the way is at `cell`: the shorter of the open row and column through it, up to `most`.
int WidthOfWay(const Grid& grid, Cell cell, int most);

// The nearest point to `local` that is `margin` clear of `walls`, on the side of the open node in
// their middle. `local` is at most kLongestMove outside that node.
Vec2 ClearOfWalls(Vec2 local, uint16_t walls, float margin);

// Whether an agent that has room is well inside its margin, as when a wall has landed beside it.
bool IsGrazed(const Footing& footing, float margin, float radius);

// What is left of `move` once it has slid along the walls. It is no longer than it was, unless the
// agent is grazed, and is then eased out by up to `most`.
Vec2 SlideAlongWalls(const Footing& footing, float margin, float radius, Vec2 move, float most);

// Stops `move` at the border of a cell that is too dear, unless that costs no more than `allowed`.
Vec2 KeepOffDearGround(const Grid& grid, const Footing& footing, float allowed, Vec2 move);

}  // namespace flownav::internal
