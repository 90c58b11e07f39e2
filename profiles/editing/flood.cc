// A flood spreads a whole row of a chunk at a time, as bits.
#include "profiles/editing/flood.h"

#include <vector>

#include "profiles/hash_tables.h"

namespace flownav::internal {
namespace {

class Flooder {
 public:
  Flooder(const Grid& grid, Cell start) : grid_(grid) {
    const ChunkPtr first = grid.Combine(ChunkOf(start));
    blocked_ = OrBlank(first).IsBlocked(WithinChunk(start));
    cost_ = OrBlank(first).Cost(WithinChunk(start));
    Offer(ChunkOf(start), WithinChunk(start).y, uint32_t{1} << WithinChunk(start).x);
    while (!pending_.empty()) {
      const Wave wave = pending_.back();
      pending_.pop_back();
      Spread(wave);
    }
  }

  void ForEachChunk(absl::FunctionRef<void(Cell, const Chunk::Bits&)> visit) const {
    for (const auto& [key, basin] : basins_) {
      if (basin.filled != Chunk::Bits{}) visit(CellOf(key), basin.filled);
    }
  }

 private:
  struct Basin {
    Chunk::Bits alike{};  // The cells that read as the start does.
    Chunk::Bits filled{};
  };
  // Cells of one row that have just been filled.
  struct Wave {
    Cell chunk;
    int y;
    uint32_t bits;
  };

  Basin& BasinAt(Cell chunk) {
    const auto [entry, is_new] = basins_.try_emplace(KeyOf(chunk));
    if (!is_new) return entry->second;
    const ChunkPtr combined = grid_.Combine(chunk);
    const Chunk& cells = OrBlank(combined);
    const CellRect on_grid = grid_.CellsOn(chunk);
    for (int y = 0; y < on_grid.rows; ++y) {
      uint32_t& alike = entry->second.alike[y];
      alike = (blocked_ ? cells.blocked[y] : ~cells.blocked[y]) & BitRange(0, on_grid.columns);
      if (blocked_ || (!cells.varies && cells.Cost({}) == cost_)) continue;
      ForEachBit(alike, [&](int x) {
        alike ^= static_cast<uint32_t>(cells.Cost({x, y}) != cost_) << x;
      });
    }
    return entry->second;
  }

  // Fills the runs of a row that `bits` fall in.
  void Offer(Cell chunk, int y, uint32_t bits) {
    if (!Contains(ChunksOf(grid_.geometry().bounds()), chunk)) return;
    Basin& basin = BasinAt(chunk);
    uint32_t gained = 0;
    ForEachRun(basin.alike[y] & ~basin.filled[y], [&](int begin, int end) {
      if ((BitRange(begin, end) & bits) != 0) gained |= BitRange(begin, end);
    });
    basin.filled[y] |= gained;
    if (gained != 0) pending_.push_back({chunk, y, gained});
  }

  void Spread(Wave wave) {
    constexpr uint32_t kLastColumn = uint32_t{1} << (kSide - 1);
    if ((wave.bits & 1) != 0) Offer(wave.chunk + Cell{-1, 0}, wave.y, kLastColumn);
    if ((wave.bits & kLastColumn) != 0) Offer(wave.chunk + Cell{1, 0}, wave.y, 1);
    for (const Cell next : {Cell{0, wave.y - 1}, Cell{0, wave.y + 1}}) {
      Offer(wave.chunk + ChunkOf(next), WithinChunk(next).y, wave.bits);
    }
  }

  const Grid& grid_;
  bool blocked_;
  float cost_;
  HashMap<uint32_t, Basin> basins_;
  std::vector<Wave> pending_;
};

}  // namespace

void Flood(const Grid& grid, Cell start, absl::FunctionRef<void(Cell, const Chunk::Bits&)> visit) {
  Flooder(grid, start).ForEachChunk(visit);
}

}  // namespace flownav::internal
