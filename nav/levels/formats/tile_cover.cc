// Boxes are a matter of rounding. Any other shape recurs at a few places within a cell, so it is
// rasterised once for each of those, near (0, 0) where floats are fine, and then stamped.
#include "nav/levels/formats/tile_cover.h"

#include <cmath>
#include <optional>
#include <utility>

#include "flownav/collision.h"
#include "nav/levels/formats/text.h"
#include "profiles/within.h"

namespace flownav::formats {
namespace {

// The cells from `low` to `high`, which are in cells. An end within rounding of a border is on it.
std::pair<int, int> CellRange(double low, double high, int count) {
  constexpr double kRounding = 0x1p-22;
  const auto clipped = [count](double end) { return std::clamp<double>(end, 0, count); };
  const double last = clipped(high) * (1 - kRounding);
  const int whole = static_cast<int>(last);
  return {static_cast<int>(clipped(low) * (1 + kRounding)), whole + (whole < last ? 1 : 0)};
}

}  // namespace

TileCover::TileCover(const MapDescription& map, const GridGeometry& grid) : map_(map), grid_(grid) {
  // A small file can give each of its tiles a shape as large as the map. This bounds the rows that
  // are painted, far above what any real map needs.
  int64_t size = int64_t{grid.columns} * grid.rows;
  for (const MapLayer& layer : map.info.layers) size += layer.tiles;
  work_left_ = (int64_t{1} << 24) + 64 * size;
}

bool TileCover::HasWorkLeft(int layer) {
  if (work_left_ < 0 && status_.ok()) {
    Fail(layer,
         absl::ResourceExhaustedError("the map is covered too many times over, past the limit"));
  }
  return status_.ok();
}

void TileCover::CoverBox(const Extent& box, Painter paint) {
  const double size = grid_.cell_size;
  const auto [left, right] = CellRange((box.low.x - grid_.origin.x) / size,
                                       (box.high.x - grid_.origin.x) / size, grid_.columns);
  const auto [top, bottom] = CellRange((box.low.y - grid_.origin.y) / size,
                                       (box.high.y - grid_.origin.y) / size, grid_.rows);
  if (left >= right || top >= bottom) return;
  work_left_ -= (bottom - top) * (1 + (right - left) / 16);
  paint({left, top, right - left, bottom - top});
}

void TileCover::WholeCells(const Sheet& sheet, Cell first, int length, Painter paint) {
  const Lattice& lattice = sheet.lattice;
  if (!lattice.outline.empty()) return CollisionShapes(sheet, first, length, kNoTile, paint);
  const Point low = lattice.CornerOf(first);
  Extent box = {low, low + lattice.across * length + lattice.down};
  if (const std::optional<Extent>& clip = sheet.clip) {
    box = {{std::max(box.low.x, clip->low.x), std::max(box.low.y, clip->low.y)},
           {std::min(box.high.x, clip->high.x), std::min(box.high.y, clip->high.y)}};
    if (box.low.x >= box.high.x || box.low.y >= box.high.y) return;
  }
  if (HasWorkLeft(sheet.layer)) CoverBox(box, paint);
}

void TileCover::CollisionShapes(const Sheet& sheet, Cell first, int length, uint32_t kind,
                                Painter paint) {
  for (int i = 0; i < length && HasWorkLeft(sheet.layer); ++i) {
    CoverShape(sheet, kind, sheet.lattice.CornerOf({first.x + i, first.y}), paint);
  }
}

void TileCover::Ground(Painter paint) {
  for (const Extent& box : map_.ground_boxes) {
    if (HasWorkLeft(-1)) CoverBox(box, paint);
  }
  if (!map_.ground_lattice) return;

  // The tiles along the rim, and in one piece all that lies between the four at the corners.
  constexpr int kRim = 2;
  const Sheet sheet = {.layer = -1, .lattice = *map_.ground_lattice};
  const auto [x, y, columns, rows] = map_.info.tiles;
  for (int row = 0; row < rows; ++row) {
    if (row < kRim || row >= rows - kRim || columns <= 2 * kRim) {
      WholeCells(sheet, {x, y + row}, columns, paint);
    } else {
      WholeCells(sheet, {x, y + row}, kRim, paint);
      WholeCells(sheet, {x + columns - kRim, y + row}, kRim, paint);
    }
  }
  if (rows <= 2 * kRim || columns <= 2 * kRim) return;
  Polygon inner;
  for (const Cell tile : {Cell{x, y}, Cell{x + columns - 1, y}, Cell{x + columns - 1, y + rows - 1},
                          Cell{x, y + rows - 1}}) {
    const Extent box = sheet.lattice.ExtentOf({tile.x, tile.y, 1, 1});
    inner.points.push_back(((box.low + box.high) * 0.5).ToVec2());
  }
  for (const CellRect& run : Rasterise(inner, {}, sheet)) paint(run);
}

Shape TileCover::ShapeOf(const Sheet& sheet, uint32_t kind) const {
  if (kind == kNoTile) return Polygon{sheet.lattice.outline};
  return map_.kinds[kind].collision;
}

std::vector<CellRect> TileCover::Rasterise(const Shape& shape, Point corner, const Sheet& sheet) {
  absl::StatusOr<std::vector<CellRect>> runs = CellsCoveredBy(grid_, shape, corner.ToVec2());
  if (runs.ok()) return *std::move(runs);
  Fail(sheet.layer, runs.status());
  return {};
}

// Null for a shape that is too large to be worth keeping, or is bad.
const std::vector<CellRect>* TileCover::StampOf(const Sheet& sheet, uint32_t kind, Point phase) {
  constexpr int kReach = 128;  // Cells from the corner.
  constexpr size_t kMostStamps = 1 << 14;
  if (stamps_.size() == kMostStamps) stamps_.clear();
  const Vec2 position = phase.ToVec2();
  const auto [entry, is_new] = stamps_.try_emplace({kind, position.x, position.y});
  std::optional<std::vector<CellRect>>& stamp = entry->second;
  if (!is_new) return stamp ? &*stamp : nullptr;

  const Shape shape = ShapeOf(sheet, kind);
  const absl::StatusOr<Box> bounds = BoundsOf(shape, position);
  if (!bounds.ok()) return nullptr;
  const float cells =
      std::max({-bounds->low.x, -bounds->low.y, bounds->high.x, bounds->high.y}) / grid_.cell_size;
  if (!(cells < kReach)) return nullptr;
  const int reach = static_cast<int>(cells) + 2;
  const float edge = static_cast<float>(-reach) * grid_.cell_size;
  absl::StatusOr<std::vector<CellRect>> runs =
      CellsCoveredBy({2 * reach, 2 * reach, grid_.cell_size, {edge, edge}}, shape, position);
  if (!runs.ok()) return nullptr;
  for (CellRect& run : *runs) run = {run.x - reach, run.y - reach, run.columns, run.rows};
  return &stamp.emplace(*std::move(runs));
}

void TileCover::CoverShape(const Sheet& sheet, uint32_t kind, Point corner, Painter paint) {
  const Point from_origin = corner - Point{grid_.origin.x, grid_.origin.y};
  const Point cell = {std::floor(from_origin.x / grid_.cell_size),
                      std::floor(from_origin.y / grid_.cell_size)};
  const std::vector<CellRect>* stamp = StampOf(sheet, kind, from_origin - cell * grid_.cell_size);
  if (stamp == nullptr) {
    work_left_ -= 256;
    for (const CellRect& run : Rasterise(ShapeOf(sheet, kind), corner, sheet)) {
      work_left_ -= 16 + run.columns / 16;
      paint(run);
    }
    return;
  }
  work_left_ -= std::ssize(*stamp);
  for (const CellRect& run : *stamp) {
    const double y = cell.y + run.y;
    const double left = std::max(0.0, cell.x + run.x);
    const double right = std::min<double>(grid_.columns, cell.x + run.x + run.columns);
    if (y < 0 || y >= grid_.rows || left >= right) continue;
    paint({static_cast<int>(left), static_cast<int>(y), static_cast<int>(right - left), 1});
  }
}

void TileCover::Fail(int layer, const absl::Status& cause) {
  std::string place = map_.file;
  if (layer >= 0) place += ": layer " + QuoteName(PathOf(map_.info.layers[layer]));
  status_.Update(internal::Within(place, cause));
}

}  // namespace flownav::formats
