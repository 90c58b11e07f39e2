#include "nav/agents/walls.h"

#include <hwy/base.h>

#include "profiles/grid/bit_rows.h"

namespace flownav::internal {
namespace {

// In radii from a wall. A disc is kept a little inside its own radius, so that it can enter a gap
// of exactly its own width; a move that ends much deeper is refused.
constexpr float kKept = 0.97f;
constexpr float kRefused = 0.93f;
constexpr float kTrapped = 0.92f;
constexpr float kBuried = 0.899f;

// Calls `visit(y, first column of the chunk, bits)` for the blocked cells of `cells`.
template <class Visit>
void ForEachBlockedRow(const Grid& grid, CellRect cells, Visit visit) {
  const auto rows_of = [&](Cell at) {
    const ChunkPtr& chunk = grid.SlotAt(at).combined;
    return chunk ? &chunk->blocked : nullptr;
  };
  ForEachBitRow(cells, rows_of, visit);
}

}  // namespace

Cell Walls::CellAt(Vec2 point) const {
  // All that lies before the grid is column or row -1.
  const auto floor = [](float cells) {
    return cells < 0 ? -1 : static_cast<int>(std::min(cells, 1e6f));
  };
  return {floor((point.x - origin_.x) * per_unit_), floor((point.y - origin_.y) * per_unit_)};
}

CellRect Walls::CellsWithin(Vec2 center, float reach) const {
  const Cell first = CellAt(center - Vec2{reach, reach});
  const Cell last = CellAt(center + Vec2{reach, reach});
  return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

HWY_NOINLINE Walls::Probe Walls::Look(Vec2 center, float travel) const {
  const CellRect cells = CellsWithin(center, radius_ + travel);
  const CellRect inside = Intersection(cells, grid_.geometry().bounds());
  const CellRect chunks = ChunksOf(cells);
  if (inside == cells && chunks.columns + chunks.rows == 2 &&
      !grid_.SlotAt({chunks.x, chunks.y}).combined) {
    return {1, true};
  }
  uint32_t blocked = 0;
  ForEachBlockedRow(grid_, inside, [&](int, int, uint32_t bits) { blocked |= bits; });
  return {grid_.Cost(CellAt(center)), inside == cells && blocked == 0};
}

Walls::Contact Walls::Nearest(Vec2 center, float reach) const {
  float least = reach * reach;
  Vec2 away;
  const auto consider = [&](int x, int y, int end_x, int end_y) {
    const auto off = [&](float at, float origin, int begin, int end) {
      return at - std::clamp(at, origin + static_cast<float>(begin) * cell_,
                             origin + static_cast<float>(end) * cell_);
    };
    const Vec2 from_wall{off(center.x, origin_.x, x, end_x), off(center.y, origin_.y, y, end_y)};
    if (Dot(from_wall, from_wall) >= least) return;
    least = Dot(from_wall, from_wall);
    away = from_wall;
  };

  const CellRect grid = grid_.geometry().bounds();
  const CellRect cells = CellsWithin(center, reach);
  constexpr int kFar = 1 << 20;
  if (cells.x < 0) consider(-kFar, -kFar, 0, kFar);
  if (cells.y < 0) consider(-kFar, -kFar, kFar, 0);
  if (EndX(cells) > grid.columns) consider(grid.columns, -kFar, kFar, kFar);
  if (EndY(cells) > grid.rows) consider(-kFar, grid.rows, kFar, kFar);
  ForEachBlockedRow(grid_, Intersection(cells, grid), [&](int y, int first, uint32_t bits) {
    ForEachRun(bits, [&](int begin, int end) { consider(first + begin, y, first + end, y + 1); });
  });
  return least == reach * reach ? Contact{reach, {}} : Contact{std::sqrt(least), Unit(away)};
}

HWY_NOINLINE bool Walls::Traps(Vec2 center) const {
  return Nearest(center, kTrapped * radius_).gap < kTrapped * radius_;
}

bool Walls::Buries(Vec2 center) const { return Nearest(center, radius_).gap < kBuried * radius_; }

HWY_NOINLINE bool Walls::IsByNarrowWay(Vec2 center, float width) const {
  const int most = static_cast<int>(width * per_unit_);
  const auto open_beyond = [&](Cell from, Cell step) {
    int count = 0;
    for (Cell at = from + step; count < most && !grid_.IsBlocked(at); at = at + step) ++count;
    return count;
  };
  bool narrow = false;
  ForEachCell(Grown(RectOf(CellAt(center)), 1), [&](Cell cell) {
    if (narrow || grid_.IsBlocked(cell)) return;
    narrow = open_beyond(cell, {-1, 0}) + open_beyond(cell, {1, 0}) < most ||
             open_beyond(cell, {0, -1}) + open_beyond(cell, {0, 1}) < most;
  });
  return narrow;
}

// The nearest wall first: along a flat wall that is never one of the joints between its cells.
Vec2 Walls::PushOut(Vec2 point) const {
  for (int round = 0; round < 4; ++round) {
    const Contact contact = Nearest(point, 0.999f * kKept * radius_);
    if (contact.away == Vec2{}) break;
    point = point + contact.away * (kKept * radius_ - contact.gap);
  }
  return point;
}

// One axis at a time, so that it can neither enter a wall nor hop a seam.
Vec2 Walls::Creep(Vec2 from, Vec2 move) const {
  Vec2 to = from;
  for (const Vec2 part : {Vec2{move.x, 0}, Vec2{0, move.y}}) {
    const std::optional<Cell> cell = grid_.geometry().CellAt(to + part);
    if (cell && !grid_.IsBlocked(*cell)) to = to + part;
  }
  return to;
}

Vec2 Walls::Slide(Vec2 from, Vec2 move) const {
  Vec2 to = Creep(from, move);
  if (Nearest(to, 0.999f * kKept * radius_).gap >= 0.999f * kKept * radius_) return to;
  to = from + Limit(PushOut(to) - from, Length(move));
  const float gap = Nearest(to, kRefused * radius_).gap;
  return gap >= kRefused * radius_ || gap >= Nearest(from, radius_).gap ? to : from;
}

}  // namespace flownav::internal
