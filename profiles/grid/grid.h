// The cells of one profile: its layers of ground and its footprints by chunk, their combination,
// and the revisions that tell dependants what changed.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "profiles/grid/cell_set.h"
#include "profiles/grid/chunk.h"
#include "profiles/grid/cow_table.h"
#include "profiles/grid/edit_journal.h"
#include "profiles/grid/layers.h"
#include "profiles/hash_tables.h"
#include "profiles/prefetch.h"

namespace flownav::internal {

struct Footprint {
  CellSet cells;
  float cost = kNoCost;
  bool deck = false;
  uint32_t groups = 0;  // Those that its obstacle is in.
  std::optional<float> breach_cost = {};

  bool solid() const { return cost == kNoCost && !deck; }
};
using FootprintPtr = std::shared_ptr<const Footprint>;

class Grid;

// Hears of each edit of a grid's cells as it is made. A Restore is no edit.
class GridWatcher {
 public:
  // A chunk's key, and its combined cells as they were.
  using Overwritten = std::pair<uint32_t, ChunkPtr>;
  // `chunks` are in the order of their keys.
  virtual void OnEdit(const Grid& grid, absl::Span<const Overwritten> chunks) = 0;

 protected:
  ~GridWatcher() = default;
};

class Grid {
 public:
  using Layer = CowTable<ChunkPtr>;  // By MortonIndex.
  struct Slot {
    ChunkPtr combined;
    absl::InlinedVector<FootprintPtr, 1> footprints;  // Those whose bounds reach the chunk.
  };
  // Everything that a snapshot keeps. Revisions are not part of it.
  struct State {
    CowTable<Slot> slots;  // By MortonIndex.
    std::map<uint8_t, Layer> layers;
  };

  explicit Grid(const GridGeometry& geometry, GridWatcher* watcher = nullptr)
      : geometry_(geometry), watcher_(watcher), journal_(geometry.bounds()) {}

  // A grid with the same cells and no past. No view follows it.
  Grid Fork() const;

  // These change what the cells are made of. Nothing reads differently until Commit.
  // Calls `edit` on a layer of each chunk that `cells`, which is on the grid, reaches.
  void EditLayer(uint8_t layer, CellRect cells, absl::FunctionRef<void(ChunkDraft&)> edit);
  void SetLayerAt(uint8_t layer, Cell chunk, ChunkPtr cells);
  void ReplaceLayer(uint8_t layer, Layer cells);
  void ReplaceFootprints(absl::Span<const FootprintPtr> removed,
                         absl::Span<const FootprintPtr> added);
  // For after a Follow. It takes the keys of chunks.
  void MarkStale(absl::Span<const uint32_t> chunks);
  // At most one revision of this grid, and of each that shows it or that it shows.
  void Commit();

  // Makes this a view of `base`, or of nothing. The cells stay as they are.
  void Follow(Grid* base, uint32_t without);
  // At most one revision. Its base and its views must be restored from the same moment.
  void Restore(const State& state);

  bool has_views() const { return !views_.empty(); }
  const GridGeometry& geometry() const { return geometry_; }
  const State& state() const { return state_; }
  State& state() { return state_; }
  const Layer& layer(uint8_t index) const;
  std::bitset<256>& claimed_layers() { return claimed_layers_; }

  // These take a chunk or a cell that is on the grid.
  const Slot& SlotAt(Cell chunk) const { return state_.slots[MortonIndex(chunk)]; }
  const Chunk& ChunkAt(Cell chunk) const { return OrBlank(SlotAt(chunk).combined); }
  CellRect CellsOn(Cell chunk) const { return Intersection(CellsOf(chunk), geometry_.bounds()); }
  uint64_t ChunkRevision(Cell chunk) const;
  // Asks for the memory that a change to its footprints will read.
  HWY_INLINE void Prefetch(Cell chunk) const {
    const Slot& slot = SlotAt(chunk);
    PrefetchBytes(slot.footprints.data(),
                  std::min<size_t>(slot.footprints.size(), 16) * sizeof(FootprintPtr));
    PrefetchMemory(OrBlank(slot.combined));
    chunk_revisions_.prefetch(KeyOf(chunk));
  }
  // These three also see what is not yet committed, and what a view shows.
  ChunkPtr CombineLayers(Cell chunk) const;
  ChunkPtr Combine(Cell chunk) const {
    return Combine(chunk, [](const Footprint&) { return true; });
  }
  void ForEachFootprint(Cell chunk, absl::FunctionRef<void(const Footprint&)> visit) const;
  // The cells as they would be with its decks, and only the other footprints that it `keeps`.
  ChunkPtr Combine(Cell chunk, absl::FunctionRef<bool(const Footprint&)> keeps) const;

  bool IsBlocked(Cell cell) const {
    return !geometry_.Contains(cell) || ChunkAt(ChunkOf(cell)).IsBlocked(WithinChunk(cell));
  }
  float Cost(Cell cell) const {
    return geometry_.Contains(cell) ? ChunkAt(ChunkOf(cell)).Cost(WithinChunk(cell)) : 1;
  }

  // True only if nothing on the grid within `cells` is blocked or has a cost. It is quick for any
  // size, and may be false for ground that merely lies near an edit.
  bool IsUntouched(CellRect cells) const;
  // Appends the keys of the chunks with any cells or footprints, here or on a grid that it shows.
  void ListUsedChunks(std::vector<uint32_t>& chunks) const;
  float LeastCost() const;

  uint64_t revision() const { return revision_; }
  const EditJournal& journal() const { return journal_; }
  // The same two for which cells are opaque.
  uint64_t sight_revision() const { return sight_revision_; }
  const EditJournal& sight_journal() const { return sight_journal_; }
  size_t CountBytes() const;

 private:
  // A chunk whose combined cells may be out of date.
  struct Stale {
    uint32_t key;
    const Footprint* added = nullptr;  // If set, this one's coming is the cause.
  };

  void CommitWithViews();
  void Recombine(Stale stale, uint64_t revision);
  ChunkPtr Share(ChunkPtr chunk);
  // Accounts for the combined layer of `chunk` going from `before` to `after`.
  void Record(Cell chunk, const ChunkPtr& before, const ChunkPtr& after, uint64_t revision);
  // Its part for opacity. Returns the hull of the changes that no solid footprint covers.
  CellRect RecordSight(Cell chunk, const Chunk& before, const Chunk& after);

  GridGeometry geometry_;
  GridWatcher* watcher_;
  State state_;
  Grid* base_ = nullptr;
  uint32_t without_ = 0;
  std::vector<Grid*> views_;
  std::bitset<256> claimed_layers_;
  std::vector<Stale> stale_;
  std::vector<GridWatcher::Overwritten> overwritten_;  // During a commit.

  uint64_t revision_ = 0;
  HashMap<uint32_t, uint64_t> chunk_revisions_;
  EditJournal journal_;
  uint64_t sight_revision_ = 0;
  EditJournal sight_journal_{geometry_.bounds(), 512};  // Short, since every tick reads it.
  std::map<float, int> least_costs_;  // How many chunks have each least cost, other than 1.
  int costed_chunks_ = 0;             // The sum of those.
  std::array<ChunkPtr, 4> shared_;    // The latest chunk of each kind whose cells are all alike.
};

}  // namespace flownav::internal
