#include "nav/fields/spread.h"

#include <hwy/base.h>

#include <algorithm>
#include <array>
#include <utility>

#include "absl/types/span.h"

namespace flownav::internal {
namespace {

constexpr uint32_t kDiagonals = 0b101'000'101;  // By BlockIndex.

// Offers one node's distance to its neighbours. It calls `offered(local, gained)` for each that is
// in the same tile, even one that gains nothing, because a branch on that would be mispredicted too
// often.
template <Metric kMetric, class Offered>
void Spread(Solver& solver, Tile& tile, Cell from, Offered offered) {
  const Layout& layout = solver.layout();
  const Terrain& terrain = *tile.terrain;
  const uint32_t allowed = terrain.Moves(from);
  const float own = tile.cells[layout.IndexOf(from)];
  const float straight = StraightStep(own, terrain.least);
  const float diagonal = DiagonalStep(own, terrain.least);
  const auto beside = [&](Cell step, Cell past) {
    return (allowed >> BlockIndex(past) & 1) != 0 ? solver.Read(tile, from + step) : kInfinity;
  };

  uint32_t moves = allowed;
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
void SpreadAll(Solver& solver, Tile& tile, float horizon) {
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
    const int index = queue[head++ % queue.size()];
    const Cell local{index % kSide, index / kSide};
    if (distance_of(local) > horizon) {
      waiting |= uint32_t{1} << local.y;
      continue;
    }
    tile.RemoveSeed(local);
    Spread<kMetric>(solver, tile, local, [&](Cell to, bool gained) {
      const uint32_t bit = static_cast<uint32_t>(gained) << to.x;
      push(to, (bit & ~tile.seeds[to.y]) != 0);
      tile.seeds[to.y] |= bit;
    });
  }
  tile.seed_rows = waiting;
  float key = kInfinity;
  each_seed(waiting, [&](Cell local) { key = std::min(key, distance_of(local)); });
  solver.Requeue(tile, key);
}

}  // namespace

void SpreadSeeds(Solver& solver, Tile& tile, float key) {
  constexpr int kHorizonSteps = 24;
  const float horizon = key + kHorizonSteps * tile.terrain->greatest;
  if (solver.metric() == Metric::kOctile) return SpreadAll<Metric::kOctile>(solver, tile, horizon);
  SpreadAll<Metric::kAnyAngle>(solver, tile, horizon);
}

void SpreadCorners(Solver& solver, Tile& tile, const std::array<bool, 4>& changed) {
  const Layout& layout = solver.layout();
  const Terrain& terrain = *tile.terrain;
  const bool any_angle = solver.metric() == Metric::kAnyAngle;
  // Few of these steps can gain, and which ones is hard to predict. So they are listed with no
  // branch, and only then tried.
  struct Step {
    Cell to;
    float straight, diagonal, held;
  };
  std::array<Step, 12> steps;
  size_t count = 0;
  HWY_UNROLL(4) for (int i = 0; i < 4; ++i) {
    const Cell toward = {i % 2 * 2 - 1, i / 2 * 2 - 1};
    const Cell corner = {i % 2 * (kSide - 1), i / 2 * (kSide - 1)};
    // Each step reads or passes all four nodes that meet at the corner.
    const int top = i / 2 * kSide;
    const bool open = ((terrain.open[top] & terrain.open[top + 1]) >> (i % 2 * kSide) & 3) == 3;
    const bool wanted = open & changed[kLeft + i % 2] & changed[kTop + i / 2];
    const auto read = [&](Cell step) {
      const Tile* holder = tile.around[BlockIndex(step)];
      const int index = layout.IndexOf(WithinChunk(corner + step));
      return *(holder != nullptr ? &holder->cells[index] : &kInfinity);
    };
    const auto list = [&](Cell step, float straight, float diagonal, float held, bool useful) {
      steps[count] = {corner + step, straight, diagonal, held};
      count += static_cast<size_t>(wanted & useful);
    };
    const float own = read({});
    const float beside = read({toward.x, 0});
    const float beyond = read({0, toward.y});
    const float across = read(toward);
    list(toward, any_angle ? std::min(beside, beyond) : kInfinity, own, across, own < across);
    // An any-angle step into either tile beside may pair the corner with a lower node of the other.
    list({toward.x, 0}, own, beyond, beside, any_angle & (beyond < own) & (own < beside));
    list({0, toward.y}, own, beside, beyond, any_angle & (beside < own) & (own < beyond));
  }
  for (const Step& step : absl::MakeSpan(steps.data(), count)) {
    const float offer =
        Candidate(solver.metric(), step.straight, step.diagonal, terrain.WeightAt(layout, step.to));
    if (offer >= step.held) continue;
    solver.AddSeed(solver.FindOrAddBeside(tile, ChunkOf(step.to)), WithinChunk(step.to), offer);
  }
}

}  // namespace flownav::internal
