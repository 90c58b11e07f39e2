#include "profiles/editing/undo.h"

#include <utility>

namespace flownav::internal {

std::vector<Edit> EditsBetween(const Grid& grid, const Grid::Layer& now,
                               const Grid::Layer& wanted) {
  std::vector<Edit> edits;
  now.ForEachUnshared(wanted, [&](uint32_t index) {
    if (now[index] == wanted[index]) return;
    const Chunk& from = OrBlank(now[index]);
    const Chunk& to = OrBlank(wanted[index]);
    const CellRect cells = grid.CellsOn(FromMortonIndex(index));
    Chunk::Bits marks{};
    for (int y = 0; y < kSide; ++y) marks[y] = from.see_through[y] ^ to.see_through[y];
    PaintRuns patch{.rect = Hull(Difference(from, to, cells), HullOfBits(marks, cells))};
    if (IsEmpty(patch.rect)) return;
    ForEachCell(patch.rect, [&](Cell cell) {
      const Cell local = WithinChunk(cell);
      Paint paint;
      if (from.IsBlocked(local) != to.IsBlocked(local)) paint.blocked = to.IsBlocked(local);
      if (from.Cost(local) != to.Cost(local)) paint.cost = to.Cost(local);
      if (from.IsMarked(local) != to.IsMarked(local)) paint.see_through = to.IsMarked(local);
      if (patch.runs.empty() || patch.runs.back().paint != paint) patch.runs.push_back({0, paint});
      ++patch.runs.back().length;
    });
    if (patch.runs.size() == 1) edits.emplace_back(FillRect{patch.rect, patch.runs[0].paint});
    if (patch.runs.size() > 1) edits.emplace_back(std::move(patch));
  });
  return edits;
}

}  // namespace flownav::internal
