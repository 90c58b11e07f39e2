#include "nav/fields/terrain.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "profiles/grid/checks.h"

namespace flownav::internal {
namespace {

constexpr int kHaloSide = kSide + 2;

// A node is open when no cell under it is blocked: each run of blocked cells widens by the unit's
// size along its row, and then each row over the rows beside it.
void FindOpenNodes(const Grid& grid, UnitSize size, CellRect nodes, Terrain& terrain) {
  const CellRect window = size.CellsUnder(nodes);
  const CellRect cells = Intersection(window, grid.geometry().bounds());
  std::array<uint64_t, kHaloSide + kMaxUnitCells> blocked{};
  ForEachCell(ChunksOf(cells), [&](Cell at) {
    const Chunk& chunk = grid.ChunkAt(at);
    const CellRect whole = CellsOf(at);
    const CellRect part = Intersection(whole, cells);
    const auto wanted = static_cast<uint32_t>(BitRange(part.x - whole.x, EndX(part) - whole.x));
    const int offset = whole.x - window.x;
    for (int y = part.y; y < EndY(part); ++y) {
      ForEachRun(chunk.blocked[y - whole.y] & wanted, [&](int begin, int end) {
        blocked[y - window.y] |= BitRange(std::max(0, offset + begin - size.cells + 1),
                                          std::min(kHaloSide, offset + end));
      });
    }
  });
  const CellRect inside = Intersection(nodes, size.NodesWithin(grid.geometry().bounds()));
  if (IsEmpty(inside)) return;
  for (int y = inside.y - nodes.y; y < EndY(inside) - nodes.y; ++y) {
    terrain.open[y] = BitRange(inside.x - nodes.x, EndX(inside) - nodes.x);
    for (int row = 0; row < size.cells; ++row) terrain.open[y] &= ~blocked[y + row];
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

// A node costs the most of the cells under it: first along rows, then down columns.
void FindWeights(const Grid& grid, UnitSize size, const Layout& layout, CellRect nodes,
                 Terrain& terrain) {
  const CellRect window = size.CellsUnder(nodes);
  const CellRect cells = Intersection(window, grid.geometry().bounds());
  if (const std::optional<float> cost = UniformCost(grid, cells)) {
    terrain.least = terrain.greatest = WeightOf(*cost);
    return;
  }
  std::vector<float> costs(static_cast<size_t>(window.columns) * window.rows, 1);
  const auto cost_at = [&](int x, int y) -> float& { return costs[y * window.columns + x]; };
  ForEachCell(ChunksOf(cells), [&](Cell at) {
    const Chunk& chunk = grid.ChunkAt(at);
    ForEachCell(Intersection(CellsOf(at), cells), [&](Cell cell) {
      cost_at(cell.x - window.x, cell.y - window.y) = chunk.Cost(WithinChunk(cell));
    });
  });
  for (int y = 0; y < window.rows && size.cells > 1; ++y) {
    for (int x = 0; x < kHaloSide; ++x) {
      cost_at(x, y) = *std::max_element(&cost_at(x, y), &cost_at(x, y) + size.cells);
    }
  }

  auto weights = std::make_unique<Terrain::Weights>();
  float least = kInfinity;
  float greatest = 0;
  ForEachCell({-1, -1, kHaloSide, kHaloSide}, [&](Cell local) {
    float cost = 0;
    for (int row = 0; row < size.cells; ++row) {
      cost = std::max(cost, cost_at(local.x + 1, local.y + 1 + row));
    }
    const float weight = Terrain::Locate(*weights, layout, local) = WeightOf(cost);
    if (!terrain.IsOpen(local)) return;
    least = std::min(least, weight);
    greatest = std::max(greatest, weight);
  });
  if (greatest == 0) return;
  terrain.least = least;
  terrain.greatest = greatest;
  if (least < greatest) terrain.weights = std::move(weights);
}

// Sweeps pay for whole rows, once for each bend in a route, and the scalar path pays for each node.
// Bends come thick in narrow ground, where few squares of four nodes are open.
bool IsTwisty(const Terrain& terrain) {
  int open = 0;
  int squares = 0;
  for (int y = 0; y < kSide; ++y) {
    const uint64_t pairs = terrain.open[y] & terrain.open[y + 1];
    open += std::popcount(terrain.OpenRow(y));
    squares += std::popcount(static_cast<uint32_t>(pairs & pairs >> 1));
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

Terrain BuildTerrain(const Grid& grid, UnitSize size, const Layout& layout, Cell tile) {
  Terrain terrain;
  FindOpenNodes(grid, size, Grown(CellsOf(tile), 1), terrain);
  FinishTerrain(grid, size, layout, tile, terrain);
  return terrain;
}

void FinishTerrain(const Grid& grid, UnitSize size, const Layout& layout, Cell tile,
                   Terrain& terrain) {
  FindWeights(grid, size, layout, Grown(CellsOf(tile), 1), terrain);
  terrain.open_halo = {terrain.OpenRow(-1), terrain.OpenRow(kSide), 0, 0};
  for (int y = 0; y < kSide; ++y) {
    terrain.open_halo[kLeft] |= static_cast<uint32_t>(terrain.IsOpen({-1, y})) << y;
    terrain.open_halo[kRight] |= static_cast<uint32_t>(terrain.IsOpen({kSide, y})) << y;
  }
  terrain.plain = !terrain.weights && std::ranges::all_of(terrain.open, [](uint64_t row) {
    return row == BitRange(0, kHaloSide);
  });
  terrain.twisty = IsTwisty(terrain);
}

}  // namespace flownav::internal
