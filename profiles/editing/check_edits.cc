#include "profiles/editing/check_edits.h"

#include <cstdint>
#include <variant>

#include "absl/strings/str_cat.h"
#include "profiles/footprints/check_shape.h"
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

}  // namespace flownav::internal
