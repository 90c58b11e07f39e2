// Immutable objects with ids, in a table that snapshots share. Replacing an object changes its
// pointer, so equal pointers mean that nothing changed.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "profiles/grid/cow_table.h"
#include "profiles/grid/slot_ids.h"

namespace flownav::internal {

// All of it is simulation state, since it decides the ids to come.
template <class T>
struct SlotTable {
  using Ptr = std::shared_ptr<const T>;
  struct Slot {
    Ptr placed;  // Null in a free slot.
    uint32_t generation = 0;
    uint32_t next_free = kNoSlot;
  };

  CowTable<Slot> slots;
  uint32_t used = 0;  // Slots from here on were never handed out.
  uint32_t first_free = kNoSlot;
  uint32_t count = 0;  // Those in use.

  uint64_t IdOf(uint32_t slot) const { return MakeId(slot, slots[slot].generation); }
  const Ptr& At(uint32_t slot) const { return slots[slot].placed; }
  // Null for a stale id.
  const Ptr& Find(uint64_t id) const { return At(IdOf(SlotOf(id)) == id ? SlotOf(id) : kNoSlot); }

  // Returns its slot.
  uint32_t Add(Ptr placed) {
    const uint32_t index = first_free != kNoSlot ? first_free : used++;
    Slot& slot = slots.Edit(index);
    first_free = std::exchange(slot.next_free, kNoSlot);
    slot.placed = std::move(placed);
    ++count;
    return index;
  }
  // These two return what was there.
  Ptr Replace(uint32_t slot, Ptr placed) {
    return std::exchange(slots.Edit(slot).placed, std::move(placed));
  }
  Ptr Free(uint32_t slot) {
    Slot& freed = slots.Edit(slot);
    ++freed.generation;
    --count;
    freed.next_free = std::exchange(first_free, slot);
    return std::exchange(freed.placed, nullptr);
  }

  // Calls `visit(slot)` for those in use, in order.
  template <class Visit>
  void ForEach(Visit visit) const {
    for (uint32_t slot = 0; slot < used; ++slot) {
      if (At(slot)) visit(slot);
    }
  }
  // Calls `visit(slot)` for those that hold something else in `other`, in order.
  template <class Visit>
  void ForEachDifferent(const SlotTable& other, Visit visit) const {
    slots.ForEachUnshared(other.slots, [&](uint32_t slot) {
      if (At(slot) != other.At(slot)) visit(slot);
    });
  }
};

}  // namespace flownav::internal
