#include "nav/vision/cell_shadows.h"

#include <algorithm>

#include "profiles/footprints/plane.h"

namespace flownav::internal {
namespace {

// Calls `visit(left, right)` with the sides of each run of walls in a row, measured from the eye.
template <class Visit>
void ForEachWallIn(const View& walls, int y, Cell eye, Visit visit) {
  for (int strip = walls.first_strip(); strip < walls.end_strip(); ++strip) {
    const int start = strip * kSide - eye.x;
    ForEachRun(walls.Strip(strip)[y - walls.cells().y],
               [&](int begin, int end) { visit(start + begin - 0.5, start + end - 0.5); });
  }
}

}  // namespace

void CellShadows::Cast(const View& walls, Cell eye, View& view) {
  for (auto* list : {&shadows_, &fresh_, &merged_}) list->reserve(view.cells().columns);
  // Of the eye's own row only the nearest wall on each side matters.
  double west = -kEndless;
  double east = kEndless;
  ForEachWallIn(walls, eye.y, eye, [&](double left, double right) {
    if (right < 0) west = right;
    if (left > 0) east = std::min(east, left);
  });
  view.HideBetween(eye.y, -kEndless, eye.x + west);
  view.HideBetween(eye.y, eye.x + east, kEndless);
  for (const int step : {-1, 1}) {
    shadows_.clear();
    if (west != -kEndless) shadows_.push_back({-kEndless, 2 * west});
    if (east != kEndless) shadows_.push_back({2 * east, kEndless});
    CastHalf(walls, eye, step, view);
  }
}

void CellShadows::CastHalf(const View& walls, Cell eye, int step, View& view) {
  const CellRect cells = view.cells();
  const int rows = step > 0 ? EndY(cells) - 1 - eye.y : eye.y - cells.y;
  for (int row = 1; row <= rows; ++row) {
    const int y = eye.y + step * row;
    for (const Shadow& shadow : shadows_) {
      view.HideBetween(y, eye.x + shadow.low * row, eye.x + shadow.high * row);
    }
    const bool all_dark = shadows_.size() == 1 && shadows_[0].low * row < -cells.columns &&
                          shadows_[0].high * row > cells.columns;
    if (all_dark) continue;
    fresh_.clear();
    ForEachWallIn(walls, y, eye, [&](double left, double right) {
      const double near = 1 / (row - 0.5);
      const double far = 1 / (row + 0.5);
      // A ray to this row crosses only the nearer half of it.
      view.HideBetween(y, eye.x + std::min(left, left * near * row),
                       eye.x + std::max(right, right * near * row));
      fresh_.push_back({std::min(left * near, left * far), std::max(right * near, right * far)});
    });
    if (!fresh_.empty()) MergeFresh();
  }
}

void CellShadows::MergeFresh() {
  merged_.clear();
  for (size_t old = 0, next = 0; old < shadows_.size() || next < fresh_.size();) {
    const bool old_first =
        next == fresh_.size() || (old < shadows_.size() && shadows_[old].low < fresh_[next].low);
    const Shadow shadow = old_first ? shadows_[old++] : fresh_[next++];
    if (merged_.empty() || shadow.low > merged_.back().high) {
      merged_.push_back(shadow);
    } else {
      merged_.back().high = std::max(merged_.back().high, shadow.high);
    }
  }
  shadows_.swap(merged_);
}

}  // namespace flownav::internal
