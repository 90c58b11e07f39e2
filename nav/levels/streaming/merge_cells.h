// Joins the cells of one chunk that are of one material, as boxes or as outlines.
#pragma once

#include <cstddef>
#include <vector>

#include "flownav/geometry.h"

namespace flownav::internal {

inline constexpr int kNoMaterial = -1;

struct MaterialPatch {
  size_t Index(Cell cell) const { return static_cast<size_t>(cell.y) * columns + cell.x; }
  // There is none round the patch.
  int At(Cell cell) const {
    const bool inside = cell.x >= 0 && cell.y >= 0 && cell.x < columns && cell.y < rows;
    return inside ? materials[Index(cell)] : kNoMaterial;
  }

  int columns = 0;
  int rows = 0;
  std::vector<int> materials = {};  // Row by row.
};

struct MergedBox {
  CellRect cells = {};
  int material = 0;
};

// A corner is named by the cell that starts there.
struct MergedOutline {
  std::vector<Cell> corners = {};
  bool hole = false;
  int material = 0;
};

// Both are in the order, and keep the promises, of ExportedChunk.
std::vector<MergedBox> MergeBoxes(MaterialPatch patch);
std::vector<MergedOutline> TraceOutlines(const MaterialPatch& patch);

}  // namespace flownav::internal
