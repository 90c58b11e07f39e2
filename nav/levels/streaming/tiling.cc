#include "nav/levels/streaming/tiling.h"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <string>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "profiles/grid/checks.h"

namespace flownav::internal {
namespace {

// So that the tile of any cell, and the first tile of its chunk, fit an int.
constexpr int kFarthestOffset = 1 << 30;

absl::Status CheckLayout(const TileLayout& layout) {
  const auto [least, most] = std::minmax(layout.chunk_columns, layout.chunk_rows);
  if (least < 1 || most > kMaxGridSide) {
    return absl::InvalidArgumentError(
        absl::StrFormat("a chunk is %d by %d tiles, but must be from 1 to %d a side",
                        layout.chunk_columns, layout.chunk_rows, kMaxGridSide));
  }
  const Cell offset = layout.offset;
  if (std::max(std::abs(int64_t{offset.x}), std::abs(int64_t{offset.y})) > kFarthestOffset) {
    return absl::InvalidArgumentError(
        absl::StrFormat("the offset of the tiles is (%d, %d), but must be within %d cells of zero",
                        offset.x, offset.y, kFarthestOffset));
  }
  if (layout.bounds && std::min(layout.bounds->columns, layout.bounds->rows) < 0) {
    return absl::InvalidArgumentError(
        absl::StrFormat("the bounds of the tiles are %d by %d, but must not be negative",
                        layout.bounds->columns, layout.bounds->rows));
  }
  return absl::OkStatus();
}

// The part of `within` that is also in `rect` moved by `shift`. All zero if there is none.
CellRect ClipMoved(CellRect rect, Cell shift, CellRect within) {
  const int64_t x = int64_t{rect.x} + shift.x;
  const int64_t y = int64_t{rect.y} + shift.y;
  const int64_t left = std::max<int64_t>(x, within.x);
  const int64_t top = std::max<int64_t>(y, within.y);
  const int64_t right = std::min<int64_t>(x + rect.columns, EndX(within));
  const int64_t bottom = std::min<int64_t>(y + rect.rows, EndY(within));
  if (left >= right || top >= bottom) return {};
  return {static_cast<int>(left), static_cast<int>(top), static_cast<int>(right - left),
          static_cast<int>(bottom - top)};
}

Cell ChunkOfTile(const TileLayout& layout, Cell tile) {
  const auto floor = [](int at, int side) { return at / side - (at % side < 0 ? 1 : 0); };
  return {floor(tile.x, layout.chunk_columns), floor(tile.y, layout.chunk_rows)};
}

}  // namespace

void SortChunks(std::vector<Cell>& chunks) {
  std::sort(chunks.begin(), chunks.end(), InRowOrder);
  chunks.erase(std::unique(chunks.begin(), chunks.end()), chunks.end());
}

absl::StatusOr<Tiling> Tiling::Create(const GridGeometry& grid, const TileLayout& layout) {
  FLOWNAV_RETURN_IF_ERROR(CheckLayout(layout));
  Tiling tiling;
  tiling.layout_ = layout;
  const CellRect cells =
      layout.bounds ? ClipMoved(*layout.bounds, layout.offset, grid.bounds()) : grid.bounds();
  if (IsEmpty(cells)) return tiling;

  const Cell first = ChunkOfTile(layout, tiling.TileAt({cells.x, cells.y}));
  const Cell last = ChunkOfTile(layout, tiling.TileAt({EndX(cells) - 1, EndY(cells) - 1}));
  tiling.cells_ = cells;
  tiling.chunks_ = Between(first.x, first.y, last.x + 1, last.y + 1);
  return tiling;
}

absl::StatusOr<Tiling> Tiling::Create(const GridGeometry& grid, const TileLayer& tiles) {
  if (tiles.source == nullptr) return absl::InvalidArgumentError("the tiles have no source");
  for (const auto& [name, rule] : tiles.resolver.classes) {
    FLOWNAV_RETURN_IF_ERROR(
        CheckCost(absl::StrFormat("the cost of class \"%s\"", name), rule.cost));
  }
  FLOWNAV_RETURN_IF_ERROR(CheckCost("the cost of unknown classes", tiles.resolver.otherwise.cost));
  return Create(grid, tiles.layout);
}

CellRect Tiling::CellsOf(Cell chunk) const {
  const int columns = layout_.chunk_columns;
  const int rows = layout_.chunk_rows;
  return ClipMoved({chunk.x * columns, chunk.y * rows, columns, rows}, layout_.offset, cells_);
}

std::vector<LoadedChunk> Tiling::ListLoaded(const TileSource& source) const {
  std::vector<LoadedChunk> loaded;
  const auto ask = [&](Cell chunk) {
    if (const std::optional<uint64_t> revision = source.ChunkRevision(chunk)) {
      loaded.push_back({chunk, *revision});
    }
  };
  if (std::optional<std::vector<Cell>> listed = source.LoadedChunks()) {
    SortChunks(*listed);
    for (const Cell chunk : *listed) {
      if (Has(chunk)) ask(chunk);
    }
  } else {
    ForEachCell(chunks_, ask);
  }
  return loaded;
}

const TileRule& RuleOf(const TileResolver& resolver, std::string_view class_name) {
  static const TileRule kNoTile;
  const auto found = resolver.classes.find(class_name);
  if (found != resolver.classes.end()) return found->second;
  return class_name.empty() ? kNoTile : resolver.otherwise;
}

std::vector<const TileRule*> ReadRules(const TileLayer& tiles, const Tiling& tiling, Cell chunk) {
  return ReadTiles(*tiles.source, tiling, chunk,
                   [&](std::string_view name) { return &RuleOf(tiles.resolver, name); });
}

}  // namespace flownav::internal
