#include "nav/levels/formats/lattice.h"

#include <algorithm>

namespace flownav::formats {

void Extent::Include(Point point) {
  low = {std::min(low.x, point.x), std::min(low.y, point.y)};
  high = {std::max(high.x, point.x), std::max(high.y, point.y)};
}

Extent Lattice::ExtentOf(CellRect tiles) const {
  const Point first = CornerOf({tiles.x, tiles.y});
  if (outline.empty()) return {first, CornerOf({tiles.x + tiles.columns, tiles.y + tiles.rows})};

  const Point start = first + Point{outline[0].x, outline[0].y};
  Extent extent = {start, start};
  // The second column and row may stick out further than the first or the last.
  for (const int y : {0, std::min(1, tiles.rows - 1), tiles.rows - 1}) {
    for (const int x : {0, std::min(1, tiles.columns - 1), tiles.columns - 1}) {
      const Point corner = CornerOf({tiles.x + x, tiles.y + y});
      for (const Vec2 point : outline) extent.Include(corner + Point{point.x, point.y});
    }
  }
  return extent;
}

}  // namespace flownav::formats
