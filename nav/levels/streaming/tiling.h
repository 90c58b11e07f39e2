// Where the game's chunks lie on the grid, and what its tiles are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "flownav/geometry.h"
#include "flownav/tile_streamer.h"
#include "profiles/grid/cells.h"

namespace flownav::internal {

// Puts `chunks` in row order, each once.
void SortChunks(std::vector<Cell>& chunks);

inline size_t CountCells(CellRect rect) { return static_cast<size_t>(rect.columns) * rect.rows; }

struct LoadedChunk {
  Cell chunk = {};
  uint64_t revision = 0;
};

// A TileLayout, clipped to a grid.
class Tiling {
 public:
  static absl::StatusOr<Tiling> Create(const GridGeometry& grid, const TileLayout& layout);
  // The same, once the rest of `tiles` is found to be sound.
  static absl::StatusOr<Tiling> Create(const GridGeometry& grid, const TileLayer& tiles);

  // The cells that have a tile, and the chunks that hold them. Both are all zero if there are none.
  CellRect cells() const { return cells_; }
  CellRect chunks() const { return chunks_; }

  bool Has(Cell chunk) const { return Contains(chunks_, chunk); }
  // For a chunk that it has.
  CellRect CellsOf(Cell chunk) const;
  Cell TileAt(Cell cell) const { return {cell.x - layout_.offset.x, cell.y - layout_.offset.y}; }

  // Those that it has, in row order.
  std::vector<LoadedChunk> ListLoaded(const TileSource& source) const;

 private:
  TileLayout layout_;
  CellRect cells_;
  CellRect chunks_;
};

// The rule lasts as long as `resolver`, and each class has its own.
const TileRule& RuleOf(const TileResolver& resolver, std::string_view class_name);

// `resolve(class)` for each cell of a loaded chunk, row by row.
template <class Resolve>
auto ReadTiles(const TileSource& source, const Tiling& tiling, Cell chunk, Resolve resolve) {
  const CellRect cells = tiling.CellsOf(chunk);
  // Most tiles are of the class before them. The name is copied, as the source may reuse its text.
  std::string last_name;
  auto last = resolve(last_name);
  std::vector<decltype(last)> tiles;
  tiles.reserve(CountCells(cells));
  ForEachCell(cells, [&](Cell cell) {
    const std::string_view name = source.ClassAt(tiling.TileAt(cell));
    if (name != last_name) {
      last_name = name;
      last = resolve(last_name);
    }
    tiles.push_back(last);
  });
  return tiles;
}
// The rule of each.
std::vector<const TileRule*> ReadRules(const TileLayer& tiles, const Tiling& tiling, Cell chunk);

}  // namespace flownav::internal
