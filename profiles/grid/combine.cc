// How the cells of a grid follow from its layers, its footprints and the grid that it shows.
#include <algorithm>
#include <optional>
#include <utility>

#include "profiles/grid/grid.h"

namespace flownav::internal {
namespace {

void Stamp(const Footprint& footprint, ChunkDraft& draft) {
  footprint.cells.ForEachSpan(draft.cells(), [&](RowSpan span) {
    if (footprint.solid()) {
      draft.BlockForMovement(span.y, span.begin, span.end);
    } else if (footprint.cost != kNoCost) {
      draft.RaiseCost(span.y, span.begin, span.end, footprint.cost);
    }
  });
}

void ClearUnder(const Footprint& deck, ChunkDraft& draft) {
  deck.cells.ForEachSpan(draft.cells(), [&](RowSpan span) {
    draft.SetBlocked(span.y, span.begin, span.end, false);
    draft.SetCost(span.y, span.begin, span.end, kNoCost);
  });
}

}  // namespace

void Grid::ForEachFootprint(Cell chunk, absl::FunctionRef<void(const Footprint&)> visit) const {
  uint32_t hidden = 0;
  for (const Grid* grid = this; grid != nullptr; hidden |= grid->without_, grid = grid->base_) {
    for (const FootprintPtr& footprint : grid->SlotAt(chunk).footprints) {
      if ((footprint->groups & hidden) == 0) visit(*footprint);
    }
  }
}

ChunkPtr Grid::CombineLayers(Cell chunk) const {
  ChunkPtr first;
  std::optional<ChunkDraft> draft;
  // A manual mark speaks for all the layers after it. A streamer's is only for its own tiles.
  Chunk::Bits see_through{};
  for (const Grid* grid = this; grid != nullptr; grid = grid->base_) {
    for (const auto& [index, layer] : grid->state_.layers) {
      const ChunkPtr& cells = layer[MortonIndex(chunk)];
      if (!cells) continue;
      for (int y = 0; y < kSide && index == kManualLayer; ++y) {
        see_through[y] |= cells->see_through[y];
      }
      if (!first) first = cells;
      if (cells == first) continue;
      if (!draft) draft.emplace(first, CellsOn(chunk));
      draft->Overlay(*cells, see_through);
    }
  }
  return draft ? std::move(*draft).Finish() : first;
}

ChunkPtr Grid::Combine(Cell chunk, absl::FunctionRef<bool(const Footprint&)> keeps) const {
  ChunkPtr ground = CombineLayers(chunk);
  std::optional<ChunkDraft> draft;
  ForEachFootprint(chunk, [&](const Footprint& footprint) {
    if (!draft) draft.emplace(ground, CellsOn(chunk));
    footprint.cells.Prefetch();
    if (footprint.deck) ClearUnder(footprint, *draft);
  });
  if (!draft) return ground;
  ForEachFootprint(chunk, [&](const Footprint& footprint) {
    if (keeps(footprint)) Stamp(footprint, *draft);
  });
  return std::move(*draft).Finish();
}

void Grid::Commit() {
  if (base_ != nullptr) base_->Commit();
  CommitWithViews();
}

void Grid::CommitWithViews() {
  std::sort(stale_.begin(), stale_.end(), [](Stale a, Stale b) { return a.key < b.key; });
  const uint64_t revision = revision_ + 1;
  for (size_t i = 0; i < stale_.size(); ++i) {
    Stale stale = stale_[i];
    for (; i + 1 < stale_.size() && stale_[i + 1].key == stale.key; ++i) stale.added = nullptr;
    Recombine(stale, revision);
    for (Grid* view : views_) {
      const bool hidden = stale.added != nullptr && (stale.added->groups & view->without_) != 0;
      if (!hidden) view->stale_.push_back(stale);
    }
  }
  if (watcher_ != nullptr && revision_ == revision) watcher_->OnEdit(*this, overwritten_);
  stale_.clear();
  overwritten_.clear();
  if (stale_.capacity() > 64) {
    stale_.shrink_to_fit();
    overwritten_.shrink_to_fit();
  }
  for (Grid* view : views_) view->CommitWithViews();
}

void Grid::Recombine(Stale stale, uint64_t revision) {
  const Cell chunk = CellOf(stale.key);
  ChunkPtr before = SlotAt(chunk).combined;
  ChunkPtr after;
  if (stale.added != nullptr && !stale.added->deck) {
    // One more footprint only adds to what is there, however crowded the chunk is.
    ChunkDraft draft(before, CellsOn(chunk));
    Stamp(*stale.added, draft);
    after = std::move(draft).Finish();
  } else {
    after = Combine(chunk);
  }
  // One that others hold is a layer's own, and is as shared as it can be.
  if (after.use_count() == 1) after = Share(std::move(after));
  if (after == before) return;
  Record(chunk, before, after, revision);
  state_.slots.Edit(MortonIndex(chunk)).combined = std::move(after);
  overwritten_.emplace_back(stale.key, std::move(before));
}

}  // namespace flownav::internal
