#include "nav/fields/tile_pool.h"

#include <algorithm>
#include <bit>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace flownav::internal {

Tile* TilePool::Take() {
  void* memory = nullptr;
  {
    const std::lock_guard lock(mutex_);
    if (free_.empty()) Grow();
    memory = free_.back();
    free_.pop_back();
  }
  return new (memory) Tile;
}

const Tile* TilePool::Peek() {
  const std::lock_guard lock(mutex_);
  return free_.empty() ? nullptr : static_cast<const Tile*>(free_.back());
}

void TilePool::Return(Tile* tile) {
  tile->~Tile();
  const std::lock_guard lock(mutex_);
  free_.push_back(tile);
}

void TilePool::Reserve(size_t tiles) {
  const std::lock_guard lock(mutex_);
  while (free_.size() < tiles) Grow();
}

void TilePool::Trim() {
  const std::lock_guard lock(mutex_);
  if (free_.size() < capacity_) return;
  free_.clear();
  slabs_.clear();
  capacity_ = 0;
}

void TilePool::FreeSlab::operator()(void* slab) const {
  ::operator delete (slab, std::align_val_t{alignment});
}

void TilePool::Grow() {
  // Slabs double up to the size of a huge page, so that a small world stays small.
  constexpr size_t kHugePage = size_t{2} << 20;
  const size_t bytes = std::min(kHugePage, std::max<size_t>(capacity_, 16) * sizeof(Tile));
  const size_t alignment = bytes == kHugePage ? kHugePage : alignof(Tile);
  // Return, which destructors call, must not allocate.
  free_.reserve(2 * std::bit_floor(capacity_ + bytes / sizeof(Tile)));
  void* slab = ::operator new (bytes, std::align_val_t{alignment});
  slabs_.emplace_back(slab, FreeSlab{alignment});
#ifdef MADV_HUGEPAGE
  if (bytes == kHugePage) madvise(slab, bytes, MADV_HUGEPAGE);  // Only a hint: it may fail.
#endif
  for (size_t i = bytes / sizeof(Tile); i-- > 0; ++capacity_) {
    free_.push_back(static_cast<Tile*>(slab) + i);
  }
}

}  // namespace flownav::internal
