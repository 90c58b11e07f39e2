// A set of agents' slots that is always visited in rising order, whatever order they were added in.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "profiles/grid/cells.h"

namespace flownav::internal {

class SlotSet {
 public:
  // Makes room for slots below `slots`.
  void Reserve(size_t slots) { words_.resize(std::max(words_.size(), (slots + 63) / 64)); }
  void Clear() {
    std::fill(words_.begin(), words_.end(), 0);
    size_ = 0;
  }

  void Set(uint32_t slot, bool member) {
    uint64_t& word = words_[slot / 64];
    const uint64_t bit = uint64_t{1} << slot % 64;
    size_ += static_cast<size_t>(member) - static_cast<size_t>((word & bit) != 0);
    word = member ? word | bit : word & ~bit;
  }

  size_t size() const { return size_; }
  bool Contains(uint32_t slot) const { return (words_[slot / 64] >> slot % 64 & 1) != 0; }

  template <class Visit>
  void ForEach(Visit visit) const {
    for (uint32_t at = 0; at < words_.size(); ++at) {
      ForEachBit(words_[at], [&](int bit) { visit(at * 64 + bit); });
    }
  }

 private:
  std::vector<uint64_t> words_;
  size_t size_ = 0;
};

}  // namespace flownav::internal
