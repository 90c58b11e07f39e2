// Asks for memory to be brought in, so that several waits for it overlap.
#pragma once

#include <hwy/cache_control.h>

#include <cstddef>

namespace flownav::internal {

// GCC takes a function that only prefetches for one with no effect, and drops calls to it that it
// has not inlined.
HWY_INLINE void PrefetchBytes(const void* start, size_t size) {
  constexpr size_t kCacheLine = 64;
  if (size == 0) return;
  const char* bytes = static_cast<const char*>(start);
  for (size_t at = 0; at < size; at += kCacheLine) hwy::Prefetch(bytes + at);
  hwy::Prefetch(bytes + size - 1);
}

template <class T>
HWY_INLINE void PrefetchMemory(const T& object) {
  PrefetchBytes(&object, sizeof(T));
}

}  // namespace flownav::internal
