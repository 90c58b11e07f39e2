#include "nav/vision/view_caster.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace flownav::internal {

bool CastsShadow(const PlacedObstacle& placed) {
  const Obstacle& obstacle = placed.obstacle;
  return obstacle.active && obstacle.solid() && obstacle.blocks_sight &&
         Interact(CollisionGroups{}, obstacle.groups);
}

void ViewCaster::Cast(const ObstacleSet& obstacles, const Eye& eye, View& view) {
  const GridGeometry& grid = obstacles.geometry();
  ShowDisc(grid, eye, view);
  if (eye.over_walls) return;
  walls_.Reset(view.cells());
  const bool any_opaque = FindOpaqueCells(obstacles.profiles().Find(eye.profile), eye.cell);
  shapes_.clear();
  obstacles.index().ForEachTouching(BoundsOfCells(grid, view.cells()),
                                    [&](const ObstacleSet::Entry& entry) {
                                      if (!entry.blocks_sight || !CastsShadow(*entry.placed))
                                        return;
                                      if (!entry.placed->footprint.cells.Contains(eye.cell))
                                        shapes_.push_back(entry.placed);
                                    });
  if (!any_opaque && shapes_.empty()) return;

  disc_ = view;
  if (any_opaque) cell_shadows_.Cast(walls_, eye.cell, view);
  for (const PlacedObstacle* placed : shapes_) {
    shape_shadows_.Cast(grid, *placed, eye.cell, view);
    placed->footprint.cells.ForEachSpan(view.cells(), [&](RowSpan span) {
      walls_.Show(span.y, span.begin, span.end);
      view.Hide(span.y, span.begin, span.end);
    });
  }
  ShowLitWalls(view);
  if (!shapes_.empty()) ShowLitShapes(view);
}

void ViewCaster::ShowDisc(const GridGeometry& grid, const Eye& eye, View& view) {
  if (reach_ != eye.reach) {
    reach_ = eye.reach;
    half_widths_.clear();
    for (int row = 0; row * row <= reach_; ++row) {
      half_widths_.push_back(static_cast<int>(std::sqrt(static_cast<double>(reach_ - row * row))));
    }
  }
  const CellRect cells = Intersection(Grown(RectOf(eye.cell), half_widths_[0]), grid.bounds());
  const int side = 2 * half_widths_[0] + 1;
  for (View* each : {&view, &disc_, &walls_, &beside_light_}) {
    each->Reserve(std::min(side, grid.columns), std::min(side, grid.rows));
  }
  view.Reset(cells);
  for (int strip = view.first_strip(); strip < view.end_strip(); ++strip) {
    const int middle = eye.cell.x - strip * kSide;
    const int on_grid = std::min(kSide, grid.columns - strip * kSide);
    uint32_t* word = view.Strip(strip);
    for (int y = cells.y; y < EndY(cells); ++y) {
      const int half = half_widths_[std::abs(y - eye.cell.y)];
      *word++ = static_cast<uint32_t>(BitRange(std::min(std::max(middle - half, 0), on_grid),
                                               std::min(std::max(middle + half + 1, 0), on_grid)));
    }
  }
}

bool ViewCaster::FindOpaqueCells(const Grid* grid, Cell eye) {
  if (grid == nullptr) return false;
  const CellRect cells = walls_.cells();
  uint32_t any = 0;
  ForEachCell(ChunksOf(cells), [&](Cell at) {
    const Chunk* chunk = grid->SlotAt(at).combined.get();
    if (chunk == nullptr) return;
    const CellRect part = Intersection(CellsOf(at), cells);
    const Cell first = WithinChunk({part.x, part.y});
    const auto wanted = static_cast<uint32_t>(BitRange(first.x, first.x + part.columns));
    uint32_t* words = walls_.Strip(at.x) + (part.y - cells.y);
    for (int row = 0; row < part.rows; ++row) {
      words[row] = chunk->Opaque(first.y + row) & wanted;
      any |= words[row];
    }
  });
  walls_.Hide(eye.y, eye.x, eye.x + 1);
  return any != 0;
}

// A ray to the centre of a wall's cell would meet the next cell of that wall first, so a unit would
// see little of a wall that it walks along.
void ViewCaster::ShowLitWalls(View& view) {
  const int rows = view.cells().rows;
  beside_light_ = view;
  for (int strip = view.first_strip(); strip < view.end_strip(); ++strip) {
    const uint32_t* lit = view.Strip(strip);
    uint32_t* beside = beside_light_.Strip(strip);
    for (int y = 0; y < rows; ++y) beside[y] |= lit[y] << 1 | lit[y] >> 1;
    if (strip == view.first_strip()) continue;
    const uint32_t* west_lit = view.Strip(strip - 1);
    uint32_t* west_beside = beside_light_.Strip(strip - 1);
    for (int y = 0; y < rows; ++y) beside[y] |= west_lit[y] >> (kSide - 1);
    for (int y = 0; y < rows; ++y) west_beside[y] |= lit[y] << (kSide - 1);
  }
  walls_.KeepOnly(disc_);
  for (int strip = view.first_strip(); strip < view.end_strip(); ++strip) {
    uint32_t* seen = view.Strip(strip);
    const uint32_t* beside = beside_light_.Strip(strip);
    const uint32_t* wall = walls_.Strip(strip);
    for (int y = 0; y < rows; ++y) seen[y] |= wall[y] & beside[y];
    for (int y = 1; y < rows; ++y) seen[y] |= wall[y] & beside[y - 1];
    for (int y = 1; y < rows; ++y) seen[y - 1] |= wall[y - 1] & beside[y];
  }
}

// A game asks whether a building is seen by its position, which is deep inside it.
void ViewCaster::ShowLitShapes(View& view) {
  std::erase_if(shapes_, [&](const PlacedObstacle* placed) {
    bool lit = false;
    placed->footprint.cells.ForEachSpan(view.cells(), [&](RowSpan span) {
      lit = lit || view.ShowsAny(span.y, span.begin, span.end);
    });
    return !lit;
  });
  for (const PlacedObstacle* placed : shapes_) {
    placed->footprint.cells.ForEachSpan(
        view.cells(), [&](RowSpan span) { view.Show(span.y, span.begin, span.end); });
  }
  view.KeepOnly(disc_);
}

}  // namespace flownav::internal
