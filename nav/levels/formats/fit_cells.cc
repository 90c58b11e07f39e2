#include "nav/levels/formats/fit_cells.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "absl/strings/str_format.h"
#include "flownav/collision.h"
#include "flownav/limits.h"
#include "nav/levels/formats/lost_ways.h"
#include "nav/levels/formats/snap.h"
#include "nav/levels/formats/tile_cover.h"
#include "profiles/status_macros.h"

namespace flownav::formats {
namespace {

constexpr double kSnappedShare = 1.0 / 8;  // Of a cell.
// The search for lost ways takes memory for each tile that is partly blocked.
constexpr int64_t kMostPartlyBlocked = 1 << 20;

// What blocks one profile.
struct Walls {
  std::vector<std::vector<Verdict>> tiles = {};  // As the census lists them.
  std::vector<ShapePart*> objects = {};
  std::vector<ShapePart*> terrain = {};  // These only cost, but are drawn by the same hand.
};

Walls FindWalls(MapDescription& map, const Census& census, const Judge& judge) {
  Walls walls;
  for (size_t i = 0; i < map.sheets.size(); ++i) {
    Sheet& sheet = map.sheets[i];
    std::vector<Verdict>& verdicts = walls.tiles.emplace_back();
    verdicts.reserve(census[i].size());
    for (const KindCount& count : census[i]) {
      verdicts.push_back(judge.Foresee(sheet, map.kinds[count.kind].traits));
    }
    for (MapObject& object : sheet.objects) {
      const Verdict verdict = judge.Foresee(sheet, object);
      if (verdict.cost == 1 || CoversNothing(object.part.shape)) continue;
      (verdict.Blocks() ? walls.objects : walls.terrain).push_back(&object.part);
    }
  }
  return walls;
}

bool LiesOnBorders(const Sheet& sheet, const Borders& borders) {
  const Point start = sheet.lattice.origin - borders.origin;
  return std::ranges::all_of(
      std::array{start.x, start.y, sheet.lattice.across.x, sheet.lattice.down.y},
      [&](double length) { return std::fmod(length, borders.pitch) == 0; });
}

// Returns whether all the walls then fill whole cells.
bool SnapWalls(MapDescription& map, const Census& census, const std::vector<Walls>& all,
               const Borders& borders) {
  bool whole = true;
  std::set<uint32_t> shaped_kinds;
  std::vector<ShapePart*> objects;
  for (const Walls& walls : all) {
    SnapToBorders(walls.terrain, borders);
    objects.insert(objects.end(), walls.objects.begin(), walls.objects.end());
    for (size_t i = 0; i < map.sheets.size(); ++i) {
      for (size_t k = 0; k < census[i].size(); ++k) {
        if (walls.tiles[i][k].shapes_block) shaped_kinds.insert(census[i][k].kind);
        if (walls.tiles[i][k].Blocks()) whole = whole && LiesOnBorders(map.sheets[i], borders);
      }
    }
  }
  const auto snap = [&](const std::vector<ShapePart*>& parts, const Borders& to) {
    SnapToBorders(parts, to);
    whole = whole && std::ranges::all_of(
                         parts, [&](const ShapePart* part) { return FillsWholeCells(*part, to); });
  };
  snap(objects, borders);
  for (const uint32_t kind : shaped_kinds) {
    std::vector<ShapePart*> parts;
    parts.reserve(map.kinds[kind].collision.parts.size());
    for (ShapePart& part : map.kinds[kind].collision.parts) parts.push_back(&part);
    snap(parts, {{}, borders.pitch, borders.tolerance});
  }
  return whole;
}

// `grid` is of the fine cells, and has whole tiles. Nothing if the objects cover it so many times
// over that drawing them would take far longer than the load.
absl::StatusOr<std::optional<FineDrawing>> DrawWalls(const MapDescription& map,
                                                     const Census& census, const Walls& walls,
                                                     const GridGeometry& grid) {
  FineDrawing drawing(grid.columns / kFineSide, grid.rows / kFineSide);
  const auto block = [&](CellRect rect) { drawing.Block(rect); };
  TileCover cover(map, grid);
  if (!map.ground_boxes.empty()) {
    block({0, 0, grid.columns, grid.rows});
    cover.Ground([&](CellRect rect) { drawing.Open(rect); });
  }
  std::vector<const Verdict*> verdicts(map.kinds.size());
  for (size_t i = 0; i < map.sheets.size(); ++i) {
    const Sheet& sheet = map.sheets[i];
    if (std::ranges::none_of(walls.tiles[i], &Verdict::Blocks)) continue;
    for (size_t k = 0; k < census[i].size(); ++k) verdicts[census[i][k].kind] = &walls.tiles[i][k];
    ForEachRun(sheet, [&](Cell first, int length, uint32_t kind) {
      if (verdicts[kind]->cost == kImpassable) cover.WholeCells(sheet, first, length, block);
      if (verdicts[kind]->shapes_block) cover.CollisionShapes(sheet, first, length, kind, block);
    });
  }
  FLOWNAV_RETURN_IF_ERROR(cover.status());

  int64_t work_left = (int64_t{1} << 26) + int64_t{16} * grid.columns * grid.rows;
  for (const ShapePart* part : walls.objects) {
    const auto runs = CellsCoveredBy(grid, part->shape, part->offset, part->rotation);
    if (!runs.ok()) continue;  // Adding it to the world will say what is wrong.
    for (const CellRect& run : *runs) {
      drawing.Block(run);
      work_left -= run.columns;
    }
    if (work_left < 0) return std::optional<FineDrawing>();
  }
  return std::optional(std::move(drawing));
}

absl::Status Refine(MapDescription& map, const Census& census, const std::vector<Walls>& all) {
  const double cell = map.cell_size;
  const Point size = (map.extent.high - map.extent.low) * (1 / cell);
  const auto leave_unchecked = [&] {
    map.warnings.push_back(absl::StrFormat(
        "%s: its walls do not follow the cells of %g, and it is too large to check for ways that "
        "this closes; if it closes any, give a smaller cell_size",
        map.file, cell));
    return absl::OkStatus();
  };
  if (std::max(size.x, size.y) * kFineSide > kMaxGridSide) return leave_unchecked();
  const GridGeometry fine = {static_cast<int>(std::ceil(size.x)) * kFineSide,
                             static_cast<int>(std::ceil(size.y)) * kFineSide,
                             static_cast<float>(cell / kFineSide), map.extent.low.ToVec2()};
  std::optional<Cell> loss;
  bool halves_do = true;
  for (const Walls& walls : all) {
    FLOWNAV_ASSIGN_OR_RETURN(const auto drawing, DrawWalls(map, census, walls, fine));
    if (!drawing || drawing->CountPartlyBlocked() > kMostPartlyBlocked) return leave_unchecked();
    if (!loss) loss = drawing->FindLoss();
    halves_do = halves_do && drawing->IsInHalves();
  }
  if (!loss) return absl::OkStatus();
  map.cell_size = cell / (halves_do ? 2 : kFineSide);
  const Point place = map.extent.low + Point{loss->x + 0.5, loss->y + 0.5} * cell;
  map.warnings.push_back(absl::StrFormat(
      "%s: the cells are %g wide, since cells of %g would block open ground, as at %.7g,%.7g; a "
      "cell_size overrides that",
      map.file, map.cell_size, cell, place.x, place.y));
  return absl::OkStatus();
}

}  // namespace

absl::Status FitCells(MapDescription& map, const Census& census, const std::vector<Judge>& judges,
                      std::optional<float> cell_size) {
  // Other maps have no shapes, or cells that are already a small part of a tile.
  const bool has_shapes =
      map.info.format == MapFormat::kTiled || map.info.format == MapFormat::kLdtk;
  const double tile = std::min(map.info.tile_size.x, map.info.tile_size.y);
  if (!has_shapes || map.ground_lattice || 3 * map.cell_size <= tile) return absl::OkStatus();

  std::vector<Walls> all;
  all.reserve(judges.size());
  for (const Judge& judge : judges) all.push_back(FindWalls(map, census, judge));
  const double finest = std::min<double>(map.cell_size, cell_size.value_or(kMaxCellSize));
  const bool whole = SnapWalls(
      map, census, all,
      {map.extent.low, map.cell_size, finest * kSnappedShare, map.extent.high - map.extent.low});
  return whole || cell_size ? absl::OkStatus() : Refine(map, census, all);
}

}  // namespace flownav::formats
