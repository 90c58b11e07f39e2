#include "tests/support/frame.h"

#include <utility>

#include "tests/support/expect.h"

namespace flownav::test {
namespace {

constexpr int kMirrorX = 1;
constexpr int kMirrorY = 2;
constexpr int kSwapAxes = 4;

}  // namespace

Frame::Frame(const Terrain& drawing, int symmetry, const WorldOptions& options)
    : columns_(drawing.columns),
      rows_(drawing.rows),
      symmetry_(symmetry),
      world_(MakeWorld(Turn(drawing), options)) {}

Terrain Frame::Turn(const Terrain& drawing) const {
  Terrain turned(columns_, rows_);
  if (symmetry_ & kSwapAxes) std::swap(turned.columns, turned.rows);
  for (const Cell cell : CellsOf({0, 0, columns_, rows_})) {
    turned.costs[turned.Index(CellAt(cell))] = drawing.costs[drawing.Index(cell)];
  }
  return turned;
}

Cell Frame::CellAt(Cell cell) const {
  if (symmetry_ & kMirrorX) cell.x = columns_ - 1 - cell.x;
  if (symmetry_ & kMirrorY) cell.y = rows_ - 1 - cell.y;
  if (symmetry_ & kSwapAxes) std::swap(cell.x, cell.y);
  return cell;
}

Vec2 Frame::Point(double x, double y) const {
  if (symmetry_ & kMirrorX) x = columns_ - x;
  if (symmetry_ & kMirrorY) y = rows_ - y;
  if (symmetry_ & kSwapAxes) std::swap(x, y);
  return PointAt(world_.grid(), x, y);
}

Rectangle Frame::Box(float width, float height) const {
  if (symmetry_ & kSwapAxes) std::swap(width, height);
  return {Length(width), Length(height)};
}

void ForEachFrame(const Terrain& drawing, absl::FunctionRef<void(Frame&)> trial) {
  const WorldOptions scales[] = {{.cell_size = 1},
                                 {.cell_size = 32, .origin = {-1000, 72}},
                                 {.cell_size = 0.1f},
                                 {.cell_size = 0.7f, .origin = {-3.3f, 12.9f}}};
  for (const WorldOptions& options : scales) {
    for (int symmetry = 0; symmetry < 8 && !testing::Test::HasFailure(); ++symmetry) {
      SCOPED_TRACE(testing::Message() << "symmetry " << symmetry << ", cell size "
                                      << options.cell_size << ", origin " << options.origin);
      Frame frame(drawing, symmetry, options);
      trial(frame);
    }
  }
}

void ForEachFrame(const Terrain& drawing, absl::FunctionRef<void(Frame&, Metric)> trial) {
  for (const Metric metric : kMetrics) {
    SCOPED_TRACE(metric == Metric::kOctile ? "octile" : "any-angle");
    ForEachFrame(drawing, [&](Frame& frame) { trial(frame, metric); });
  }
}

}  // namespace flownav::test
