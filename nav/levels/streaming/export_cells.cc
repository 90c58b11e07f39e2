// Exports blocked cells, a chunk at a time.
#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "flownav/physics_export.h"
#include "nav/levels/streaming/merge_cells.h"
#include "nav/levels/streaming/tiling.h"
#include "profiles/grid/geometry.h"
#include "profiles/status_macros.h"

namespace flownav {
namespace internal {
namespace {

absl::StatusOr<std::vector<Cell>> CheckedChunks(const Tiling& tiling, std::vector<Cell> chunks) {
  SortChunks(chunks);
  for (const Cell chunk : chunks) {
    if (!tiling.Has(chunk)) {
      return absl::OutOfRangeError(
          absl::StrFormat("chunk (%d, %d) has no tile on the grid", chunk.x, chunk.y));
    }
  }
  return chunks;
}

// Whether no edit has ever reached these cells, so that they are all open.
bool NeverEdited(const GridProfile& profile, CellRect cells) {
  bool never = true;
  ForEachCell(ChunksOf(cells), [&](Cell chunk) {
    never = never && profile.ChunkRevisionAt({chunk.x * kChunkSide, chunk.y * kChunkSide}) == 0;
  });
  return never;
}

// Collects the chunks of one export.
class ChunkExporter {
 public:
  ChunkExporter(const GridGeometry& grid, const Tiling& tiling, const CellExportOptions& options)
      : grid_(grid), tiling_(tiling), form_(options.form), keeps_empty_(options.chunks) {}

  // The number of the material called `name`, whose text must outlive the export.
  int Material(std::string_view name) {
    const auto [entry, added] = numbers_.try_emplace(name, static_cast<int>(names_.size()));
    if (added) names_.emplace_back(name);
    return entry->second;
  }

  // `materials` has one for each cell of the chunk, or is empty.
  void Add(Cell chunk, std::vector<int> materials) {
    const bool empty = std::all_of(materials.begin(), materials.end(),
                                   [](int material) { return material == kNoMaterial; });
    if (!empty || keeps_empty_) chunks_.push_back({.chunk = chunk});
    if (empty) return;
    const CellRect cells = tiling_.CellsOf(chunk);
    MaterialPatch patch = {cells.columns, cells.rows, std::move(materials)};
    if (form_ == ExportForm::kOutlines) {
      AddOutlines(patch, {cells.x, cells.y});
    } else {
      AddBoxes(std::move(patch), {cells.x, cells.y});
    }
  }

  std::vector<ExportedChunk> Finish() && { return std::move(chunks_); }

 private:
  Vec2 PointOf(Cell corner) const {
    return ToWorld(grid_, {static_cast<double>(corner.x), static_cast<double>(corner.y)});
  }

  void AddBoxes(MaterialPatch patch, Cell start) {
    for (const auto& [cells, material] : MergeBoxes(std::move(patch))) {
      const Cell low = start + Cell{cells.x, cells.y};
      const Cell high = low + Cell{cells.columns, cells.rows};
      chunks_.back().boxes.push_back({{low.x, low.y, cells.columns, cells.rows},
                                      {PointOf(low), PointOf(high)},
                                      names_[material]});
    }
  }

  void AddOutlines(const MaterialPatch& patch, Cell start) {
    for (const MergedOutline& merged : TraceOutlines(patch)) {
      ExportedOutline outline = {.hole = merged.hole, .material = names_[merged.material]};
      outline.points.reserve(merged.corners.size());
      for (const Cell corner : merged.corners) outline.points.push_back(PointOf(start + corner));
      chunks_.back().outlines.push_back(std::move(outline));
    }
  }

  GridGeometry grid_;
  Tiling tiling_;
  ExportForm form_;
  bool keeps_empty_;
  std::map<std::string_view, int> numbers_;
  std::vector<std::string> names_;
  std::vector<ExportedChunk> chunks_;
};

}  // namespace
}  // namespace internal

absl::StatusOr<std::vector<ExportedChunk>> ExportCells(const GridProfile& profile,
                                                       const CellExportOptions& options,
                                                       const TileLayout& layout) {
  FLOWNAV_ASSIGN_OR_RETURN(const auto tiling, internal::Tiling::Create(profile.grid(), layout));
  internal::ChunkExporter exporter(profile.grid(), tiling, options);
  const int wall = exporter.Material("");
  const auto add = [&](Cell chunk) {
    const CellRect cells = tiling.CellsOf(chunk);
    if (internal::NeverEdited(profile, cells)) return exporter.Add(chunk, {});
    std::vector<int> materials;
    materials.reserve(internal::CountCells(cells));
    internal::ForEachCell(cells, [&](Cell cell) {
      materials.push_back(profile.IsBlocked(cell) ? wall : internal::kNoMaterial);
    });
    exporter.Add(chunk, std::move(materials));
  };

  if (options.chunks) {
    FLOWNAV_ASSIGN_OR_RETURN(const auto chunks, internal::CheckedChunks(tiling, *options.chunks));
    for (const Cell chunk : chunks) add(chunk);
  } else {
    internal::ForEachCell(tiling.chunks(), add);
  }
  return std::move(exporter).Finish();
}

absl::StatusOr<std::vector<ExportedChunk>> ExportTiles(const GridGeometry& grid,
                                                       const TileLayer& tiles,
                                                       const CellExportOptions& options) {
  FLOWNAV_RETURN_IF_ERROR(internal::CheckGrid(grid));
  FLOWNAV_ASSIGN_OR_RETURN(const auto tiling, internal::Tiling::Create(grid, tiles));
  internal::ChunkExporter exporter(grid, tiling, options);
  const auto add_loaded = [&](Cell chunk) {
    std::vector<int> materials;
    for (const TileRule* rule : internal::ReadRules(tiles, tiling, chunk)) {
      materials.push_back(rule->blocked ? exporter.Material(rule->material)
                                        : internal::kNoMaterial);
    }
    exporter.Add(chunk, std::move(materials));
  };

  if (options.chunks) {
    FLOWNAV_ASSIGN_OR_RETURN(const auto chunks, internal::CheckedChunks(tiling, *options.chunks));
    for (const Cell chunk : chunks) {
      if (tiles.source->ChunkRevision(chunk)) {
        add_loaded(chunk);
      } else {
        exporter.Add(chunk, {});
      }
    }
  } else {
    for (const auto& loaded : tiling.ListLoaded(*tiles.source)) add_loaded(loaded.chunk);
  }
  return std::move(exporter).Finish();
}

}  // namespace flownav
