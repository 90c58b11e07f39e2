#include "nav/sensors/sensor_overlap.h"

#include <algorithm>
#include <utility>

#include "flownav/limits.h"
#include "profiles/footprints/check_shape.h"
#include "profiles/footprints/probes.h"
#include "profiles/grid/bit_rows.h"
#include "profiles/grid/checks.h"

namespace flownav::internal {
namespace {

// Each run of held cells is a rectangle.
void ForEachHeldPiece(const HeldCells& held, const GridGeometry& grid, Box near,
                      PieceVisitor visit) {
  const auto along = [&](float at, float origin) {
    return static_cast<int>(
        std::clamp<double>((double{at} - origin) / grid.cell_size, 0, kMaxGridSide));
  };
  const CellRect cells = Intersection(
      held.reach,
      Between(along(near.low.x, grid.origin.x), along(near.low.y, grid.origin.y),
              along(near.high.x, grid.origin.x) + 1, along(near.high.y, grid.origin.y) + 1));
  // A frame that scales, so that every run has its corners where its cells do.
  const Frame frame{Widen(grid.origin), {grid.cell_size, 0}};
  const auto rows_of = [&](Cell chunk) { return held.chunks[MortonIndex(chunk)].get(); };
  ForEachBitRow(cells, rows_of, [&](int y, int first, uint32_t bits) {
    ForEachRun(bits, [&](int begin, int end) {
      const Vec2 low{static_cast<float>(first + begin), static_cast<float>(y)};
      const Vec2 high{static_cast<float>(first + end), low.y + 1};
      const std::array<Vec2, 4> corners = {{low, {high.x, low.y}, high, {low.x, high.y}}};
      visit({frame, Outline{corners}});
    });
  });
}

void ForEachPieceNear(const PlacedSensor& placed, const GridGeometry& grid, Box near,
                      PieceVisitor visit) {
  if (Touch(placed.shape_bounds, near)) ForEachPiece(placed.sensor.shape, placed.frame, visit);
  if (!IsEmpty(placed.cells.reach)) ForEachHeldPiece(placed.cells, grid, near, visit);
}

}  // namespace

absl::StatusOr<SensorPtr> PlaceSensor(const GridGeometry& grid, const Sensor& sensor,
                                      HeldCells cells) {
  FLOWNAV_RETURN_IF_ERROR(CheckPlacedShape("the sensor", sensor.shape, sensor.position,
                                           sensor.rotation, sensor.offset));
  const Frame frame = Frame::At(sensor.position, sensor.rotation, sensor.offset);
  const Extent shape = ExtentOf(sensor.shape, frame);
  Extent all = shape;
  if (!IsEmpty(cells.reach)) {
    const Box held = BoundsOfCells(grid, cells.reach);
    all.Add(Widen(held.low));
    all.Add(Widen(held.high));
  }
  return std::make_shared<const PlacedSensor>(
      PlacedSensor{sensor, std::move(cells), frame, shape.Outward(), all.Outward()});
}

Box SweptBounds(const Segment& path, float radius) {
  // Wide enough that rounding to floats cannot cut into it.
  const Vec2d end = path.At(1);
  const double size =
      std::abs(path.from.x) + std::abs(path.from.y) + std::abs(end.x) + std::abs(end.y);
  const double reach = radius + (size + radius) * 0x1p-22;
  Extent extent;
  for (const Vec2d center : {path.from, end}) extent.Add(center, {reach, reach});
  return {Narrow(extent.low), Narrow(extent.high)};
}

bool Overlaps(const PlacedSensor& sensor, const GridGeometry& grid, Vec2d center, float radius) {
  bool overlaps = false;
  ForEachPieceNear(sensor, grid, SweptBounds({center, {}}, radius), [&](const Piece& piece) {
    overlaps = overlaps || (NearestPoint(piece, center) - center).Length() < radius;
  });
  return overlaps;
}

void FindPassages(const PlacedSensor& sensor, const GridGeometry& grid, const Segment& path,
                  float radius, bool starts_inside, bool ends_inside,
                  std::vector<Stretch>& passages) {
  constexpr double kBlink = 1e-7;  // A gap this short, or a passage this near an end, is rounding.
  passages.clear();
  ForEachPieceNear(sensor, grid, SweptBounds(path, radius),
                   [&](const Piece& piece) { AddPassages(piece, path, radius, passages); });
  for (Stretch& passage : passages) passage = passage.Within({kBlink / 2, 1 - kBlink / 2});
  std::erase_if(passages, [](Stretch passage) { return passage.empty(); });
  if (starts_inside) passages.push_back({0, 0});
  if (ends_inside) passages.push_back({1, 1});
  SortStretches(passages);

  size_t kept = 0;
  for (const Stretch passage : passages) {
    if (kept > 0 && passage.begin <= passages[kept - 1].end + kBlink) {
      passages[kept - 1].end = std::max(passages[kept - 1].end, passage.end);
    } else {
      passages[kept++] = passage;
    }
  }
  passages.resize(kept);
}

}  // namespace flownav::internal
