// Memory for tiles and their weights. A fresh page from the system costs as much as solving its
// tile does, so they are carved from large slabs and used again.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <vector>

#include "nav/fields/tile.h"

namespace flownav::internal {

// Any thread may take and return items.
template <class Item>
class Pool {
 public:
  // The first items lie in small slabs, so that a small world stays small. But their pages take as
  // long to fault in as one huge page, which holds seven times as many. So later slabs are huge.
  static constexpr size_t kInSmallSlabs = 64;

  // The item is default-initialised, so a tile's state is new, and its cells are not set.
  Item* Take();
  // The memory that Take is likely to use next, or null. It holds no item, and is only for
  // prefetching.
  const Item* Peek() const { return static_cast<Item*>(next_.load(std::memory_order_relaxed)); }
  void Return(Item* item);
  // Makes sure that so many can be taken with no call to the system.
  void Reserve(size_t items);
  // Gives all memory back to the system, if no item is out.
  void Trim();

 private:
  struct FreeSlab {
    size_t alignment;
    void operator()(void* slab) const;
  };

  // `wanted` is how many items are expected.
  void Grow(size_t wanted);

  std::mutex mutex_;
  std::vector<std::unique_ptr<void, FreeSlab>> slabs_;
  std::vector<void*> free_;
  std::atomic<void*> next_ = nullptr;
  size_t capacity_ = 0;
};

extern template class Pool<Tile>;
extern template class Pool<Terrain::Weights>;
using TilePool = Pool<Tile>;

}  // namespace flownav::internal
