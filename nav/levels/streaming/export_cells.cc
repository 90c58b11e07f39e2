// Exports blocked cells and sensor tiles, a chunk at a time.
#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "flownav/physics_export.h"
#include "nav/levels/streaming/materials.h"
#include "nav/levels/streaming/merge_cells.h"
#include "nav/levels/streaming/tiling.h"
#include "profiles/grid/geometry.h"
#include "profiles/hash_tables.h"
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

// All that must be equal for cells to merge.
struct Surface {
  std::string_view material;
  PhysicsMaterial physics;
  uint64_t user = 0;

  friend bool operator==(const Surface&, const Surface&) = default;
};

// What a cell is in the export: the numbers of its surfaces.
struct CellSurfaces {
  int solid = kNoMaterial;
  int sensor = kNoMaterial;
};

// Collects the chunks of one export.
class ChunkExporter {
 public:
  ChunkExporter(const GridGeometry& grid, const Tiling& tiling, const CellExportOptions& options)
      : grid_(grid), tiling_(tiling), options_(options) {}

  // `rule` must outlive the export.
  CellSurfaces SurfacesOf(std::string_view class_name, const TileRule& rule) {
    const MaterialResolver& materials = options_.materials;
    const MaterialOverride& changes = OverrideOf(materials, class_name);
    const auto [entry, is_new] = known_.try_emplace({&rule, &changes});
    CellSurfaces& surfaces = entry->second;
    if (!is_new) return surfaces;
    const PhysicsMaterial plain = ResolveMaterial(materials, class_name, {});
    if (rule.blocked && !plain.sensor) surfaces.solid = NumberOf({rule.material, plain});
    if (changes.sensor.value_or(rule.sensor || (rule.blocked && plain.sensor))) {
      PhysicsMaterial physics = ResolveMaterial(materials, class_name, rule.sensor_groups);
      physics.sensor = true;
      surfaces.sensor = NumberOf({rule.material, physics, rule.sensor_user});
    }
    return surfaces;
  }

  // `cells` has one for each cell of the chunk, or is empty.
  void Add(Cell chunk, const std::vector<CellSurfaces>& cells) {
    ExportedChunk exported = {.chunk = chunk};
    Merge(chunk, cells, &CellSurfaces::solid, exported.boxes, exported.outlines);
    Merge(chunk, cells, &CellSurfaces::sensor, exported.sensor_boxes, exported.sensor_outlines);
    if (options_.chunks || exported != ExportedChunk{.chunk = chunk}) {
      chunks_.push_back(std::move(exported));
    }
  }

  std::vector<ExportedChunk> Finish() && { return std::move(chunks_); }

 private:
  int NumberOf(const Surface& surface) {
    const auto number = std::find(surfaces_.begin(), surfaces_.end(), surface) - surfaces_.begin();
    if (number == std::ssize(surfaces_)) surfaces_.push_back(surface);
    return static_cast<int>(number);
  }

  Vec2 PointOf(Cell corner) const {
    return ToWorld(grid_, {static_cast<double>(corner.x), static_cast<double>(corner.y)});
  }

  void Merge(Cell chunk, const std::vector<CellSurfaces>& cells, int CellSurfaces::*which,
             std::vector<ExportedBox>& boxes, std::vector<ExportedOutline>& outlines) const {
    const auto is_bare = [&](const CellSurfaces& cell) { return cell.*which == kNoMaterial; };
    if (std::all_of(cells.begin(), cells.end(), is_bare)) return;
    const CellRect rect = tiling_.CellsOf(chunk);
    MaterialPatch patch = {rect.columns, rect.rows};
    patch.materials.reserve(cells.size());
    for (const CellSurfaces& cell : cells) patch.materials.push_back(cell.*which);
    if (options_.form == ExportForm::kOutlines) {
      AddOutlines(patch, {rect.x, rect.y}, outlines);
    } else {
      AddBoxes(std::move(patch), {rect.x, rect.y}, boxes);
    }
  }

  void AddBoxes(MaterialPatch patch, Cell start, std::vector<ExportedBox>& boxes) const {
    for (const auto& [cells, number] : MergeBoxes(std::move(patch))) {
      const Cell low = start + Cell{cells.x, cells.y};
      const Cell high = low + Cell{cells.columns, cells.rows};
      const auto& [material, physics, user] = surfaces_[number];
      boxes.push_back({{low.x, low.y, cells.columns, cells.rows},
                       {PointOf(low), PointOf(high)},
                       std::string(material),
                       physics,
                       user});
    }
  }

  void AddOutlines(const MaterialPatch& patch, Cell start,
                   std::vector<ExportedOutline>& outlines) const {
    for (const MergedOutline& merged : TraceOutlines(patch)) {
      const auto& [material, physics, user] = surfaces_[merged.material];
      ExportedOutline outline = {{}, merged.hole, std::string(material), physics, user};
      outline.points.reserve(merged.corners.size());
      for (const Cell corner : merged.corners) outline.points.push_back(PointOf(start + corner));
      outlines.push_back(std::move(outline));
    }
  }

  GridGeometry grid_;
  Tiling tiling_;
  const CellExportOptions& options_;
  HashMap<std::pair<const TileRule*, const MaterialOverride*>, CellSurfaces> known_;
  std::vector<Surface> surfaces_;
  std::vector<ExportedChunk> chunks_;
};

}  // namespace
}  // namespace internal

absl::StatusOr<std::vector<ExportedChunk>> ExportCells(const GridProfile& profile,
                                                       const CellExportOptions& options,
                                                       const TileLayout& layout) {
  FLOWNAV_ASSIGN_OR_RETURN(const auto tiling, internal::Tiling::Create(profile.grid(), layout));
  FLOWNAV_RETURN_IF_ERROR(internal::CheckMaterials(options.materials));
  const TileRule blocked = {.blocked = true};
  internal::ChunkExporter exporter(profile.grid(), tiling, options);
  const internal::CellSurfaces wall = exporter.SurfacesOf("", blocked);
  const auto add = [&](Cell chunk) {
    const CellRect cells = tiling.CellsOf(chunk);
    if (internal::NeverEdited(profile, cells)) return exporter.Add(chunk, {});
    std::vector<internal::CellSurfaces> surfaces;
    surfaces.reserve(internal::CountCells(cells));
    internal::ForEachCell(cells, [&](Cell cell) {
      surfaces.push_back(profile.IsBlocked(cell) ? wall : internal::CellSurfaces{});
    });
    exporter.Add(chunk, surfaces);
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
  FLOWNAV_RETURN_IF_ERROR(internal::CheckMaterials(options.materials));
  internal::ChunkExporter exporter(grid, tiling, options);
  const auto add_loaded = [&](Cell chunk) {
    exporter.Add(chunk,
                 internal::ReadTiles(*tiles.source, tiling, chunk, [&](std::string_view name) {
                   return exporter.SurfacesOf(name, internal::RuleOf(tiles.resolver, name));
                 }));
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
