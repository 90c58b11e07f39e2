// A table of objects with ids is saved slot by slot, with the order in which free slots will be
// used again, so that a loaded world hands out the same ids as the one that was saved.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/strings/str_format.h"
#include "nav/state/decoder.h"
#include "nav/state/hasher.h"
#include "nav/state/writer.h"
#include "profiles/grid/slot_table.h"

namespace flownav::internal {

// `put(object)` writes one.
template <class T, class Put>
void PutSlots(const SlotTable<T>& table, Writer& out, Put put) {
  out.Count(table.used);
  for (uint32_t slot = 0; slot < table.used; ++slot) {
    out.Put(table.slots[slot].generation);
    out.Put(table.At(slot) != nullptr);
    if (table.At(slot)) put(*table.At(slot));
  }
  std::vector<uint32_t> free;
  for (uint32_t at = table.first_free; at != kNoSlot; at = table.slots[at].next_free)
    free.push_back(at);
  out.Put(free);
}

// `take()` reads one, and returns a StatusOr of its pointer. `count` names their number in errors.
template <class T, class Take>
SlotTable<T> TakeSlots(std::string_view count, uint32_t most, Decoder& in, Take take) {
  SlotTable<T> table;
  table.used = static_cast<uint32_t>(in.Count(count, most));
  std::vector<bool> unlisted;  // The empty slots, each of which must be on the free list once.
  for (uint32_t index = 0; index < table.used && in.ok(); ++index) {
    auto& slot = table.slots.Edit(index);
    in.Get(slot.generation);
    unlisted.push_back(!in.Take<bool>());
    if (unlisted.back()) continue;
    const auto placed = take();
    if (placed.ok()) {
      slot.placed = *placed;
      ++table.count;
    } else {
      in.Fail(absl::StrFormat("slot %d: %s", index, placed.status().message()));
    }
  }

  uint32_t* link = &table.first_free;
  for (const uint32_t slot : in.Take<std::vector<uint32_t>>()) {
    if (slot >= unlisted.size() || !unlisted[slot]) {
      in.Fail(absl::StrFormat("slot %d is listed as free twice, or is not free", slot));
      break;
    }
    unlisted[slot] = false;
    *link = slot;
    link = &table.slots.Edit(slot).next_free;
  }
  if (std::count(unlisted.begin(), unlisted.end(), true) > 0)
    in.Fail("an empty slot is not listed as free");
  return table;
}

// `put(object, hasher)` hashes one. Only pages that changed are looked at again.
template <class T, class Put>
void HashSlots(SlotTable<T>& table, Hasher& out, Put put) {
  out.Put(table.used);
  out.Put(table.first_free);
  out.Put(
      table.slots.Digest([&](uint32_t index, const typename SlotTable<T>::Slot& slot) -> uint64_t {
        if (!slot.placed && slot.generation == 0 && slot.next_free == kNoSlot) return 0;
        Hasher hash;
        hash.Put(index);
        hash.Put(slot.generation);
        hash.Put(slot.next_free);
        if (slot.placed) put(*slot.placed, hash);
        return hash.Finish();
      }));
}

}  // namespace flownav::internal
