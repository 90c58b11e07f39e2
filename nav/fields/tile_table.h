// A sparse table with a value for each tile of a grid. Tiles that lie together are stored together,
// so a look at a tile's neighbours is in the cache already, as it would not be in a hash table.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "flownav/limits.h"
#include "profiles/grid/cells.h"

namespace flownav::internal {

// `Value` is a kind of pointer, and null where nothing was stored. An empty table takes no memory.
template <class Value>
class TileTable {
 public:
  explicit TileTable(CellRect cells)
      : columns_((cells.columns + kBlockCells - 1) / kBlockCells),
        rows_((cells.rows + kBlockCells - 1) / kBlockCells) {}

  // `tile` may be off the grid.
  const Value& Find(Cell tile) const {
    static constinit const Value kNull{};
    const size_t place = PlaceOf(tile);
    if (place >= numbers_.size() || numbers_[place] == 0) return kNull;
    return blocks_[numbers_[place] - 1][SlotOf(tile)];
  }

  // `tile` is on the grid. The reference lasts until the next call.
  Value& operator[](Cell tile) {
    if (numbers_.empty()) numbers_.resize(size_t{columns_} * rows_);
    uint16_t& number = numbers_[PlaceOf(tile)];
    if (number == 0) {
      blocks_.emplace_back();
      number = static_cast<uint16_t>(blocks_.size());
    }
    return blocks_[number - 1][SlotOf(tile)];
  }

  void Erase(Cell tile) {
    if (Find(tile)) (*this)[tile] = {};
  }
  // Takes the memory for so many blocks of 8x8 tiles now.
  void Reserve(size_t blocks) {
    numbers_.resize(size_t{columns_} * rows_);
    blocks_.reserve(blocks);
  }

  void Clear() {
    decltype(numbers_)().swap(numbers_);
    decltype(blocks_)().swap(blocks_);
  }

  size_t bytes() const {
    return numbers_.capacity() * sizeof(uint16_t) + blocks_.capacity() * sizeof(Block);
  }

 private:
  static constexpr unsigned kBlockSide = 8;  // In tiles.
  static constexpr unsigned kBlockCells = kBlockSide * kSide;
  static_assert(kMaxGridSide / kBlockCells <= std::numeric_limits<uint8_t>::max(),
                "the number of a block has 16 bits");
  using Block = std::array<Value, size_t{kBlockSide} * kBlockSide>;

  // Past the end for a tile that is in no block.
  size_t PlaceOf(Cell tile) const {
    const unsigned x = static_cast<unsigned>(tile.x) / kBlockSide;
    const unsigned y = static_cast<unsigned>(tile.y) / kBlockSide;
    return x < columns_ && y < rows_ ? y * columns_ + x : std::numeric_limits<size_t>::max();
  }
  static unsigned SlotOf(Cell tile) {
    return tile.y % kBlockSide * kBlockSide + tile.x % kBlockSide;
  }

  unsigned columns_;  // In blocks.
  unsigned rows_;
  std::vector<uint16_t> numbers_;  // For each place, one past its block's index, or 0.
  std::vector<Block> blocks_;
};

}  // namespace flownav::internal
