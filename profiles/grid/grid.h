// The cells of one profile: manual edits and footprints by chunk, their combination, and the
// revisions that tell dependants what changed.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "profiles/grid/cell_set.h"
#include "profiles/grid/chunk.h"
#include "profiles/grid/cow_table.h"
#include "profiles/grid/edit_journal.h"

namespace flownav::internal {

struct Footprint {
  CellSet cells;
  float cost = kNoCost;  // kNoCost for a solid one.

  bool solid() const { return cost == kNoCost; }
  friend bool operator==(const Footprint&, const Footprint&) = default;
};
using FootprintPtr = std::shared_ptr<const Footprint>;

class Grid {
 public:
  struct Slot {
    ChunkPtr manual;
    ChunkPtr combined;
    absl::InlinedVector<FootprintPtr, 1> footprints;  // Those whose bounds reach the chunk.
  };
  // Everything that a snapshot keeps. Revisions are not part of it.
  struct State {
    CowTable<Slot> slots;  // By MortonIndex.
  };

  explicit Grid(const GridGeometry& geometry) : geometry_(geometry), journal_(geometry.bounds()) {}

  // A grid with the same cells and no past.
  Grid Fork() const;

  // Each of these is at most one revision.
  // Calls `edit` on the manual layer of each chunk that `cells`, which is on the grid, reaches.
  void EditManual(CellRect cells, absl::FunctionRef<void(ChunkDraft&)> edit);
  void ResetManual();
  void ReplaceFootprints(absl::Span<const FootprintPtr> removed,
                         absl::Span<const FootprintPtr> added);
  void Restore(const State& state);

  const GridGeometry& geometry() const { return geometry_; }
  const State& state() const { return state_; }
  State& state() { return state_; }

  // These take a chunk or a cell that is on the grid.
  const Slot& SlotAt(Cell chunk) const { return state_.slots[MortonIndex(chunk)]; }
  const Chunk& ChunkAt(Cell chunk) const { return OrBlank(SlotAt(chunk).combined); }
  CellRect CellsOn(Cell chunk) const { return Intersection(CellsOf(chunk), geometry_.bounds()); }
  uint64_t ChunkRevision(Cell chunk) const;

  bool IsBlocked(Cell cell) const {
    return !geometry_.Contains(cell) || ChunkAt(ChunkOf(cell)).IsBlocked(WithinChunk(cell));
  }
  float Cost(Cell cell) const {
    return geometry_.Contains(cell) ? ChunkAt(ChunkOf(cell)).Cost(WithinChunk(cell)) : 1;
  }

  // True only if nothing on the grid within `cells` is blocked or has a cost. It is quick for any
  // size, and may be false for ground that merely lies near an edit.
  bool IsUntouched(CellRect cells) const;
  float LeastCost() const;

  uint64_t revision() const { return revision_; }
  const EditJournal& journal() const { return journal_; }
  size_t CountBytes() const;

 private:
  ChunkPtr Combine(Cell chunk, const ChunkPtr& base, absl::Span<const FootprintPtr> footprints);
  ChunkPtr Share(ChunkPtr chunk);
  void SetManual(Cell chunk, ChunkPtr manual, uint64_t revision);
  // Accounts for the combined layer of `chunk` going from `before` to `after`.
  void Record(Cell chunk, const ChunkPtr& before, const ChunkPtr& after, uint64_t revision);

  GridGeometry geometry_;
  State state_;

  uint64_t revision_ = 0;
  absl::flat_hash_map<uint32_t, uint64_t> chunk_revisions_;
  EditJournal journal_;
  std::map<float, int> least_costs_;  // How many chunks have each least cost, other than 1.
  int costed_chunks_ = 0;             // The sum of those.
  std::array<ChunkPtr, 2> shared_;    // The latest all-open and all-blocked chunks of one cost.
};

}  // namespace flownav::internal
