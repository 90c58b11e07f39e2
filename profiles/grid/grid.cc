#include "profiles/grid/grid.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"

namespace flownav::internal {

Grid Grid::Fork() const {
  Grid fork(geometry_);
  fork.state_ = state_;
  fork.least_costs_ = least_costs_;
  fork.costed_chunks_ = costed_chunks_;
  return fork;
}

void Grid::EditManual(CellRect cells, absl::FunctionRef<void(ChunkDraft&)> edit) {
  const uint64_t revision = revision_ + 1;
  ForEachCell(ChunksOf(cells), [&](Cell chunk) {
    ChunkDraft draft(SlotAt(chunk).manual, CellsOn(chunk));
    edit(draft);
    SetManual(chunk, Share(std::move(draft).Finish()), revision);
  });
}

void Grid::ResetManual() {
  const uint64_t revision = revision_ + 1;
  state_.slots.ForEachWritten(
      [&](uint32_t index) { SetManual(FromMortonIndex(index), nullptr, revision); });
}

void Grid::SetManual(Cell chunk, ChunkPtr manual, uint64_t revision) {
  if (SlotAt(chunk).manual == manual) return;
  Slot& slot = state_.slots.Edit(MortonIndex(chunk));
  slot.manual = std::move(manual);
  const ChunkPtr before =
      std::exchange(slot.combined, Combine(chunk, slot.manual, slot.footprints));
  Record(chunk, before, slot.combined, revision);
}

void Grid::ReplaceFootprints(absl::Span<const FootprintPtr> removed,
                             absl::Span<const FootprintPtr> added) {
  const uint64_t revision = revision_ + 1;
  std::vector<uint32_t> reached;
  absl::flat_hash_set<const Footprint*> gone;
  for (const FootprintPtr& footprint : removed) {
    gone.insert(footprint.get());
    ForEachCell(ChunksOf(footprint->cells.bounds()),
                [&](Cell chunk) { reached.push_back(KeyOf(chunk)); });
  }
  for (const FootprintPtr& footprint : added) {
    ForEachCell(ChunksOf(footprint->cells.bounds()), [&](Cell chunk) {
      state_.slots.Edit(MortonIndex(chunk)).footprints.push_back(footprint);
      reached.push_back(KeyOf(chunk));
    });
  }
  std::sort(reached.begin(), reached.end());
  reached.erase(std::unique(reached.begin(), reached.end()), reached.end());

  for (const uint32_t key : reached) {
    const Cell chunk = CellOf(key);
    Slot& slot = state_.slots.Edit(MortonIndex(chunk));
    const ChunkPtr before = slot.combined;
    if (removed.empty() && added.size() == 1) {
      // One more footprint only adds to what is there, however crowded the chunk is.
      slot.combined = Combine(chunk, before, added);
    } else {
      auto& list = slot.footprints;
      list.erase(std::remove_if(list.begin(), list.end(),
                                [&](const FootprintPtr& f) { return gone.contains(f.get()); }),
                 list.end());
      slot.combined = Combine(chunk, slot.manual, list);
    }
    Record(chunk, before, slot.combined, revision);
  }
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

ChunkPtr Grid::Combine(Cell chunk, const ChunkPtr& base,
                       absl::Span<const FootprintPtr> footprints) {
  if (footprints.empty()) return base;
  ChunkDraft draft(base, CellsOn(chunk));
  for (const FootprintPtr& footprint : footprints) {
    footprint->cells.ForEachSpan(draft.cells(), [&](RowSpan span) {
      if (footprint->solid()) {
        draft.SetBlocked(span.y, span.begin, span.end, true);
      } else {
        draft.RaiseCost(span.y, span.begin, span.end, footprint->cost);
      }
    });
  }
  return Share(std::move(draft).Finish());
}

ChunkPtr Grid::Share(ChunkPtr chunk) {
  if (!chunk || chunk->varies) return chunk;
  const uint32_t first = chunk->blocked[0];
  const bool alike = std::all_of(chunk->blocked.begin(), chunk->blocked.end(),
                                 [&](uint32_t row) { return row == first; });
  if (!alike || (first != 0 && ~first != 0)) return chunk;
  ChunkPtr& shared = shared_[first & 1];
  if (!shared || shared->uniform != chunk->uniform) shared = std::move(chunk);
  return shared;
}

void Grid::Record(Cell chunk, const ChunkPtr& before, const ChunkPtr& after, uint64_t revision) {
  const CellRect changed = Difference(OrBlank(before), OrBlank(after), CellsOn(chunk));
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
                 chunk_revisions_.capacity() * (sizeof(*chunk_revisions_.begin()) + 1);
  absl::flat_hash_set<const void*> counted = {nullptr};
  state_.slots.ForEachWritten([&](uint32_t index) {
    const Slot& slot = state_.slots[index];
    for (const Chunk* chunk : {slot.manual.get(), slot.combined.get()}) {
      if (!counted.insert(chunk).second) continue;
      bytes += sizeof(Chunk);
      if (counted.insert(chunk->costs.get()).second) bytes += sizeof(Chunk::Costs);
    }
    if (slot.footprints.capacity() > 1) bytes += slot.footprints.capacity() * sizeof(FootprintPtr);
  });
  return bytes;
}

}  // namespace flownav::internal
