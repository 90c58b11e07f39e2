// Discs against the blocked cells of a profile. Outside the grid counts as blocked.
#pragma once

#include <algorithm>

#include "nav/agents/vec.h"
#include "profiles/grid/grid.h"

namespace flownav::internal {

class Walls {
 public:
  struct Probe {
    float cost;  // Of the cell underfoot.
    bool clear;  // Nothing is blocked within the reach that was asked about.
  };

  Walls(const Grid& grid, float radius)
      : grid_(grid),
        origin_(grid.geometry().origin),
        cell_(grid.geometry().cell_size),
        per_unit_(1 / cell_),
        radius_(std::max(radius, cell_ / 64)) {}

  // What the disc at `center` stands on, and whether it could touch a wall within `travel`.
  Probe Look(Vec2 center, float travel) const;

  // Whether it is deeper in a wall than Slide ever leaves it, as after being built over.
  bool Traps(Vec2 center) const;

  // Whether it is over a tenth of its radius in one.
  bool Buries(Vec2 center) const;

  // Whether its cell, or an open one that touches it, has no more than `width` between the walls
  // of its row or of its column.
  bool IsByNarrowWay(Vec2 center, float width) const;

  // Moves the disc by less than a cell, along any wall in its way and never through one.
  Vec2 Slide(Vec2 from, Vec2 move) const;
  // The same for its centre alone.
  Vec2 Creep(Vec2 from, Vec2 move) const;
  // A place beside `point` where the disc is out of the walls, as far as that can be had.
  Vec2 PushOut(Vec2 point) const;

 private:
  struct Contact {
    float gap;  // From the centre to the nearest wall, or `reach` if none is nearer.
    Vec2 away;
  };

  Cell CellAt(Vec2 point) const;
  CellRect CellsWithin(Vec2 center, float reach) const;
  Contact Nearest(Vec2 center, float reach) const;

  const Grid& grid_;
  Vec2 origin_;
  float cell_;
  float per_unit_;
  float radius_;  // Never so small that rounding could put its centre in a wall.
};

}  // namespace flownav::internal
