#pragma once

#include <hwy/cache_control.h>

#include <cstddef>

namespace flownav::internal {

// Asks for an object to be brought into the processor's cache.
template <class T>
void PrefetchMemory(const T& object) {
  const char* bytes = reinterpret_cast<const char*>(&object);
  for (size_t at = 0; at < sizeof(T); at += 64) hwy::Prefetch(bytes + at);
  hwy::Prefetch(bytes + sizeof(T) - 1);
}

}  // namespace flownav::internal
