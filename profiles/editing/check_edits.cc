#include "profiles/editing/check_edits.h"

#include <algorithm>
#include <cstdint>
#include <variant>

#include "absl/strings/str_cat.h"
#include "profiles/editing/flood.h"
#include "profiles/footprints/check_shape.h"
#include "profiles/footprints/pieces.h"
#include "profiles/footprints/shape_work.h"
#include "profiles/grid/cells.h"
#include "profiles/grid/checks.h"
#include "profiles/within.h"

namespace flownav::internal {
namespace {

absl::Status CheckPaint(const Paint& paint) { return CheckCost("cost", paint.cost.value_or(1)); }

struct EditChecker {
  const GridGeometry& grid;

  absl::Status operator()(const FillRect& fill) const {
    FLOWNAV_RETURN_IF_ERROR(CheckRect(grid, fill.rect));
    return CheckPaint(fill.paint);
  }
  absl::Status operator()(const FillLine& line) const {
    FLOWNAV_RETURN_IF_ERROR(CheckRect(grid, RectOf(line.from)));
    return (*this)(FillRect{RectOf(line.to), line.paint});
  }
  absl::Status operator()(const FillShape& fill) const {
    FLOWNAV_RETURN_IF_ERROR(
        CheckPlacedShape("the shape", fill.shape, fill.position, fill.rotation));
    FLOWNAV_RETURN_IF_ERROR(
        CheckShapeRows(grid, fill.shape, Frame::At(fill.position, fill.rotation)));
    return CheckPaint(fill.paint);
  }
  absl::Status operator()(const FloodFill& flood) const {
    return (*this)(FillRect{RectOf(flood.start), flood.paint});
  }
  absl::Status operator()(const WriteTiles& tiles) const {
    FLOWNAV_RETURN_IF_ERROR(CheckValuesFor(grid, tiles.rect, tiles.ids.size(), "tile ids"));
    for (const auto& [id, paint] : tiles.table) {
      if (!CheckPaint(paint).ok())
        return CheckCost(absl::StrCat("the cost of tile ", id), *paint.cost);
    }
    return CheckPaint(tiles.otherwise);
  }
  absl::Status operator()(const PaintRuns& runs) const {
    uint64_t cells = 0;
    for (const PaintRuns::Run& run : runs.runs) {
      if (run.length < 0) {
        return absl::InvalidArgumentError(
            absl::StrCat("a run's length is ", run.length, ", but must not be negative"));
      }
      FLOWNAV_RETURN_IF_ERROR(CheckPaint(run.paint));
      cells += run.length;
    }
    return CheckValuesFor(grid, runs.rect, cells, "cells of runs");
  }
  absl::Status operator()(const CopyProfile&) const { return absl::OkStatus(); }
};

// The chunks within the bounds of a checked edit.
struct ChunkCounter {
  const Grid& grid;

  template <class OverRect>
  int64_t operator()(const OverRect& edit) const {
    return CountChunks(edit.rect);
  }
  int64_t operator()(const FillLine& line) const {
    const CellRect chunks = ChunksOf(Hull(RectOf(line.from), RectOf(line.to)));
    return chunks.columns + chunks.rows;
  }
  int64_t operator()(const FillShape& fill) const {
    const GridGeometry& geometry = grid.geometry();
    const Extent extent = ExtentOf(fill.shape, Frame::At(fill.position, fill.rotation));
    const Vec2d low = extent.low - Widen(geometry.origin);
    const Vec2d high = extent.high - Widen(geometry.origin);
    const auto cell = [&](double at, int cells) {
      return static_cast<int>(std::clamp<double>(at / geometry.cell_size, 0, cells - 1));
    };
    return CountChunks(Between(cell(low.x, geometry.columns), cell(low.y, geometry.rows),
                               cell(high.x, geometry.columns) + 1,
                               cell(high.y, geometry.rows) + 1));
  }
  int64_t operator()(const FloodFill& flood) const {
    int64_t chunks = 0;
    Flood(grid, flood.start, [&](Cell, const Chunk::Bits&) { ++chunks; });
    return chunks;
  }
  int64_t operator()(const CopyProfile&) const { return CountChunks(grid.geometry().bounds()); }
};

}  // namespace

absl::Status CheckEdits(const GridGeometry& grid, absl::Span<const Edit> edits) {
  for (size_t i = 0; i < edits.size(); ++i) {
    const absl::Status status = std::visit(EditChecker{grid}, edits[i]);
    if (status.ok()) continue;
    if (edits.size() == 1) return status;
    return Within(absl::StrCat("edit ", i), status);
  }
  return absl::OkStatus();
}

absl::Status CheckEditsOnViews(const Profiles& profiles, const Grid& grid,
                               absl::Span<const Edit> edits) {
  const int64_t all = CountChunks(grid.geometry().bounds());
  if (!grid.has_views() || all * (std::ssize(profiles.views()) + 1) <= kMaxMarkedChunks) {
    return absl::OkStatus();
  }
  // Views follow once for the whole list, so no chunk need count twice.
  int64_t chunks = 0;
  for (size_t i = 0; i < edits.size() && chunks < all; ++i) {
    chunks += std::visit(ChunkCounter{grid}, edits[i]);
  }
  return CheckMarkedChunks("the edit", std::min(chunks, all),
                           [&](uint8_t profile) { return profiles.Shows(profile, grid); });
}

}  // namespace flownav::internal
