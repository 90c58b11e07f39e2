#include "nav/routes/passage.h"

#include <algorithm>
#include <cmath>

#include "profiles/grid/bit_rows.h"

namespace flownav::internal {
namespace {

// So that rounding cannot take a unit's centre into a wall.
constexpr double kLeastBerth = 1.0 / 64;
constexpr double kSqueeze = 0.75;

CellRect CellsNear(Vec2d a, Vec2d b, double reach) {
  const auto cell = [](double at) { return static_cast<int>(std::floor(at)); };
  return Between(cell(std::min(a.x, b.x) - reach), cell(std::min(a.y, b.y) - reach),
                 cell(std::max(a.x, b.x) + reach) + 1, cell(std::max(a.y, b.y) + reach) + 1);
}

Vec2d LowOf(CellRect cells) { return {1.0 * cells.x, 1.0 * cells.y}; }
Vec2d HighOf(CellRect cells) { return {1.0 * EndX(cells), 1.0 * EndY(cells)}; }

double GapAlong(CellRect cells, const Segment& walk) {
  const Vec2d low = LowOf(cells);
  const Vec2d high = HighOf(cells);
  if (!StretchInBox(walk, low, high).Within({0, 1}).empty()) return 0;
  double gap = std::min(GapTo(cells, walk.from), GapTo(cells, walk.At(1)));
  for (const Vec2d corner : {low, high, Vec2d{low.x, high.y}, Vec2d{high.x, low.y}})
    gap = std::min(gap, (walk.NearestTo(corner) - corner).Length());
  return gap;
}

// Visits the blocked runs among `cells`. If there is a `source`, it must block them too.
void ForEachWall(const Grid& grid, CellRect cells, absl::FunctionRef<void(CellRect)> visit,
                 const Chunk* source = nullptr) {
  const auto rows_of = [&](Cell at) {
    const ChunkPtr& chunk = grid.SlotAt(at).combined;
    return chunk ? &chunk->blocked : nullptr;
  };
  ForEachBitRow(
      Intersection(cells, grid.geometry().bounds()), rows_of, [&](int y, int first, uint32_t bits) {
        ForEachRun(
            source != nullptr ? bits & source->blocked[y % kSide] : bits,
            [&](int begin, int end) { visit(Between(first + begin, y, first + end, y + 1)); });
      });
}

// The same, once for each obstacle that blocks them, and with null for the layers.
void ForEachBlocker(const Grid& grid, CellRect cells,
                    absl::FunctionRef<void(const Footprint*, CellRect)> visit) {
  const CellRect inside = Intersection(cells, grid.geometry().bounds());
  ForEachCell(ChunksOf(inside), [&](Cell chunk) {
    const CellRect part = Intersection(inside, CellsOf(chunk));
    bool built_on = false;
    grid.ForEachFootprint(chunk, [&](const Footprint& footprint) {
      if (!footprint.solid()) return;
      footprint.cells.ForEachSpan(part, [&](RowSpan span) {
        built_on = true;
        visit(&footprint, Between(span.begin, span.y, span.end, span.y + 1));
      });
    });
    const ChunkPtr layers = built_on ? grid.CombineLayers(chunk) : grid.SlotAt(chunk).combined;
    if (!layers) return;
    // A deck opens what the layers block, so they alone do not tell.
    ForEachWall(
        grid, part, [&](CellRect run) { visit(nullptr, run); }, &*layers);
  });
}

// Visits the four sides of what lies off the grid, if `cells` reach there.
void ForEachEdge(const Grid& grid, CellRect cells, absl::FunctionRef<void(CellRect)> visit) {
  const CellRect all = grid.geometry().bounds();
  if (cells.x < 0) visit({-1, 0, 1, all.rows});
  if (cells.y < 0) visit({0, -1, all.columns, 1});
  if (EndX(cells) > all.columns) visit({all.columns, 0, 1, all.rows});
  if (EndY(cells) > all.rows) visit({0, all.rows, all.columns, 1});
}

}  // namespace

double GapTo(CellRect cells, Vec2d point) {
  const Vec2d low = LowOf(cells);
  const Vec2d high = HighOf(cells);
  return (point - Vec2d{std::clamp(point.x, low.x, high.x), std::clamp(point.y, low.y, high.y)})
      .Length();
}

bool IsInWall(const Grid& grid, Vec2d center, double radius) {
  bool deep = false;
  const auto measure = [&](CellRect wall) {
    deep |= GapTo(wall, center) <= (1 - kInWall) * radius;
  };
  ForEachWall(grid, CellsNear(center, center, radius), measure);
  ForEachEdge(grid, CellsNear(center, center, radius), measure);
  return deep;
}

bool IsClearOf(const Barriers& barriers, const Segment& walk) {
  const double length = walk.way.Length();
  return std::ranges::all_of(barriers, [&](const Barrier& barrier) {
    const double gap = GapTo(barrier.cells, walk.from);
    // The last term lets it walk along a wall that it is too near to.
    return gap > barrier.berth + length ||
           GapAlong(barrier.cells, walk) >= std::min(gap, barrier.berth) - 1e-9;
  });
}

Passage::Passage(const Grid& grid, UnitSize size, double radius, Vec2d from,
                 const std::vector<CellRect>* old_walls)
    : grid_(grid),
      berth_(std::max((1 - kInWall / 2) * radius, kLeastBerth)),
      pinched_(!IsInWall(grid, from, radius)),
      old_walls_(old_walls) {
  if (pinched_ || old_walls != nullptr) return;
  const Vec2d in_nodes = from + Vec2d{1, 1} * (0.5 - size.center());
  at_center_ = BlockersOf(CellsNear(from, from, 0));
  under_ = BlockersOf(size.CellsUnder(CellsNear(in_nodes, in_nodes, 0)));
}

bool Passage::Squeeze() {
  if (pinched_ || berth_ < 0.5) return false;
  berth_ *= kSqueeze;
  return true;
}

Barriers Passage::BarriersNear(Vec2d a, Vec2d b) const {
  const CellRect cells = CellsNear(a, b, berth_);
  Barriers barriers;
  const auto bar = [&](CellRect wall) { barriers.push_back({wall, berth_}); };
  ForEachEdge(grid_, cells, bar);
  if (pinched_) {
    ForEachWall(grid_, cells, bar);
  } else if (old_walls_ != nullptr) {
    for (const CellRect wall : *old_walls_) {
      if (Overlap(wall, cells)) ForEachWall(grid_, Intersection(wall, cells), bar);
    }
  } else {
    ForEachBlocker(grid_, cells, [&](const Footprint* blocker, CellRect wall) {
      if (std::ranges::count(at_center_, blocker) > 0) return;
      barriers.push_back({wall, std::ranges::count(under_, blocker) > 0 ? kLeastBerth : berth_});
    });
  }
  return barriers;
}

Passage::Blockers Passage::BlockersOf(CellRect cells) const {
  Blockers found;
  ForEachBlocker(grid_, cells, [&](const Footprint* blocker, CellRect) {
    if (std::ranges::count(found, blocker) == 0) found.push_back(blocker);
  });
  return found;
}

}  // namespace flownav::internal
