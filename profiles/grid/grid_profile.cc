// The public face of a Grid: it checks what callers pass, and turns it into edits of chunks.
#include "flownav/grid_profile.h"

#include <limits>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "profiles/grid/checks.h"
#include "profiles/grid/grid.h"

namespace flownav {
namespace {

using internal::ChunkDraft;
using internal::RowSpan;

absl::Status CheckRect(const GridGeometry& grid, CellRect rect) {
  if (rect.columns < 0 || rect.rows < 0) {
    return absl::InvalidArgumentError(
        absl::StrFormat("size is %dx%d cells, but must not be negative", rect.columns, rect.rows));
  }
  if (rect.x >= 0 && rect.y >= 0 && rect.x <= grid.columns - rect.columns &&
      rect.y <= grid.rows - rect.rows) {
    return absl::OkStatus();
  }
  if (rect.columns == 1 && rect.rows == 1) {
    return absl::OutOfRangeError(absl::StrFormat("cell (%d, %d) is off the %dx%d grid", rect.x,
                                                 rect.y, grid.columns, grid.rows));
  }
  return absl::OutOfRangeError(
      absl::StrFormat("%dx%d cells from cell (%d, %d) reach off the %dx%d grid", rect.columns,
                      rect.rows, rect.x, rect.y, grid.columns, grid.rows));
}

// A manual cost of 1 is no contribution, so that it does not hide a cheaper road.
float ContributionOf(float cost) { return cost == 1 ? internal::kNoCost : cost; }

// Calls `edit(draft, span)` for all of `rect`, as one revision.
template <class Edit>
absl::Status EditSpans(internal::Grid& grid, CellRect rect, Edit edit) {
  FLOWNAV_RETURN_IF_ERROR(CheckRect(grid.geometry(), rect));
  grid.EditManual(rect, [&](ChunkDraft& draft) {
    internal::CellSet(rect).ForEachSpan(draft.cells(), [&](RowSpan span) { edit(draft, span); });
  });
  return absl::OkStatus();
}

absl::Status SetBlocked(internal::Grid& grid, CellRect rect, bool blocked) {
  return EditSpans(grid, rect, [&](ChunkDraft& draft, RowSpan span) {
    draft.SetBlocked(span.y, span.begin, span.end, blocked);
  });
}

}  // namespace

absl::Status GridProfile::MarkBlocked(Cell cell) { return BlockRect(internal::RectOf(cell)); }
absl::Status GridProfile::Unblock(Cell cell) { return UnblockRect(internal::RectOf(cell)); }
absl::Status GridProfile::SetCost(Cell cell, float cost) {
  return SetCostRect(internal::RectOf(cell), cost);
}

absl::Status GridProfile::BlockRect(CellRect rect) { return SetBlocked(grid_, rect, true); }
absl::Status GridProfile::UnblockRect(CellRect rect) { return SetBlocked(grid_, rect, false); }

absl::Status GridProfile::SetCostRect(CellRect rect, float cost) {
  FLOWNAV_RETURN_IF_ERROR(internal::CheckCost("cost", cost));
  return EditSpans(grid_, rect, [&](ChunkDraft& draft, RowSpan span) {
    draft.SetCost(span.y, span.begin, span.end, ContributionOf(cost));
  });
}

absl::Status GridProfile::WriteCells(CellRect rect, absl::Span<const float> costs) {
  constexpr float kBlocks = std::numeric_limits<float>::infinity();
  FLOWNAV_RETURN_IF_ERROR(CheckRect(grid(), rect));
  const size_t columns = rect.columns;
  if (costs.size() != columns * rect.rows) {
    return absl::InvalidArgumentError(absl::StrFormat("%d costs were given for %dx%d cells (%d)",
                                                      costs.size(), rect.columns, rect.rows,
                                                      columns * rect.rows));
  }
  for (size_t i = 0; i < costs.size(); ++i) {
    if (costs[i] == kBlocks || (costs[i] > 0 && costs[i] <= kMaxCost)) continue;
    return internal::CheckCost(
        absl::StrFormat("the cost of cell (%d, %d)", rect.x + i % columns, rect.y + i / columns),
        costs[i]);
  }
  return EditSpans(grid_, rect, [&](ChunkDraft& draft, RowSpan span) {
    for (int x = span.begin; x < span.end; ++x) {
      const float cost = costs[(span.y - rect.y) * columns + (x - rect.x)];
      draft.SetBlocked(span.y, x, x + 1, cost == kBlocks);
      draft.SetCost(span.y, x, x + 1, ContributionOf(cost == kBlocks ? 1 : cost));
    }
  });
}

void GridProfile::ResetMaps() { grid_.ResetManual(); }

bool GridProfile::IsBlocked(Cell cell) const { return grid_.IsBlocked(cell); }
float GridProfile::GetCost(Cell cell) const { return grid_.Cost(cell); }

uint64_t GridProfile::revision() const { return grid_.revision(); }
uint64_t GridProfile::ChunkRevision(Cell cell) const {
  return grid().Contains(cell) ? grid_.ChunkRevision(internal::ChunkOf(cell)) : 0;
}

const GridGeometry& GridProfile::grid() const { return grid_.geometry(); }
size_t GridProfile::CountBytes() const { return grid_.CountBytes(); }

}  // namespace flownav
