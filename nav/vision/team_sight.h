// The union of one team's views. A chunk is put together again only when a view on it has changed,
// and only when somebody asks.
#pragma once

#include <cstdint>
#include <vector>

#include "nav/vision/view.h"
#include "profiles/grid/chunk.h"
#include "profiles/grid/cow_table.h"

namespace flownav::internal {

// Whether the bits of a cell's chunk have that cell.
inline bool HasBit(const Chunk::Bits& bits, Cell cell) {
  const Cell local = WithinChunk(cell);
  return (bits[local.y] >> local.x & 1) != 0;
}

class TeamSight {
 public:
  // These two need it to be whole, and take a place on the grid.
  const Chunk::Bits& BitsOf(Cell chunk) const { return patches_[MortonIndex(chunk)].visible; }
  bool Sees(Cell cell) const { return HasBit(BitsOf(ChunkOf(cell)), cell); }

  // Empties the chunks under a view that has come, gone or changed.
  void Spoil(CellRect cells) {
    ForEachCell(ChunksOf(cells), [&](Cell chunk) {
      const uint32_t index = MortonIndex(chunk);
      if (patches_[index].dirty) return;
      patches_.Edit(index) = {.visible = {}, .dirty = true};
      dirty_.push_back(index);
    });
  }

  // To make it whole, add each of the team's views, and then finish.
  bool whole() const { return dirty_.empty(); }
  void Add(const View& view) {
    view.ForEachChunk([&](Cell chunk, int first, absl::Span<const uint32_t> words) {
      const uint32_t index = MortonIndex(chunk);
      if (patches_[index].dirty) Include(words, &patches_.Edit(index).visible[first]);
    });
  }
  void Finish() {
    for (const uint32_t index : dirty_) patches_.Edit(index).dirty = false;
    dirty_.clear();
  }

 private:
  struct Patch {
    Chunk::Bits visible;
    bool dirty;
  };

  CowTable<Patch> patches_;  // By MortonIndex.
  std::vector<uint32_t> dirty_;
};

}  // namespace flownav::internal
