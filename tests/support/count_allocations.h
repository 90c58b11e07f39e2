// Replaces operator new with one that counts its calls, and can be made to fail. One file of a
// program includes this.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <new>

// Sanitizers need their own allocator.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define FLOWNAV_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define FLOWNAV_SANITIZED
#endif
#endif

inline size_t allocations = 0;
inline bool memory_is_full = false;

#ifndef FLOWNAV_SANITIZED
// NOLINTBEGIN(misc-definitions-in-headers): a replacement may not be inline.
// The array and nothrow forms call these.
void* operator new(size_t bytes, std::align_val_t alignment) {
  ++allocations;
  if (memory_is_full) throw std::bad_alloc();
  const auto unit = static_cast<size_t>(alignment);
  if (void* memory = std::aligned_alloc(unit, (bytes / unit + 1) * unit)) return memory;
  throw std::bad_alloc();
}
void* operator new(size_t bytes) {
  return operator new (bytes, std::align_val_t{alignof(std::max_align_t)});
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { std::free(memory); }
void operator delete(void* memory, size_t, std::align_val_t) noexcept { std::free(memory); }
// NOLINTEND(misc-definitions-in-headers)
#endif
