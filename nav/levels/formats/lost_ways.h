// Whether cells of a tile each would close what is open in a drawing of four by four to a tile.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "flownav/geometry.h"

namespace flownav::formats {

inline constexpr int kFineSide = 4;

class FineDrawing {
 public:
  FineDrawing(int columns, int rows);  // In tiles.

  // These take fine cells.
  void Block(CellRect rect) { Set(rect, true); }
  void Open(CellRect rect) { Set(rect, false); }

  // A tile, at the first of these that there is:
  //   - a thin wall along the border of a tile whose middle is open
  //   - a gap of half a tile or more, with no short way round it in whole tiles
  //   - a corridor or a room that has no open tile near it
  std::optional<Cell> FindLoss() const;

  int64_t CountPartlyBlocked() const;  // Tiles.

  // Whether cells of half a tile would show all of it.
  bool IsInHalves() const;

 private:
  class Search;

  void Set(CellRect rect, bool blocked);
  bool Holds(Cell tile) const {
    return tile.x >= 0 && tile.y >= 0 && tile.x < columns_ && tile.y < rows_;
  }
  bool HasThinWall(Cell tile) const;
  // Four bits to a row of fine cells. All are set off the map.
  uint16_t BitsOf(Cell tile) const;

  int columns_;
  int rows_;
  std::vector<uint16_t> bits_;
};

}  // namespace flownav::formats
