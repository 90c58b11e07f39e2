#include "profiles/grid/grid.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "profiles/hash_tables.h"

namespace flownav::internal {

Grid Grid::Fork() const {
  Grid fork(geometry_);
  fork.state_ = state_;
  fork.base_ = base_;
  fork.without_ = without_;
  fork.least_costs_ = least_costs_;
  fork.costed_chunks_ = costed_chunks_;
  return fork;
}

const Grid::Layer& Grid::layer(uint8_t index) const {
  static const Layer kBlank;
  const auto found = state_.layers.find(index);
  return found == state_.layers.end() ? kBlank : found->second;
}

void Grid::EditLayer(uint8_t layer, CellRect cells, absl::FunctionRef<void(ChunkDraft&)> edit) {
  ForEachCell(ChunksOf(cells), [&](Cell chunk) {
    ChunkDraft draft(this->layer(layer)[MortonIndex(chunk)], CellsOn(chunk));
    edit(draft);
    SetLayerAt(layer, chunk, std::move(draft).Finish());
  });
}

void Grid::SetLayerAt(uint8_t layer, Cell chunk, ChunkPtr cells) {
  cells = Share(std::move(cells));
  if (this->layer(layer)[MortonIndex(chunk)] == cells) return;
  state_.layers[layer].Edit(MortonIndex(chunk)) = std::move(cells);
  stale_.push_back({KeyOf(chunk)});
}

void Grid::ReplaceLayer(uint8_t layer, Layer cells) {
  Layer& present = state_.layers[layer];
  present.ForEachUnshared(cells, [&](uint32_t index) {
    if (present[index] != cells[index]) stale_.push_back({KeyOf(FromMortonIndex(index))});
  });
  present = std::move(cells);
}

void Grid::ReplaceFootprints(absl::Span<const FootprintPtr> removed,
                             absl::Span<const FootprintPtr> added) {
  std::vector<uint32_t> reached;
  std::vector<const Footprint*> gone;
  for (const FootprintPtr& footprint : removed) {
    gone.push_back(footprint.get());
    ForEachCell(ChunksOf(footprint->cells.bounds()),
                [&](Cell chunk) { reached.push_back(KeyOf(chunk)); });
  }
  SortUnique(gone);
  SortUnique(reached);
  const auto is_gone = [&](const FootprintPtr& footprint) {
    return std::binary_search(gone.begin(), gone.end(), footprint.get(), std::less<>());
  };
  for (const uint32_t key : reached) Prefetch(CellOf(key));
  for (const uint32_t key : reached) {
    auto& list = state_.slots.Edit(MortonIndex(CellOf(key))).footprints;
    list.erase(std::remove_if(list.begin(), list.end(), is_gone), list.end());
    for (const FootprintPtr& footprint : list) PrefetchMemory(*footprint);
    stale_.push_back({key});
  }
  for (const FootprintPtr& footprint : added) {
    ForEachCell(ChunksOf(footprint->cells.bounds()), [&](Cell chunk) {
      state_.slots.Edit(MortonIndex(chunk)).footprints.push_back(footprint);
      stale_.push_back({KeyOf(chunk), footprint.get()});
    });
  }
}

void Grid::MarkStale(absl::Span<const uint32_t> chunks) {
  for (const uint32_t key : chunks) stale_.push_back({key});
}

void Grid::ListUsedChunks(std::vector<uint32_t>& chunks) const {
  std::vector<bool> listed;  // By MortonIndex.
  for (const Grid* grid = this; grid != nullptr; grid = grid->base_) {
    grid->state_.slots.ForEachWritten([&](uint32_t index) {
      const Slot& slot = grid->state_.slots[index];
      if (index >= listed.size()) listed.resize(size_t{2} * index + 1);
      if (listed[index] || (!slot.combined && slot.footprints.empty())) return;
      listed[index] = true;
      chunks.push_back(KeyOf(FromMortonIndex(index)));
    });
  }
}

void Grid::Follow(Grid* base, uint32_t without) {
  if (base_ != nullptr) std::erase(base_->views_, this);
  base_ = base;
  without_ = without;
  if (base_ != nullptr) base_->views_.push_back(this);
}

void Grid::Restore(const State& state) {
  const uint64_t revision = revision_ + 1;
  state_.slots.ForEachUnshared(state.slots, [&](uint32_t index) {
    const ChunkPtr& before = state_.slots[index].combined;
    const ChunkPtr& after = state.slots[index].combined;
    if (before != after) Record(FromMortonIndex(index), before, after, revision);
  });
  state_ = state;
}

ChunkPtr Grid::Share(ChunkPtr chunk) {
  if (!chunk || chunk->varies) return chunk;
  const auto all_alike = [](const Chunk::Bits& bits) {
    const uint32_t like_first = (bits[0] & 1) != 0 ? ~uint32_t{0} : 0;
    return std::all_of(bits.begin(), bits.end(), [&](uint32_t row) { return row == like_first; });
  };
  if (!all_alike(chunk->blocked) || !all_alike(chunk->see_through)) return chunk;
  ChunkPtr& shared = shared_[(chunk->blocked[0] & 1) | (chunk->see_through[0] & 2)];
  if (!shared || shared->uniform != chunk->uniform) shared = std::move(chunk);
  return shared;
}

void Grid::Record(Cell chunk, const ChunkPtr& before, const ChunkPtr& after, uint64_t revision) {
  const CellRect changed = Hull(Difference(OrBlank(before), OrBlank(after), CellsOn(chunk)),
                                RecordSight(chunk, OrBlank(before), OrBlank(after)));
  if (IsEmpty(changed)) return;
  revision_ = revision;
  chunk_revisions_[KeyOf(chunk)] = revision;
  journal_.Add(revision, changed);

  const float was = OrBlank(before).least;
  const float now = OrBlank(after).least;
  costed_chunks_ += static_cast<int>(now != 1) - static_cast<int>(was != 1);
  if (now != 1) ++least_costs_[now];
  if (was != 1 && --least_costs_[was] == 0) least_costs_.erase(was);
}

// A wall that comes or goes beneath a building is no revision, as the cell stays blocked.
CellRect Grid::RecordSight(Cell chunk, const Chunk& before, const Chunk& after) {
  Chunk::Bits changed{};
  for (int y = 0; y < kSide; ++y) changed[y] = before.Opaque(y) ^ after.Opaque(y);
  if (changed == Chunk::Bits{}) return {};
  const CellRect cells = CellsOn(chunk);
  sight_journal_.Add(++sight_revision_, HullOfBits(changed, cells));
  // Difference has the rest.
  for (int y = 0; y < kSide; ++y) changed[y] &= before.blocked[y] & after.blocked[y];
  if (changed == Chunk::Bits{}) return {};
  ForEachFootprint(chunk, [&](const Footprint& footprint) {
    if (!footprint.solid()) return;
    footprint.cells.ForEachSpan(cells, [&](RowSpan span) {
      changed[span.y - cells.y] &= ~BitRange(span.begin - cells.x, span.end - cells.x);
    });
  });
  return HullOfBits(changed, cells);
}

uint64_t Grid::ChunkRevision(Cell chunk) const {
  const auto found = chunk_revisions_.find(KeyOf(chunk));
  return found == chunk_revisions_.end() ? 0 : found->second;
}

bool Grid::IsUntouched(CellRect cells) const {
  constexpr int kPageSide = 8;
  static_assert(kPageSide * kPageSide == CowTable<Slot>::kPageSize);
  const CellRect chunks = ChunksOf(Intersection(cells, geometry_.bounds()));
  if (IsEmpty(chunks)) return true;
  return !state_.slots.AnyPage(MortonIndex({chunks.x, chunks.y}),
                               MortonIndex({EndX(chunks) - 1, EndY(chunks) - 1}),
                               [&](uint32_t first) {
                                 const Cell corner = FromMortonIndex(first);
                                 return Overlap(chunks, {corner.x, corner.y, kPageSide, kPageSide});
                               });
}

float Grid::LeastCost() const {
  if (least_costs_.empty()) return 1;
  const float least = least_costs_.begin()->first;
  if (least < 1) return least;
  const CellRect chunks = ChunksOf(geometry_.bounds());
  return costed_chunks_ == chunks.columns * chunks.rows ? least : 1;
}

size_t Grid::CountBytes() const {
  size_t bytes = sizeof(*this) + state_.slots.CountBytes() + journal_.CountBytes() +
                 sight_journal_.CountBytes() +
                 chunk_revisions_.capacity() * (sizeof(*chunk_revisions_.begin()) + 1);
  HashSet<const void*> counted = {nullptr};
  const auto count = [&](const ChunkPtr& chunk) {
    if (!counted.insert(chunk.get()).second) return;
    bytes += sizeof(Chunk);
    if (counted.insert(chunk->costs.get()).second) bytes += sizeof(Chunk::Costs);
  };
  state_.slots.ForEachWritten([&](uint32_t index) {
    const Slot& slot = state_.slots[index];
    count(slot.combined);
    if (slot.footprints.capacity() > 1) bytes += slot.footprints.capacity() * sizeof(FootprintPtr);
  });
  for (const auto& numbered : state_.layers) {
    bytes += numbered.second.CountBytes();
    numbered.second.ForEachWritten([&](uint32_t index) { count(numbered.second[index]); });
  }
  return bytes;
}

}  // namespace flownav::internal
