// Asks for memory to be brought in, so that several waits for it overlap.
#pragma once

#include <hwy/cache_control.h>

#include <cstddef>

namespace flownav::internal {

inline constexpr size_t kCacheLine = 64;

// GCC takes a function that only prefetches for one with no effect, and drops calls to it that it
// has not inlined. So such a function is HWY_INLINE, and such a lambda has this mark.
#if HWY_COMPILER_GCC
#define FLOWNAV_PREFETCHES __attribute__((always_inline))
#else
#define FLOWNAV_PREFETCHES
#endif

HWY_INLINE void PrefetchBytes(const void* start, size_t size) {
  if (size == 0) return;
  const char* bytes = static_cast<const char*>(start);
  for (size_t at = 0; at < size; at += kCacheLine) hwy::Prefetch(bytes + at);
  hwy::Prefetch(bytes + size - 1);
}

template <class T>
HWY_INLINE void PrefetchMemory(const T& object) {
  PrefetchBytes(&object, sizeof(T));
}

// As hwy::Prefetch, but only as far as the second cache, which can wait for more lines at once.
HWY_INLINE void PrefetchLater(const float* line) {
#if HWY_COMPILER_GCC
  __builtin_prefetch(line, /*write=*/0, /*locality=*/2);
#else
  hwy::Prefetch(line);
#endif
}

// For records that start on a cache line, or are read in order so that the next call covers the
// end of these.
template <class T>
HWY_INLINE void PrefetchRecord(const T* first, size_t count) {
  for (size_t at = 0; at < count * sizeof(T); at += kCacheLine) {
    hwy::Prefetch(reinterpret_cast<const char*>(first) + at);
  }
}
template <class T>
HWY_INLINE void PrefetchRecord(const T& record) {
  PrefetchRecord(&record, 1);
}

}  // namespace flownav::internal
