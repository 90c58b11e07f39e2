// Ground is always surveyed in whole chunks. Its patches are then cut the same way whatever edit
// asked for them, so a cell's value cannot depend on that.
#include "nav/levels/world3d/slopes.h"

#include <set>

#include "flownav/grid_profile.h"
#include "flownav/limits.h"
#include "nav/levels/world3d/numbers.h"

namespace flownav::world3d {
namespace {

struct Lie {
  double gradient = 0;  // The steepest in the cell.
  double drop = 0;      // The highest ledge whose top is in the cell.
};

std::vector<CellRect> ChunksNear(const Lattice& lattice, absl::Span<const Bounds> areas) {
  const GridGeometry& grid = lattice.grid();
  std::set<std::pair<int, int>> starts;
  for (const Bounds& area : areas) {
    // The top of a ledge can be just outside the solid that makes it.
    const CellRect cells = lattice.CellsOf(area.Grown(grid.cell_size));
    for (int y = cells.y / kChunkSide * kChunkSide; y < cells.y + cells.rows; y += kChunkSide) {
      for (int x = cells.x / kChunkSide * kChunkSide; x < cells.x + cells.columns;
           x += kChunkSide) {
        starts.emplace(y, x);
      }
    }
  }
  std::vector<CellRect> chunks;
  chunks.reserve(starts.size());
  for (const auto& [y, x] : starts) {
    chunks.push_back(
        {x, y, std::min(kChunkSide, grid.columns - x), std::min(kChunkSide, grid.rows - y)});
  }
  return chunks;
}

// Walks just beside a rim, and compares the ground there with that just across it.
void FindLedges(const Ground& ground, const Segment& rim, double gap, CellRect chunk,
                absl::FunctionRef<Lie&(Cell)> lie_of) {
  const Lattice& lattice = ground.lattice();
  const Bounds world = lattice.AreaOf(lattice.grid().bounds());
  const Point along = rim.to - rim.from;
  if (PlanLength(along) == 0) return;
  const Point aside = Point{-along.z, 0, along.x} * (gap / PlanLength(along));
  const Outline beside = {rim.from + aside, rim.to + aside};
  lattice.ForEachCell(beside, 0, chunk, [&](Cell cell) {
    Outline stretch = beside;
    ClipInPlan(stretch, lattice.AreaOf({cell.x, cell.y, 1, 1}).Grown(-gap / 2));
    if (stretch.empty()) return;
    const auto [first, last] = std::minmax_element(stretch.begin(), stretch.end());
    for (const double share : {1.0 / 64, 0.5, 63.0 / 64}) {
      const Point on_rim = Between(*first, *last, share) - aside;
      const Point across = on_rim - aside;
      if (!world.TouchesInPlan({across, across})) continue;
      const double top = ground.PlaneAt(on_rim + aside).At(on_rim);
      const double foot = ground.PlaneAt(across).At(on_rim);
      const double drop = top - foot - 2 * kFewRoundings * (std::abs(top) + std::abs(foot));
      // A crease beside the rim reads as a drop of about the gap.
      if (drop > gap) lie_of(cell).drop = std::max(lie_of(cell).drop, drop);
    }
  });
}

// Row by row, or empty if all is level.
std::vector<Lie> Survey(const Ground& ground, CellRect chunk) {
  const Lattice& lattice = ground.lattice();
  std::vector<Lie> lies;
  const auto lie_of = [&](Cell cell) -> Lie& {
    if (lies.empty()) lies.resize(chunk.columns * chunk.rows);
    return lies[IndexIn(chunk, cell)];
  };
  const Bounds area = lattice.AreaOf(chunk);
  ground.ForEachSlope(area, [&](const Patch& patch) {
    const double gradient = patch.plane.Gradient();
    lattice.ForEachCell(patch.outline, lattice.slack(), chunk, [&](Cell cell) {
      Lie& lie = lie_of(cell);
      lie.gradient = std::max(lie.gradient, gradient);
    });
  });
  const double gap = std::max(4 * lattice.slack(), lattice.grid().cell_size / 1024.0);
  for (const Segment& rim : ground.RimsIn(area.Grown(gap))) {
    FindLedges(ground, rim, gap, chunk, lie_of);
    FindLedges(ground, {rim.to, rim.from}, gap, chunk, lie_of);
  }
  return lies;
}

Edit PaintChunk(CellRect chunk, const std::vector<Lie>& lies, const Walker& walker) {
  if (lies.empty()) return FillRect{chunk, kBlankPaint};
  const double limit = GradientLimit(walker.max_slope);
  PaintRuns edit = {.rect = chunk};
  for (const Lie& lie : lies) {
    const bool blocked = lie.gradient > limit || lie.drop > walker.step_height;
    const double cost = std::min<double>(1 + walker.slope_cost * lie.gradient, kMaxCost);
    // Units see over a ledge that is no taller than they are.
    const bool low = lie.gradient <= limit && lie.drop <= walker.head_height;
    const Paint paint = {.blocked = blocked,
                         .cost = blocked ? 1 : static_cast<float>(cost),
                         .see_through = blocked && low};
    if (edit.runs.empty() || edit.runs.back().paint != paint) edit.runs.push_back({0, paint});
    ++edit.runs.back().length;
  }
  return edit;
}

}  // namespace

std::vector<std::vector<Edit>> SlopeEdits(const Ground& ground, absl::Span<const Bounds> areas,
                                          absl::Span<const Walker> walkers) {
  std::vector<std::vector<Edit>> edits(walkers.size());
  if (walkers.empty()) return edits;
  for (const CellRect chunk : ChunksNear(ground.lattice(), areas)) {
    const std::vector<Lie> lies = Survey(ground, chunk);
    for (size_t i = 0; i < walkers.size(); ++i) {
      edits[i].push_back(PaintChunk(chunk, lies, walkers[i]));
    }
  }
  return edits;
}

std::vector<Edit> BlankEdits(const Ground& ground, absl::Span<const Bounds> areas) {
  std::vector<Edit> edits;
  for (const CellRect chunk : ChunksNear(ground.lattice(), areas)) {
    edits.emplace_back(FillRect{chunk, kBlankPaint});
  }
  return edits;
}

}  // namespace flownav::world3d
