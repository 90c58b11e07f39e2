// The cells of a world that the tiles of a map cover.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "flownav/geometry.h"
#include "nav/levels/formats/description.h"
#include "profiles/hash_tables.h"

namespace flownav::formats {

// Calls `visit(first, length, kind)` for each run of like tiles in a row of `sheet`.
template <class Visit>
void ForEachRun(const Sheet& sheet, Visit visit) {
  for (const TileBlock& block : sheet.blocks) {
    Cell at;
    block.kinds.ForEach([&](uint32_t kind, int left) {
      while (left > 0) {
        const int length = std::min(left, block.rect.columns - at.x);
        if (kind != kNoTile) visit(Cell{block.rect.x + at.x, block.rect.y + at.y}, length, kind);
        left -= length;
        at.x += length;
        if (at.x == block.rect.columns) at = {0, at.y + 1};
      }
    });
  }
  for (const auto& [cell, kind] : sheet.loose_tiles) {
    if (kind != kNoTile) visit(cell, 1, kind);
  }
}

// Each call gives `paint` rectangles on the grid, which may overlap.
class TileCover {
 public:
  using Painter = absl::FunctionRef<void(CellRect)>;

  // `map` must outlive this, and have its counts.
  TileCover(const MapDescription& map, const GridGeometry& grid);

  void WholeCells(const Sheet& sheet, Cell first, int length, Painter paint);
  void CollisionShapes(const Sheet& sheet, Cell first, int length, uint32_t kind, Painter paint);
  // For a map whose ground does not fill its extent.
  void Ground(Painter paint);

  // The first failure, after which nothing is painted.
  const absl::Status& status() const { return status_; }

 private:
  bool HasWorkLeft(int layer);
  void CoverBox(const Extent& box, Painter paint);
  void CoverShape(const Sheet& sheet, uint32_t kind, Point corner, Painter paint);
  std::vector<CellRect> Rasterise(const Shape& shape, Point corner, const Sheet& sheet);
  const std::vector<CellRect>* StampOf(const Sheet& sheet, uint32_t kind, Point phase);
  Shape ShapeOf(const Sheet& sheet, uint32_t kind) const;
  void Fail(int layer, const absl::Status& cause);

  const MapDescription& map_;
  GridGeometry grid_;
  absl::Status status_;
  int64_t work_left_ = 0;
  // The cells of a shape, by its kind of tile and where its corner is within a cell. All sheets of
  // a map have one outline, which is kept under kNoTile.
  internal::HashMap<std::tuple<uint32_t, float, float>, std::optional<std::vector<CellRect>>>
      stamps_;
};

}  // namespace flownav::formats
