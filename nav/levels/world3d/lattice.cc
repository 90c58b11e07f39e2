#include "nav/levels/world3d/lattice.h"

namespace flownav::world3d {
namespace {

// The cells from `first`, of `count`, that a span of world units meets. The end is one past.
std::pair<int, int> CellsAlong(Interval span, double origin, double size, int first, int count) {
  const auto clip = [&](double cell) {
    return static_cast<int>(std::clamp<double>(cell, first, first + count));
  };
  return {clip((span.low - origin) / size), clip((span.high - origin) / size + 1)};
}

// The x that `outline` takes up from z = `low` to `high`.
Interval SpanInStrip(const Outline& outline, double low, double high) {
  Interval span;
  for (size_t i = 0; i < outline.size(); ++i) {
    const Point& p = outline[i];
    const Point& q = After(outline, i);
    if (p.z >= low && p.z <= high) span.Add(p.x);
    for (const double z : {low, high}) {
      if ((p.z < z) != (q.z < z)) span.Add(p.x + (q.x - p.x) * ((z - p.z) / (q.z - p.z)));
    }
  }
  return span;
}

}  // namespace

Lattice::Lattice(const GridGeometry& grid) : grid_(grid) {
  const Bounds area = AreaOf(grid.bounds());
  const double magnitude = std::max(area.Magnitude(kX), area.Magnitude(kZ));
  slack_ = std::min(kFewRoundings * magnitude, grid.cell_size / 16.0);
}

Bounds Lattice::AreaOf(CellRect cells) const {
  const double size = grid_.cell_size;
  const Vec2 origin = grid_.origin;
  return {{origin.x + size * cells.x, -kEndless, origin.y + size * cells.y},
          {origin.x + size * (cells.x + cells.columns), kEndless,
           origin.y + size * (cells.y + cells.rows)}};
}

CellRect Lattice::CellsOf(const Bounds& area) const {
  const auto [left, right] =
      CellsAlong({area.low.x, area.high.x}, grid_.origin.x, grid_.cell_size, 0, grid_.columns);
  const auto [top, bottom] =
      CellsAlong({area.low.z, area.high.z}, grid_.origin.y, grid_.cell_size, 0, grid_.rows);
  if (left >= right || top >= bottom) return {};
  return {left, top, right - left, bottom - top};
}

void Lattice::ForEachCell(const Outline& outline, double inset, CellRect window,
                          absl::FunctionRef<void(Cell)> visit) const {
  if (outline.empty()) return;
  const double size = grid_.cell_size;
  const Bounds bounds = BoundsRound(outline);
  const auto [top, bottom] = CellsAlong({bounds.low.z + inset, bounds.high.z - inset},
                                        grid_.origin.y, size, window.y, window.rows);
  for (int row = top; row < bottom; ++row) {
    const double z = grid_.origin.y + size * row;
    const Interval span = SpanInStrip(outline, z + inset, z + size - inset);
    if (span.empty()) continue;
    const auto [left, right] = CellsAlong({span.low + inset, span.high - inset}, grid_.origin.x,
                                          size, window.x, window.columns);
    for (int column = left; column < right; ++column) visit({column, row});
  }
}

}  // namespace flownav::world3d
