// An id is a slot and the number of times that slot was used before.
#pragma once

#include <cstdint>

namespace flownav::internal {

inline constexpr int kSlotBits = 21;
inline constexpr uint32_t kNoSlot = (uint32_t{1} << kSlotBits) - 1;

// Slot 0 has id 1, so that id 0 names nothing. With a 32-bit generation, ids stay below 2^53.
constexpr uint64_t MakeId(uint32_t slot, uint32_t generation) {
  return uint64_t{generation} << kSlotBits | (slot + 1);
}
constexpr uint32_t SlotOf(uint64_t id) { return static_cast<uint32_t>(id - 1) & kNoSlot; }

}  // namespace flownav::internal
