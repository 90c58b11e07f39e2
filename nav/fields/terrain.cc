#include "nav/fields/terrain.h"

#include <hwy/base.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "profiles/grid/checks.h"

namespace flownav::internal {
namespace {

constexpr int kHaloSide = kSide + 2;

// Calls `widen(by)` until something that covered one cell covers `cells`, doubling where it can.
template <class Widen>
void WidenTo(int cells, Widen widen) {
  for (int covered = 1; covered < cells; covered *= 2) widen(std::min(covered, cells - covered));
}

// A node is open when no cell under it is blocked: each blocked cell widens by the unit's size
// along its row, and then each row over the rows beside it.
void FindOpenNodes(const Grid& grid, UnitSize size, CellRect nodes, Terrain& terrain) {
  const CellRect window = size.CellsUnder(nodes);
  const CellRect cells = Intersection(window, grid.geometry().bounds());
  std::array<uint64_t, kHaloSide + kMaxUnitCells> blocked;
  std::fill_n(blocked.begin(), window.rows, 0);
  // A row of bits holds the first 64 cells of the window. Of those beyond, which only a wide unit
  // has, the first that is blocked lies under every node that the others do.
  const auto each_row = [&](CellRect within, auto use) {
    ForEachCell(ChunksOf(within), [&](Cell at) {
      const Chunk& chunk = grid.ChunkAt(at);
      const CellRect whole = CellsOf(at);
      const CellRect part = Intersection(whole, within);
      const auto wanted = static_cast<uint32_t>(BitRange(0, part.columns));
      for (int y = part.y; y < EndY(part); ++y) {
        use(blocked[y - window.y], chunk.blocked[y - whole.y] >> (part.x - whole.x) & wanted,
            part.x - window.x);
      }
    });
  };
  each_row(Intersection(cells, {window.x, window.y, 64, window.rows}),
           [](uint64_t& row, uint64_t bits, int x) { row |= bits << x; });
  WidenTo(std::min(size.cells, 64), [&](int by) {
    for (int y = 0; y < window.rows; ++y) blocked[y] |= blocked[y] >> by;
  });
  if (const CellRect beyond =
          Intersection(cells, {window.x + 64, window.y, size.cells, window.rows});
      !IsEmpty(beyond)) {
    each_row(beyond, [&](uint64_t& row, uint64_t bits, int x) {
      if (bits != 0)
        row |= ~uint64_t{0} << std::max(0, x + std::countr_zero(bits) - size.cells + 1);
    });
  }
  WidenTo(size.cells, [&](int by) {
    for (int y = 0; y + by < window.rows; ++y) blocked[y] |= blocked[y + by];
  });
  const CellRect inside = Intersection(nodes, size.NodesWithin(grid.geometry().bounds()));
  if (IsEmpty(inside)) return;
  for (int y = inside.y - nodes.y; y < EndY(inside) - nodes.y; ++y) {
    terrain.open[y] = BitRange(inside.x - nodes.x, EndX(inside) - nodes.x) & ~blocked[y];
  }
}

std::optional<float> UniformCost(const Grid& grid, CellRect cells) {
  const float first = grid.Cost({cells.x, cells.y});
  bool uniform = true;
  ForEachCell(ChunksOf(cells), [&](Cell at) {
    const Chunk& chunk = grid.ChunkAt(at);
    uniform &= !chunk.varies && chunk.Cost({}) == first;
  });
  return uniform ? std::optional(first) : std::nullopt;
}

// The weight of each cell of `window`, row by row, for those of `cells`. The loops here and below
// have no branches, so that the compiler makes vector code of them.
std::vector<float> ReadWeights(const Grid& grid, CellRect window, CellRect cells) {
  std::vector<float> weights(static_cast<size_t>(window.columns) * window.rows, kDistancePerCell);
  ForEachCell(ChunksOf(cells), [&](Cell at) {
    const Chunk& chunk = grid.ChunkAt(at);
    if (!chunk.varies && chunk.uniform == kNoCost) return;
    const float uniform = WeightOf(EffectiveCost(chunk.uniform));
    const CellRect part = Intersection(CellsOf(at), cells);
    const Cell first = WithinChunk({part.x, part.y});
    for (int y = 0; y < part.rows; ++y) {
      float* row = &weights[(part.y - window.y + y) * window.columns + part.x - window.x];
      if (chunk.costs) {
        const float* costs = &(*chunk.costs)[(first.y + y) * kSide + first.x];
        for (int x = 0; x < part.columns; ++x) row[x] = WeightOf(EffectiveCost(costs[x]));
      } else {
        const uint32_t bare = chunk.bare[first.y + y] >> first.x;
        for (int x = 0; x < part.columns; ++x) {
          row[x] = (bare & kLineBits[x]) != 0 ? kDistancePerCell : uniform;
        }
      }
    }
  });
  return weights;
}

// The least and the greatest weight of the open nodes; infinity and 0 if there are none. `row(y)`
// points at node 0 of a row.
template <class RowOf>
std::pair<float, float> RangeOfWeights(const Terrain& terrain, RowOf row) {
  std::array<float, kSide> least;
  std::array<float, kSide> greatest{};
  least.fill(kInfinity);
  const auto add = [&](int lane, float weight, bool open) {
    const auto bits = std::bit_cast<uint32_t>(weight) & MaskIf(open);
    const uint32_t infinite = std::bit_cast<uint32_t>(kInfinity) & MaskIf(!open);
    least[lane] = std::min(least[lane], std::bit_cast<float>(bits | infinite));
    greatest[lane] = std::max(greatest[lane], std::bit_cast<float>(bits));
  };
  for (int y = -1; y <= kSide; ++y) {
    const uint32_t open = terrain.OpenRow(y);
    const float* weights = row(y);
    for (int x = 0; x < kSide; ++x) add(x, weights[x], (open & kLineBits[x]) != 0);
  }
  for (int y = -1; y <= kSide; ++y) {
    for (const int x : {-1, kSide}) add(y & (kSide - 1), row(y)[x], terrain.IsOpen({x, y}));
  }
  return {std::ranges::min(least), std::ranges::max(greatest)};
}

std::shared_ptr<Terrain::Weights> NewWeights(const TerrainStorePtr& store) {
  if (!store) return std::make_unique_for_overwrite<Terrain::Weights>();
  return {store->weights.Take(),
          [store](Terrain::Weights* weights) { store->weights.Return(weights); }};
}

// A node weighs the most of the cells under it: first along rows, then down columns.
void FindWeights(const Grid& grid, UnitSize size, const Layout& layout, CellRect nodes,
                 Terrain& terrain, const TerrainStorePtr& store) {
  const CellRect window = size.CellsUnder(nodes);
  const CellRect cells = Intersection(window, grid.geometry().bounds());
  if (const std::optional<float> cost = UniformCost(grid, cells)) {
    terrain.least = terrain.greatest = WeightOf(*cost);
    return;
  }
  std::vector<float> all = ReadWeights(grid, window, cells);
  for (const size_t stride : {1, window.columns}) {
    WidenTo(size.cells, [&](size_t by) {
      for (size_t i = 0; i < all.size() - by * stride; ++i) {
        all[i] = std::max(all[i], all[i + by * stride]);
      }
    });
  }
  const auto row = [&](int y) { return &all[(y + 1) * window.columns + 1]; };
  const auto [least, greatest] = RangeOfWeights(terrain, row);
  if (greatest == 0) return;
  terrain.least = least;
  terrain.greatest = greatest;
  if (least == greatest) return;

  terrain.weights = NewWeights(store);
  Terrain::Weights& weights = *terrain.weights;
  std::array<uint8_t, kSide> column_of;
  for (int x = 0; x < kSide; ++x) column_of[layout.slot[x]] = static_cast<uint8_t>(x);
  const auto copy_line = [&](const float* from, int stride, float* to) {
    HWY_UNROLL(32)
    for (int slot = 0; slot < kSide; ++slot) to[slot] = from[column_of[slot] * stride];
  };
  for (int y = 0; y < kSide; ++y) copy_line(row(y), 1, &weights.cells[y * kSide]);
  copy_line(row(-1), 1, weights.halo[kTop].data());
  copy_line(row(kSide), 1, weights.halo[kBottom].data());
  copy_line(row(0) - 1, window.columns, weights.halo[kLeft].data());
  copy_line(row(0) + kSide, window.columns, weights.halo[kRight].data());
  weights.corners = {row(-1)[-1], row(-1)[kSide], row(kSide)[-1], row(kSide)[kSide]};
}

// Plain x86-64 has no instruction for std::popcount, which is then a call. This becomes vector
// code.
constexpr uint32_t CountBits(uint32_t bits) {
  bits -= bits >> 1 & 0x55555555;
  bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
  bits = (bits + (bits >> 4)) & 0x0f0f0f0f;
  bits += bits >> 8;
  return (bits + (bits >> 16)) & 0x3f;
}

// Sweeps pay for whole rows, once for each bend in a route, and the scalar path pays for each node.
// Bends come thick in narrow ground, where few squares of four nodes are open.
bool IsTwisty(const Terrain& terrain) {
  uint32_t open = 0;
  uint32_t squares = 0;
  for (int y = 0; y < kSide; ++y) {
    const uint64_t pairs = terrain.open[y] & terrain.open[y + 1];
    open += CountBits(terrain.OpenRow(y));
    squares += CountBits(static_cast<uint32_t>(pairs & pairs >> 1));
  }
  return squares * 3 < open;
}

}  // namespace

absl::StatusOr<UnitSize> UnitSize::ForRadius(float radius, float cell_size) {
  FLOWNAV_RETURN_IF_ERROR(CheckNotNegative("radius", radius));
  // A radius of exactly half a cell must fit one cell, however the caller's arithmetic rounded.
  const double cells = std::ceil(2 * double{radius} / cell_size * (1 - 1e-6));
  if (cells > kMaxUnitCells) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "radius %g makes a unit %g cells wide, but the limit is %d", radius, cells, kMaxUnitCells));
  }
  return UnitSize{std::max(1, static_cast<int>(cells))};
}

Terrain BuildTerrain(const Grid& grid, UnitSize size, const Layout& layout, Cell tile,
                     const TerrainStorePtr& store) {
  Terrain terrain;
  FindOpenNodes(grid, size, Grown(CellsOf(tile), 1), terrain);
  FinishTerrain(grid, size, layout, tile, terrain, store);
  return terrain;
}

void FinishTerrain(const Grid& grid, UnitSize size, const Layout& layout, Cell tile,
                   Terrain& terrain, const TerrainStorePtr& store) {
  FindWeights(grid, size, layout, Grown(CellsOf(tile), 1), terrain, store);
  terrain.open_halo = {terrain.OpenRow(-1), terrain.OpenRow(kSide), 0, 0};
  for (int y = 0; y < kSide; ++y) {
    const uint64_t row = terrain.open[y + 1];
    terrain.open_halo[kLeft] |= kLineBits[y] & (0 - static_cast<uint32_t>(row & 1));
    terrain.open_halo[kRight] |= kLineBits[y] & (0 - static_cast<uint32_t>(row >> (kSide + 1)));
  }
  terrain.plain = !terrain.weights && std::ranges::all_of(terrain.open, [](uint64_t row) {
    return row == BitRange(0, kHaloSide);
  });
  terrain.twisty = IsTwisty(terrain);
}

}  // namespace flownav::internal
