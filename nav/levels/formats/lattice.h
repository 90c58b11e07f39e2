// Where the tiles of a layer lie in the world.
#pragma once

#include <vector>

#include "flownav/geometry.h"
#include "nav/levels/formats/affine.h"

namespace flownav::formats {

struct Extent {
  Point low = {};
  Point high = {};

  void Include(Point point);
};

struct Lattice {
  Point origin = {};
  Point across = {1, 0};  // From one column to the next.
  Point down = {0, 1};
  // Every second column is moved by y, or every second row by x.
  Point stagger = {};
  bool stagger_even = false;
  // A tile's cell, from its corner. Empty for the upright box that `across` and `down` span.
  std::vector<Vec2> outline = {};

  Point CornerOf(Cell tile) const {
    Point corner = origin + across * tile.x + down * tile.y;
    if (((tile.y & 1) == 0) == stagger_even) corner.x += stagger.x;
    if (((tile.x & 1) == 0) == stagger_even) corner.y += stagger.y;
    return corner;
  }

  // The least box round the cells of `tiles`, which is not empty.
  Extent ExtentOf(CellRect tiles) const;
};

}  // namespace flownav::formats
