// An id is a slot and the number of times that slot was used before.
#pragma once

#include <cstdint>
#include <vector>

namespace flownav::internal {

inline constexpr int kSlotBits = 21;
inline constexpr uint32_t kNoSlot = (uint32_t{1} << kSlotBits) - 1;

// Slot 0 has id 1, so that id 0 names nothing. With a 32-bit generation, ids stay below 2^53.
constexpr uint64_t MakeId(uint32_t slot, uint32_t generation) {
  return uint64_t{generation} << kSlotBits | (slot + 1);
}
constexpr uint32_t SlotOf(uint64_t id) { return static_cast<uint32_t>(id - 1) & kNoSlot; }

// Takes the last of the `free` slots, or else adds one to `all`.
template <class T>
uint32_t TakeSlot(std::vector<T>& all, std::vector<uint32_t>& free) {
  if (free.empty()) {
    all.emplace_back();
    return static_cast<uint32_t>(all.size() - 1);
  }
  const uint32_t slot = free.back();
  free.pop_back();
  return slot;
}

}  // namespace flownav::internal
