// Memory for tiles. A fresh page from the system costs a good part of what solving its tile does,
// so tiles are carved from large slabs and used again.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <vector>

#include "nav/fields/tile.h"

namespace flownav::internal {

// Any thread may take and return tiles.
class TilePool {
 public:
  // The tile's state is new, and its cells are not set.
  Tile* Take();
  // The memory that Take is likely to use next, or null. It holds no tile, and is only for
  // prefetching.
  const Tile* Peek();
  void Return(Tile* tile);
  // Makes sure that so many can be taken with no call to the system.
  void Reserve(size_t tiles);
  // Gives all memory back to the system, if no tile is out.
  void Trim();

 private:
  struct FreeSlab {
    size_t alignment;
    void operator()(void* slab) const;
  };

  void Grow();

  std::mutex mutex_;
  std::vector<std::unique_ptr<void, FreeSlab>> slabs_;
  std::vector<void*> free_;
  size_t capacity_ = 0;
};

}  // namespace flownav::internal
