#include "nav/fields/bearing.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <variant>

#include "profiles/footprints/pieces.h"
#include "profiles/footprints/probes.h"
#include "profiles/grid/geometry.h"

namespace flownav::internal {
namespace {

constexpr double kFarthestCell = 1e6;

CellRect CellsOver(const GridGeometry& grid, Box box) {
  const auto cell_of = [&](Vec2 point) {
    const auto floor = [](double at) {
      return static_cast<int>(std::floor(std::clamp(at, -kFarthestCell, kFarthestCell)));
    };
    const GridPoint at = ToGrid(grid, point);
    return RectOf({floor(at.x), floor(at.y)});
  };
  return Hull(cell_of(box.low), cell_of(box.high));
}

Bearing ToArea(Vec2d from, const GoalArea& area) {
  if (const auto* circle = std::get_if<Circle>(&area.shape)) {
    return BearingOf(from, Widen(area.position), std::max(0.f, circle->radius));
  }
  Bearing nearest;
  ForEachPiece(area.shape, Frame::At(area.position), [&](const Piece& piece) {
    const Bearing bearing = BearingOf(from, NearestPoint(piece, from));
    if (bearing.distance < nearest.distance) nearest = bearing;
  });
  return nearest.distance < kEndless ? nearest : BearingOf(from, Widen(area.position));
}

// An obstacle is measured by its cells, because a unit can get no nearer than those.
Bearing ToObstacle(Vec2d from, const PlacedObstacle& placed, const GridGeometry& grid,
                   double within) {
  const auto to_cells = [&](CellRect cells) {
    const auto along = [&](double at, double origin, int begin, int end) {
      return std::clamp(at, origin + 1.0 * begin * grid.cell_size,
                        origin + 1.0 * end * grid.cell_size);
    };
    return BearingOf(from, {along(from.x, grid.origin.x, cells.x, EndX(cells)),
                            along(from.y, grid.origin.y, cells.y, EndY(cells))});
  };
  const CellSet& cells = placed.footprint.cells;
  if (IsEmpty(cells.bounds())) return BearingOf(from, Widen(placed.middle()));
  Bearing nearest = to_cells(cells.bounds());
  if (cells.stored_spans() == 0) return nearest;
  if (std::exchange(nearest, {}).distance > within) return nearest;
  const CellRect near =
      Grown(CellsOver(grid, {Narrow(from), Narrow(from)}), CellsAcross(within, grid) + 2);
  cells.ForEachSpan(near, [&](RowSpan span) {
    const Bearing bearing = to_cells(Between(span.begin, span.y, span.end, span.y + 1));
    if (bearing.distance < nearest.distance) nearest = bearing;
  });
  return nearest;
}

Bearing ToEdgeOf(Vec2d from, const GoalPart& part, const PlacedObstacle* obstacle,
                 const GridGeometry& grid, double within) {
  if (const auto* area = std::get_if<GoalArea>(&part.place)) return ToArea(from, *area);
  if (const auto* away = std::get_if<GoalRetreat>(&part.place)) {
    const Bearing out = BearingOf(Widen(away->from), from);
    return {out.direction, away->distance - out.distance, {}};
  }
  return obstacle != nullptr ? ToObstacle(from, *obstacle, grid, within) : Bearing{};
}

}  // namespace

Bearing BearingOf(Vec2d from, Vec2d center, double radius) {
  return {(center - from).Unit(), (center - from).Length() - radius, center};
}

Bearing BearingOf(Vec2d from, const GoalPart& part, const PlacedObstacle* obstacle,
                  const GridGeometry& grid, double within) {
  if (const auto* point = std::get_if<GoalPoint>(&part.place)) {
    return BearingOf(from, Widen(point->position));
  }
  Bearing bearing = ToEdgeOf(from, part, obstacle, grid, within);
  if (bearing.distance == kEndless) return bearing;
  // A line stops just short, or the obstacle itself would block it.
  bearing.mark = from + bearing.direction * std::max(0.0, bearing.distance - grid.cell_size / 8.0);
  return bearing;
}

CellRect BoundsOfPart(const GoalPart& part, const PlacedObstacle* obstacle,
                      const GridGeometry& grid) {
  if (const auto* point = std::get_if<GoalPoint>(&part.place)) {
    return CellsOver(grid, {point->position, point->position});
  }
  if (const auto* area = std::get_if<GoalArea>(&part.place)) {
    return CellsOver(grid, ExtentOf(area->shape, Frame::At(area->position)).Outward());
  }
  if (std::holds_alternative<GoalRetreat>(part.place)) return grid.bounds();
  return obstacle != nullptr ? CellsOver(grid, obstacle->bounds) : CellRect{};
}

int CellsAcross(double length, const GridGeometry& grid) {
  return static_cast<int>(std::ceil(std::clamp(length / grid.cell_size, 0.0, 2 * kFarthestCell)));
}

}  // namespace flownav::internal
