#include "nav/fields/tile_pool.h"

#include <algorithm>
#include <bit>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace flownav::internal {

template <class Item>
Item* Pool<Item>::Take() {
  void* memory = nullptr;
  {
    const std::lock_guard lock(mutex_);
    if (free_.empty()) Grow(1);
    memory = free_.back();
    free_.pop_back();
    next_.store(free_.empty() ? nullptr : free_.back(), std::memory_order_relaxed);
  }
  return new (memory) Item;
}

template <class Item>
void Pool<Item>::Return(Item* item) {
  item->~Item();
  const std::lock_guard lock(mutex_);
  free_.push_back(item);
}

template <class Item>
void Pool<Item>::Reserve(size_t items) {
  const std::lock_guard lock(mutex_);
  while (free_.size() < items) Grow(items);
}

template <class Item>
void Pool<Item>::Trim() {
  const std::lock_guard lock(mutex_);
  if (free_.size() < capacity_) return;
  free_.clear();
  slabs_.clear();
  next_ = nullptr;
  capacity_ = 0;
}

template <class Item>
void Pool<Item>::FreeSlab::operator()(void* slab) const {
  ::operator delete (slab, std::align_val_t{alignment});
}

template <class Item>
void Pool<Item>::Grow(size_t wanted) {
  constexpr size_t kHugePage = size_t{2} << 20;
  const bool huge = capacity_ >= kInSmallSlabs || wanted > kInSmallSlabs;
  const size_t bytes = huge ? kHugePage : std::max<size_t>(capacity_, 16) * sizeof(Item);
  const size_t alignment = huge ? kHugePage : alignof(Item);
  // Return, which destructors call, must not allocate.
  free_.reserve(2 * std::bit_floor(capacity_ + bytes / sizeof(Item)));
  void* slab = ::operator new (bytes, std::align_val_t{alignment});
  slabs_.emplace_back(slab, FreeSlab{alignment});
#ifdef MADV_HUGEPAGE
  if (huge) madvise(slab, bytes, MADV_HUGEPAGE);  // Only a hint: it may fail.
#endif
  for (size_t i = bytes / sizeof(Item); i-- > 0; ++capacity_) {
    free_.push_back(static_cast<Item*>(slab) + i);
  }
}

template class Pool<Tile>;
template class Pool<Terrain::Weights>;

}  // namespace flownav::internal
