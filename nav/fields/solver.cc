#include "nav/fields/solver.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "nav/fields/spread.h"

namespace flownav::internal {

void Solver::Clear() {
  for (const auto& [key, tile] : tiles_) {
    if (tile != nullptr) pool_.Return(tile);  // Null if there was no memory for it.
  }
  decltype(tiles_)().swap(tiles_);
  queue_ = {};
  complete_ = false;
}

void Solver::Unsettle() {
  ++epoch_;
  complete_ = false;
  least_weight_ = WeightOf(ground_.grid().LeastCost());
}

void Solver::Lower(Cell node, float distance) {
  Tile& tile = Touch(ChunkOf(node));
  if (distance < Read(tile, WithinChunk(node))) Sow(tile, WithinChunk(node), distance);
}

void Solver::SolveAll() {
  queue_.AimAt({});
  while (!queue_.IsEmpty()) Visit(queue_.Pop());
  complete_ = true;
}

bool Solver::SolveFor(Cell node, float cap, int64_t& budget) {
  Tile& target = Touch(ChunkOf(node));
  const float& distance = target.cells[layout_.IndexOf(WithinChunk(node))];
  // An any-angle step can gain as little as 0.777 weights on the higher node that it reads.
  // Rounding takes some more, the more so as distances grow, so a slope holds only up to a horizon.
  const double gain = metric_ == Metric::kOctile
                          ? least_weight_ - 0.5
                          : std::max(0.75 * least_weight_ - 0.5, 0.775 * least_weight_ - 2);
  for (double horizon = 0x1p22;; horizon *= 4) {
    const double slope = std::max(0.0, gain - horizon * 0x1p-22);
    if (slope == 0) horizon = kInfinity;
    queue_.AimAt({target.at, slope});
    double least = queue_.LeastPriority();
    for (; least <= std::min<double>(std::min(distance, cap), horizon) && least < kInfinity;
         least = queue_.LeastPriority()) {
      if (budget <= 0) return false;
      --budget;
      Visit(queue_.Pop());
    }
    complete_ = least == kInfinity;
    if (complete_) return true;
    if (std::min(distance, cap) >= horizon) continue;

    // Distances are floats, so any below the nearest float to this bound is below the bound.
    const auto bound = static_cast<float>(std::min(least, horizon));
    target.final_below = target.epoch == epoch_ ? std::max(target.final_below, bound) : bound;
    target.epoch = epoch_;
    return true;
  }
}

Tile& Solver::Touch(Cell at) {
  Tile*& known = tiles_[KeyOf(at)];
  if (known != nullptr) return *known;
  Tile& tile = *(known = pool_.Take());
  tile.at = at;
  tile.SetTerrain(ground_.ShareTerrain(at));
  ground_.kernel().clear(tile);
  for (int i = 0; i < 9; ++i) {
    const Cell beside = at + kBlockSteps[i];
    tile.around[i] = beside.x < 0 || beside.y < 0 ? nullptr : Find(beside);
    if (tile.around[i] != nullptr) tile.around[i]->around[8 - i] = &tile;
  }
  return tile;
}

Surroundings Solver::Look(const Tile& tile, Cell local) const {
  Surroundings seen;
  seen.weight = tile.weight != 0 ? tile.weight : tile.terrain->WeightAt(layout_, local);
  if (Contains({1, 1, kSide - 2, kSide - 2}, local)) {
    uint32_t open = 0;
    for (int i = 0; i < 9; ++i) {
      seen.distance[i] = tile.cells[layout_.IndexOf(local + kBlockSteps[i])];
      open |= static_cast<uint32_t>(!IsWall(seen.distance[i])) << i;
    }
    seen.moves = kMoves[open];
  } else {
    for (int i = 0; i < 9; ++i) seen.distance[i] = Read(tile, local + kBlockSteps[i]);
    seen.moves = tile.terrain->Moves(local);
  }
  ForEachBit(~seen.moves & kMoves.back(), [&](int i) { seen.distance[i] = kInfinity; });
  return seen;
}

size_t Solver::bytes() const {
  return tiles_.size() * sizeof(Tile) + tiles_.capacity() * (sizeof(*tiles_.begin()) + 1) +
         queue_.bytes();
}

void Solver::Visit(Tile& tile) {
  if (tile.doubted) return mender_->Mend(tile);
  ++visits_;
  if (log_.on) log_.solved.push_back(KeyOf(tile.at));
  const float key = *std::min_element(tile.keys.begin(), tile.keys.end());
  tile.keys.fill(kInfinity);
  const bool again = std::exchange(tile.visited, true);
  if (tile.terrain->twisty) return SpreadSeeds(*this, tile, key);
  // A later visit is often a touch to a few nodes, which is not worth setting up sweeps for.
  if (again && SpreadIfFew(*this, tile)) return;

  Offers offers;
  ground_.kernel().settle(metric_, tile, offers);
  tile.pressure = {};
  for (int side = 0; side < 4; ++side) {
    if (offers.gains[side] != 0) Deliver(tile, side, offers);
  }
  for (const int row : {kTop, kBottom}) {
    for (const int column : {kLeft, kRight}) {
      if (!offers.changed[row] || !offers.changed[column]) continue;
      SpreadCorner(*this, tile, {kSideSteps[column].x, kSideSteps[row].y});
    }
  }
}

void Solver::Deliver(Tile& tile, int side, const Offers& offers) {
  Tile& next = TouchBeside(tile, kSideSteps[side]);
  const uint32_t gains = offers.gains[side];
  const Cell first = OnSide(side ^ 1, 0);
  float* line = &next.cells[layout_.IndexOf(first)];
  float least = kInfinity;
  float greatest = 0;
  ForEachBit(gains, [&](int along) {
    const float distance = offers.lines[side][layout_.slot[along]];
    least = std::min(least, distance);
    greatest = std::max(greatest, distance);
    if (side < kLeft) {
      line[layout_.slot[along]] = distance;
    } else {
      line[along * kSide] = distance;
      next.seeds[along] |= uint32_t{1} << first.x;
    }
  });
  if (side < kLeft) next.seeds[first.y] |= gains;
  next.seed_rows |= side < kLeft ? uint32_t{1} << first.y : gains;
  next.ceiling = std::max(next.ceiling, greatest);
  // A wave that meets a side squarely reaches all of it at about the same distance.
  const auto count = static_cast<float>(std::popcount(gains));
  next.pressure[side / 2] += std::max(count, count * next.terrain->least - (greatest - least));
  queue_.Offer(next, side ^ 1, least);
}

}  // namespace flownav::internal
