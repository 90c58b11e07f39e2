#include "nav/fields/spread.h"

#include <hwy/base.h>

#include <algorithm>
#include <array>
#include <utility>

namespace flownav::internal {
namespace {

constexpr uint32_t kDiagonals = 0b101'000'101;  // By BlockIndex.

// Offers one node's distance to the neighbours that `moves` names. It calls `offered(local,
// gained)` for each that is in the same tile, even one that gains nothing, because a branch on that
// would be mispredicted too often.
template <Metric kMetric, class Offered>
void Spread(Solver& solver, Tile& tile, Cell from, uint32_t moves, Offered offered) {
  const Layout& layout = solver.layout();
  const Terrain& terrain = *tile.terrain;
  const uint32_t allowed = terrain.Moves(from);
  const float own = tile.cells[layout.IndexOf(from)];
  const float straight = StraightStep(own, terrain.least);
  const float diagonal = DiagonalStep(own, terrain.least);
  const auto beside = [&](Cell step, Cell past) {
    return (allowed >> BlockIndex(past) & 1) != 0 ? solver.Read(tile, from + step) : kInfinity;
  };

  moves &= allowed;
  // Where routes twist, the number of allowed steps is hard to predict too. So when all straight
  // steps offer the same distance, all four are tried. That is safe, as no offer compares less than
  // a wall.
  const bool alike = !terrain.weights && (kMetric == Metric::kOctile || (moves & kDiagonals) == 0);
  if (alike && Contains({1, 1, kSide - 2, kSide - 2}, from)) {
    HWY_UNROLL(4) for (const Cell step : kSideSteps) {
      float& distance = tile.cells[layout.IndexOf(from + step)];
      offered(from + step, straight < distance);
      distance = std::min(distance, straight);
    }
    moves &= kDiagonals;
  }
  for (; moves != 0; moves &= moves - 1) {
    const int index = std::countr_zero(moves);
    const Cell step = kBlockSteps[index];
    const Cell to = from + step;
    const bool inside = ((to.x | to.y) & -kSide) == 0;
    Tile& holder = inside ? tile : solver.FindOrAddBeside(tile, ChunkOf(to));
    float& distance = holder.cells[layout.IndexOf(WithinChunk(to))];
    const bool is_straight = index % 2 == 1;

    float offer = is_straight ? straight : diagonal;
    if constexpr (kMetric == Metric::kAnyAngle) {
      if (distance <= own) continue;
      const Cell side{step.y, step.x};
      const Cell other{-step.y, -step.x};
      const float partner = is_straight
                                ? std::min(beside(side, step + side), beside(other, step + other))
                                : std::min(beside({step.x, 0}, step), beside({0, step.y}, step));
      offer = Candidate(kMetric, is_straight ? own : partner, is_straight ? partner : own,
                        terrain.WeightAt(layout, to));
    } else if (terrain.weights) {
      const float weight = terrain.WeightAt(layout, to);
      offer = is_straight ? StraightStep(own, weight) : DiagonalStep(own, weight);
    }
    if (inside) {
      offered(to, offer < distance);
      distance = std::min(distance, offer);
    } else if (offer < distance) {
      solver.AddSeed(holder, WithinChunk(to), offer);
    }
  }
}

// First in, first out: steps are so alike in cost that sorting them would cost more than it saves.
template <Metric kMetric>
bool SpreadAll(Solver& solver, Tile& tile, float horizon, unsigned limit) {
  // A ring with room to spare. A node is in it at most once, and only while it is a seed.
  std::array<uint16_t, 2 * kArea> queue;
  unsigned head = 0;
  unsigned tail = 0;
  const auto push = [&](Cell local, bool keep) {
    queue[tail % queue.size()] = static_cast<uint16_t>(local.y * kSide + local.x);
    tail += static_cast<unsigned>(keep);
  };
  const auto distance_of = [&](Cell local) { return tile.cells[solver.layout().IndexOf(local)]; };
  const auto each_seed = [&](uint32_t rows, auto visit) {
    ForEachBit(rows, [&](int y) { ForEachBit(tile.seeds[y], [&](int x) { visit(Cell{x, y}); }); });
  };

  each_seed(tile.seed_rows, [&](Cell local) { push(local, true); });
  uint32_t waiting = 0;  // A bit for each row with a seed past the horizon.
  while (head != tail) {
    if (tail > limit) {
      tile.seed_rows = ~uint32_t{0};
      return false;
    }
    const int index = queue[head++ % queue.size()];
    const Cell local{index % kSide, index / kSide};
    if (distance_of(local) > horizon) {
      waiting |= uint32_t{1} << local.y;
      continue;
    }
    tile.RemoveSeed(local);
    Spread<kMetric>(solver, tile, local, ~uint32_t{0}, [&](Cell to, bool gained) {
      const uint32_t bit = static_cast<uint32_t>(gained) << to.x;
      push(to, (bit & ~tile.seeds[to.y]) != 0);
      tile.seeds[to.y] |= bit;
    });
  }
  tile.seed_rows = waiting;
  float key = kInfinity;
  each_seed(waiting, [&](Cell local) { key = std::min(key, distance_of(local)); });
  solver.Requeue(tile, key);
  return true;
}

bool SpreadAs(Solver& solver, Tile& tile, float horizon, unsigned limit) {
  return solver.metric() == Metric::kOctile
             ? SpreadAll<Metric::kOctile>(solver, tile, horizon, limit)
             : SpreadAll<Metric::kAnyAngle>(solver, tile, horizon, limit);
}

}  // namespace

void SpreadSeeds(Solver& solver, Tile& tile, float key) {
  constexpr int kHorizonSteps = 24;
  SpreadAs(solver, tile, key + kHorizonSteps * tile.terrain->greatest, ~0u);
}

bool SpreadIfFew(Solver& solver, Tile& tile) {
  constexpr unsigned kFew = 12;
  return SpreadAs(solver, tile, kInfinity, kFew);
}

void SpreadCorner(Solver& solver, Tile& tile, Cell toward) {
  const Cell corner{toward.x < 0 ? 0 : kSide - 1, toward.y < 0 ? 0 : kSide - 1};
  if (!(solver.Read(tile, corner) < kInfinity)) return;
  const uint32_t across = 1 << BlockIndex(toward);
  const auto never = [](Cell, bool) {};
  if (solver.metric() == Metric::kOctile) {
    return Spread<Metric::kOctile>(solver, tile, corner, across, never);
  }
  // An any-angle step into either tile beside may pair the corner with a node of the other.
  const uint32_t moves = across | 1 << BlockIndex({toward.x, 0}) | 1 << BlockIndex({0, toward.y});
  Spread<Metric::kAnyAngle>(solver, tile, corner, moves, never);
}

}  // namespace flownav::internal
