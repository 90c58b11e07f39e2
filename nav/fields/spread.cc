#include "nav/fields/spread.h"

#include <algorithm>
#include <array>
#include <utility>

namespace flownav::internal {
namespace {

// Offers one node to the neighbours that `moves` names. `lowered(local)` hears of those that gain
// in the same tile.
template <Metric kMetric, class Lowered>
void Spread(Solver& solver, Tile& tile, Cell from, uint32_t moves, Lowered lowered) {
  const Layout& layout = solver.layout();
  const Terrain& terrain = *tile.terrain;
  const uint32_t allowed = terrain.Moves(from);
  const float own = tile.cells[layout.IndexOf(from)];
  const float straight = StraightStep(own, terrain.least);
  const float diagonal = DiagonalStep(own, terrain.least);
  const auto beside = [&](Cell step, Cell past) {
    return (allowed >> BlockIndex(past) & 1) != 0 ? solver.Read(tile, from + step) : kInfinity;
  };

  for (moves &= allowed; moves != 0; moves &= moves - 1) {
    const int index = std::countr_zero(moves);
    const Cell step = kBlockSteps[index];
    const Cell to = from + step;
    const bool inside = ((to.x | to.y) & -kSide) == 0;
    Tile& holder = inside ? tile : solver.TouchBeside(tile, ChunkOf(to));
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
    if (offer >= distance) continue;
    if (inside) {
      distance = offer;
      lowered(to);
    } else {
      solver.Sow(holder, WithinChunk(to), offer);
    }
  }
}

// First in, first out: steps are so alike in cost that sorting them would cost more than it saves.
template <Metric kMetric>
bool SpreadAll(Solver& solver, Tile& tile, unsigned limit) {
  std::array<uint16_t, kArea> queue;  // A ring. A node is in it once, for as long as it is a seed.
  unsigned head = 0;
  unsigned tail = 0;
  const auto push = [&](Cell local) {
    queue[tail++ % kArea] = static_cast<uint16_t>(local.y * kSide + local.x);
  };
  ForEachBit(tile.seed_rows, [&](int y) {
    ForEachBit(tile.seeds[y], [&](int x) { push({x, y}); });
  });
  while (head != tail) {
    if (tail > limit) return false;
    const int index = queue[head++ % kArea];
    const Cell local{index % kSide, index / kSide};
    tile.Unsow(local);
    Spread<kMetric>(solver, tile, local, ~uint32_t{0}, [&](Cell lowered) {
      if ((tile.seeds[lowered.y] >> lowered.x & 1) == 0) push(lowered);
      tile.Sow(lowered);
    });
  }
  tile.seed_rows = 0;
  return true;
}

}  // namespace

bool SpreadSeeds(Solver& solver, Tile& tile, unsigned limit) {
  return solver.metric() == Metric::kOctile ? SpreadAll<Metric::kOctile>(solver, tile, limit)
                                            : SpreadAll<Metric::kAnyAngle>(solver, tile, limit);
}

void SpreadCorner(Solver& solver, Tile& tile, Cell toward) {
  const Cell corner{toward.x < 0 ? 0 : kSide - 1, toward.y < 0 ? 0 : kSide - 1};
  if (!(solver.Read(tile, corner) < kInfinity)) return;
  const uint32_t across = 1 << BlockIndex(toward);
  const auto never = [](Cell) {};
  if (solver.metric() == Metric::kOctile) {
    return Spread<Metric::kOctile>(solver, tile, corner, across, never);
  }
  // An any-angle step into either tile beside may pair the corner with a node of the other.
  const uint32_t moves = across | 1 << BlockIndex({toward.x, 0}) | 1 << BlockIndex({0, toward.y});
  Spread<Metric::kAnyAngle>(solver, tile, corner, moves, never);
}

}  // namespace flownav::internal
