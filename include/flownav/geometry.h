// Points, cells, and the mapping between them.
#pragma once

#include <optional>

namespace flownav {

// A point or a direction, in world units.
struct Vec2 {
  float x = 0;
  float y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator*(Vec2 a, float scale) { return {a.x * scale, a.y * scale}; }
};

// All that lies from `low` to `high`, both included, in world units. A call that takes one
// accepts any two opposite corners.
struct Box {
  Vec2 low = {};
  Vec2 high = {};

  friend constexpr bool operator==(Box, Box) = default;
};

// A column and a row. Cell (0, 0) starts at the world's origin.
struct Cell {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Cell, Cell) = default;
  friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
};

// `columns` by `rows` cells, the first of which is (x, y).
struct CellRect {
  int x = 0;
  int y = 0;
  int columns = 0;
  int rows = 0;

  friend constexpr bool operator==(CellRect, CellRect) = default;
};

// The grid that all the profiles of a world share.
struct GridGeometry {
  int columns = 0;
  int rows = 0;
  float cell_size = 1;
  Vec2 origin = {};

  friend bool operator==(const GridGeometry&, const GridGeometry&) = default;

  CellRect bounds() const { return {0, 0, columns, rows}; }
  bool Contains(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < columns && cell.y < rows;
  }
  // The cell that holds `point`, or nothing when it is off the grid or not finite.
  std::optional<Cell> CellAt(Vec2 point) const;
  Vec2 CenterOf(Cell cell) const;
};

}  // namespace flownav
