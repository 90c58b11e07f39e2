// Edits of many cells at once. GridProfile::Apply and Transact take a list of them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <variant>
#include <vector>

#include "flownav/geometry.h"
#include "flownav/shape.h"

namespace flownav {

// What an edit does to a cell. A member that is unset stays as it was.
struct Paint {
  std::optional<bool> blocked = {};
  std::optional<float> cost = {};        // In (0, kMaxCost].
  std::optional<bool> see_through = {};  // As GridProfile::SetSeeThrough.

  friend bool operator==(const Paint&, const Paint&) = default;
};
inline constexpr Paint kWallPaint = {.blocked = true};
inline constexpr Paint kBlankPaint = {.blocked = false, .cost = 1, .see_through = false};

struct FillRect {
  CellRect rect = {};
  Paint paint = {};
};

// Every cell that the line between the centres of two cells touches, so it has no diagonal gap.
struct FillLine {
  Cell from = {};
  Cell to = {};
  Paint paint = {};
};

// The cells that an obstacle of this shape would cover. Unlike other edits, it may lie off the
// grid.
struct FillShape {
  Vec2 position = {};
  Shape shape = {};
  Paint paint = {};
  float rotation = 0;
};

// Paints `start`, and all like cells that are joined to it by their sides: all blocked, or all open
// at the same cost. Footprints count, and so do the edits before this one.
struct FloodFill {
  Cell start = {};
  Paint paint = {};
};

// One id for each cell of `rect`, row by row. A tile replaces all that was there: what its paint
// leaves unset becomes open, at cost 1, and not see-through.
struct WriteTiles {
  CellRect rect = {};
  std::vector<uint32_t> ids = {};
  std::map<uint32_t, Paint> table = {};
  Paint otherwise = {};  // For an id that is not in the table.
};

// The cells of `rect`, row by row, as runs whose lengths add up to its area.
struct PaintRuns {
  struct Run {
    int length = 0;
    Paint paint = {};
  };
  CellRect rect = {};
  std::vector<Run> runs = {};
};

// Replaces all manual edits with a copy of the present cells of another profile. The copy does not
// follow later changes; see NavigationManager::SetProfileView for that. Cells that only an obstacle
// blocks become see-through, so the copy stops the same rays.
struct CopyProfile {
  uint8_t from = 0;
  bool footprints = true;  // False copies only the ground beneath them.
};

// Later releases may add alternatives.
using Edit =
    std::variant<FillRect, FillLine, FillShape, FloodFill, WriteTiles, PaintRuns, CopyProfile>;

}  // namespace flownav
