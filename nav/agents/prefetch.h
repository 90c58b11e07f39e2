#pragma once

#include <hwy/cache_control.h>

namespace flownav::internal {

// Asks for an object of two cache lines or less to be brought in. GCC takes a function that only
// prefetches for one with no effect, and drops calls to it that it has not inlined.
template <class T>
HWY_INLINE void PrefetchMemory(const T& object) {
  static_assert(sizeof(T) <= 128);
  const char* bytes = reinterpret_cast<const char*>(&object);
  hwy::Prefetch(bytes);
  hwy::Prefetch(bytes + sizeof(T) / 2);
  hwy::Prefetch(bytes + sizeof(T) - 1);
}

}  // namespace flownav::internal
