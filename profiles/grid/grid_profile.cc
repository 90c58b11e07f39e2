// The public face of a Grid: it checks what callers pass, and turns it into edits of chunks.
#include "flownav/grid_profile.h"

#include <limits>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "profiles/grid/checks.h"
#include "profiles/grid/grid.h"

namespace flownav {

absl::Status GridProfile::MarkBlocked(Cell cell) { return BlockRect(internal::RectOf(cell)); }
absl::Status GridProfile::Unblock(Cell cell) { return UnblockRect(internal::RectOf(cell)); }
absl::Status GridProfile::SetCost(Cell cell, float cost) {
  return SetCostRect(internal::RectOf(cell), cost);
}
absl::Status GridProfile::SetSeeThrough(Cell cell, bool see_through) {
  return SetSeeThroughRect(internal::RectOf(cell), see_through);
}

absl::Status GridProfile::BlockRect(CellRect rect) { return Apply({FillRect{rect, kWallPaint}}); }
absl::Status GridProfile::UnblockRect(CellRect rect) {
  return Apply({FillRect{rect, {.blocked = false}}});
}
absl::Status GridProfile::SetCostRect(CellRect rect, float cost) {
  return Apply({FillRect{rect, {.cost = cost}}});
}
absl::Status GridProfile::SetSeeThroughRect(CellRect rect, bool see_through) {
  return Apply({FillRect{rect, {.see_through = see_through}}});
}

absl::Status GridProfile::WriteCells(CellRect rect, absl::Span<const float> costs) {
  constexpr float kBlocks = std::numeric_limits<float>::infinity();
  FLOWNAV_RETURN_IF_ERROR(internal::CheckValuesFor(grid(), rect, costs.size(), "costs"));
  const size_t columns = rect.columns;
  for (size_t i = 0; i < costs.size(); ++i) {
    if (costs[i] == kBlocks || (costs[i] > 0 && costs[i] <= kMaxCost)) continue;
    return internal::CheckCost(
        absl::StrFormat("the cost of cell (%d, %d)", rect.x + i % columns, rect.y + i / columns),
        costs[i]);
  }
  grid_.EditLayer(internal::kManualLayer, rect, [&](internal::ChunkDraft& draft) {
    internal::ForEachCell(internal::Intersection(rect, draft.cells()), [&](Cell cell) {
      const float cost = costs[internal::IndexIn(rect, cell)];
      draft.SetBlocked(cell.y, cell.x, cell.x + 1, cost == kBlocks);
      draft.SetSeeThrough(cell.y, cell.x, cell.x + 1, false);
      draft.SetCost(cell.y, cell.x, cell.x + 1,
                    internal::LayerContribution(cost == kBlocks ? 1 : cost));
    });
  });
  grid_.Commit();
  return absl::OkStatus();
}

absl::Status GridProfile::Apply(absl::Span<const Edit> edits) {
  return internal::ProfileLayers(*this).Apply(edits, internal::kManualLayer);
}

absl::StatusOr<std::vector<Edit>> GridProfile::Transact(absl::Span<const Edit> edits) {
  return internal::ProfileLayers(*this).Transact(edits, internal::kManualLayer);
}

void GridProfile::ResetMaps() { internal::ProfileLayers(*this).Release(internal::kManualLayer); }

bool GridProfile::IsBlocked(Cell cell) const { return grid_.IsBlocked(cell); }
float GridProfile::GetCost(Cell cell) const { return grid_.Cost(cell); }
bool GridProfile::IsOpaque(Cell cell) const {
  if (!grid().Contains(cell)) return false;
  const Cell local = internal::WithinChunk(cell);
  return (grid_.ChunkAt(internal::ChunkOf(cell)).Opaque(local.y) >> local.x & 1) != 0;
}

uint64_t GridProfile::revision() const { return grid_.revision(); }
uint64_t GridProfile::ChunkRevisionAt(Cell cell) const {
  return grid().Contains(cell) ? grid_.ChunkRevision(internal::ChunkOf(cell)) : 0;
}

const GridGeometry& GridProfile::grid() const { return grid_.geometry(); }
size_t GridProfile::CountBytes() const { return grid_.CountBytes(); }

}  // namespace flownav
