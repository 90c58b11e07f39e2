// Walks the part of a rectangle that lies in chunks with a bit for each cell.
#pragma once

#include <cstdint>

#include "profiles/grid/cells.h"

namespace flownav::internal {

// `rows_of(chunk)` points to a chunk's rows of bits, or is null if it has none. Calls `visit(y,
// first column of the chunk, bits)` for each row of those chunks, with the bits outside `cells`
// off.
template <class RowsOf, class Visit>
void ForEachBitRow(CellRect cells, RowsOf rows_of, Visit visit) {
  ForEachCell(ChunksOf(cells), [&](Cell chunk) {
    const auto* rows = rows_of(chunk);
    if (rows == nullptr) return;
    const CellRect whole = CellsOf(chunk);
    const CellRect part = Intersection(whole, cells);
    const auto wanted = static_cast<uint32_t>(BitRange(part.x - whole.x, EndX(part) - whole.x));
    for (int y = part.y; y < EndY(part); ++y) visit(y, whole.x, (*rows)[y - whole.y] & wanted);
  });
}

}  // namespace flownav::internal
