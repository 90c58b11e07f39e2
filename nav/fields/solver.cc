#include "nav/fields/solver.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "nav/fields/lookahead.h"
#include "nav/fields/spread.h"
#include "profiles/prefetch.h"

namespace flownav::internal {

namespace {

// The lower bound on the way to `tile`. An any-angle step can add as little as 0.777 weights to the
// straight neighbour that it reads, and 1.162 to the diagonal one. Rounding takes off more as
// distances grow, so the bound holds only for distances up to `horizon`.
TileQueue::Aim AimFor(Cell tile, Metric metric, double weight, double horizon, const Arcs* arcs) {
  const double rounding = horizon * 0x1p-22;
  const double gain =
      metric == Metric::kOctile ? weight - 0.5 : std::max(0.75 * weight - 0.5, 0.775 * weight - 2);
  const double slope = std::max(0.0, gain - rounding);
  const double diagonal = 1.16 * weight - 2 - 4 * rounding;
  if (arcs != nullptr && (arcs->shortcuts().empty() || slope == 0)) arcs = nullptr;
  return {tile, slope, std::clamp(diagonal - slope, 0.414 * slope, slope), arcs, rounding};
}

}  // namespace

void Solver::Clear() {
  // Returning them in reverse makes the pool hand them out again in rising order of address.
  constexpr size_t kAhead = 8;
  for (size_t i = tiles_.size(); i-- > 0;) {
    if (i >= kAhead) hwy::Prefetch(&tiles_[i - kAhead]->terrain);
    pool_.Return(tiles_[i]);
  }
  decltype(tiles_)().swap(tiles_);
  table_.Clear();
  queue_ = {};
  complete_ = false;
}

void Solver::Restart() {
  for (; !tiles_.empty(); tiles_.pop_back()) {
    table_.Erase(tiles_.back()->at);
    pool_.Return(tiles_.back());
  }
  queue_.Clear();
  complete_ = false;
}

void Solver::Reserve(size_t tiles) {
  tiles_.reserve(tiles);
  table_.Reserve(4);
  queue_.Reserve(tiles);
  pool_.Reserve(tiles);
}

void Solver::ForgetFinal() {
  ++epoch_;
  complete_ = false;
  least_weight_ = WeightOf(ground_.grid().LeastCost());
}

void Solver::SetArcs(ArcsPtr arcs) {
  queue_.AimAt({});
  arcs_ = std::move(arcs);
  for (Tile* tile : tiles_) NoteArcsIn(*tile);
}

void Solver::NoteArcsIn(Tile& tile) const {
  const CellRect nodes = CellsOf(tile.at);
  tile.has_entries = arcs_ && arcs_->entries().AnyIn(nodes);
  tile.has_exits = arcs_ && arcs_->exits().AnyIn(nodes);
}

const Arc* Solver::FindArcFrom(Cell node, float distance) const {
  for (const Arc& arc : arcs_->entries().At(node)) {
    if (OfferOf(arc) == distance) return &arc;
  }
  return nullptr;
}

void Solver::Lower(Cell node, float distance) {
  Tile& tile = FindOrAdd(ChunkOf(node));
  if (distance < Read(tile, WithinChunk(node))) AddSeed(tile, WithinChunk(node), distance);
}

void Solver::SolveAll() {
  queue_.AimAt({});
  queue_.Survey();
  queue_.Reach(kInfinity);
  while (queue_.Next(kInfinity) != nullptr) Visit(queue_.Pop());
  complete_ = true;
}

bool Solver::SolveFor(Cell node, float cap, int64_t& budget) {
  Tile& target = FindOrAdd(ChunkOf(node));
  const float& distance = target.cells[layout_.IndexOf(WithinChunk(node))];
  for (double horizon = 0x1p22;; horizon *= 4) {
    const TileQueue::Aim aim = AimFor(target.at, metric_, least_weight_, horizon, arcs());
    if (aim.slope == 0) horizon = kInfinity;
    queue_.AimAt(aim);
    // Most samples need too few visits to repay a better bound.
    const uint64_t sharpens_at = visits_ + 8;
    const auto limit = [&] { return std::min<double>(std::min(distance, cap), horizon); };
    double least = 0;
    for (;;) {
      for (; queue_.Next(limit()) != nullptr; --budget) {
        if (budget <= 0) return false;
        Visit(queue_.Pop());
        if (visits_ == sharpens_at) queue_.Sharpen();
      }
      const auto [bound, first] = queue_.Survey();
      least = bound;
      if (first == nullptr || least > limit()) break;
      // Until a route reaches the node, each round must guess how far to go. A long round does
      // needless work at its edge, and short ones visit the same tiles again. The best step grows
      // with the field, and is about one tile's width when it has 500 tiles.
      const double stride = 1.5 * std::sqrt(tiles()) * first->terrain->least;
      queue_.Reach(distance < kInfinity || aim.slope == 0 ? limit() : least + stride);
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

Tile& Solver::FindOrAdd(Cell at) {
  Tile*& known = table_[at];
  if (known != nullptr) return *known;
  Tile& tile = *(known = pool_.Take());
  tiles_.push_back(&tile);
  tile.at = at;
  tile.SetTerrain(terrain_source_ != nullptr ? terrain_source_->TerrainFor(at)
                                             : ground_.ShareTerrain(at));
  ground_.kernel().clear(tile);
  if (arcs_) NoteArcsIn(tile);
  HWY_UNROLL(9) for (int i = 0; i < 9; ++i) {
    // Which neighbours exist is hard to predict, so this only chooses where to write.
    Tile* beside = tile.around[i] = Find(at + kBlockSteps[i]);
    *(beside != nullptr ? &beside->around[8 - i] : &tile.around[BlockIndex({})]) = &tile;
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
  return tiles_.size() * sizeof(Tile) + tiles_.capacity() * sizeof(void*) + table_.bytes() +
         queue_.bytes();
}

void Solver::Visit(Tile& tile) {
  if (tile.dirty) return rebuilder_->Rebuild(tile);
  SpreadOverCells(tile);
  if (!tile.has_exits) return;
  arcs_->exits().ForEachIn(CellsOf(tile.at), [&](const Arc& arc) {
    const float offer = arc.Offer(Read(tile, WithinChunk(arc.exit)));
    if (offer < kInfinity) Lower(arc.entry, offer);
  });
}

inline void Solver::SpreadOverCells(Tile& tile) {
  ++visits_;
  if (log_.on) log_.solved.push_back(KeyOf(tile.at));
  const float key = *std::min_element(tile.keys.begin(), tile.keys.end());
  tile.keys.fill(kInfinity);
  const bool again = std::exchange(tile.visited, true);
  // Each pointer that leads to a later tile's weights is prefetched a little before it is followed.
  const Tile* next = queue_.Peek();
  if (next != nullptr) PrefetchMemory(*next->terrain);
  for (const Tile* later : queue_.RunnersUp()) {
    if (later != nullptr) PrefetchMemory<TileState>(*later);
  }
  if (tile.terrain->twisty) return SpreadSeeds(*this, tile, key);
  Settle(tile, next, !again);
}

void Solver::Settle(Tile& tile, const Tile* next, bool first_visit) {
  Lookahead ahead;
  if (first_visit) ahead.AddUnusedTile(pool_.Peek());
  if (next != nullptr) {
    ahead.AddNextTile(*next, layout_);
    if (!next->visited) PrefetchTerrainAround(*next);
  }
  Offers offers;
  ground_.kernel().settle(metric_, tile, offers, ahead);
  for (const Tile* later : queue_.RunnersUp()) {
    if (later != nullptr) hwy::Prefetch(&later->terrain->weights);
  }
  tile.pressure = {};
  for (int side = 0; side < 4; ++side) {
    ahead.Step();
    if (offers.gains[side] != 0) Deliver(tile, side, offers);
  }
  ahead.Finish();
  SpreadCorners(*this, tile, offers.changed);
}

void Solver::PrefetchTerrainAround(const Tile& tile) {
  std::array<Cell, 9> untouched;
  size_t count = 0;
  for (int i = 0; i < 9; ++i) {
    untouched[count] = tile.at + kBlockSteps[i];
    count += static_cast<size_t>(tile.around[i] == nullptr);
  }
  if (count > 0) ground_.PrefetchTerrain({untouched.data(), count});
}

void Solver::Deliver(Tile& tile, int side, const Offers& offers) {
  Tile& next = FindOrAddBeside(tile, kSideSteps[side]);
  const uint32_t gains = offers.gains[side];
  const Cell first = OnSide(side ^ 1, 0);
  if (side < kLeft) {
    std::copy_n(offers.lines[side].begin(), kSide, &next.cells[first.y * kSide]);
    next.seeds[first.y] |= gains;
  } else {
    float* column = &next.cells[layout_.IndexOf(first)];
    HWY_UNROLL(32) for (int y = 0; y < kSide; ++y) {
      column[y * kSide] = offers.lines[side][layout_.slot[y]];
    }
    const uint32_t bit = kLineBits[first.x];
    for (int y = 0; y < kSide; ++y) next.seeds[y] |= bit & MaskIf((gains & kLineBits[y]) != 0);
  }
  const float least = offers.least[side];
  const float greatest = offers.greatest[side];
  next.seed_rows |= side < kLeft ? uint32_t{1} << first.y : gains;
  next.ceiling = std::max(next.ceiling, greatest);
  // A wave that meets a side squarely reaches all of it at about the same distance.
  const auto count = static_cast<float>(std::popcount(gains));
  next.pressure[side / 2] += std::max(count, count * tile.terrain->least - (greatest - least));
  queue_.Offer(next, side ^ 1, least);
}

}  // namespace flownav::internal
