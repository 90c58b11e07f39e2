// A sequence of tiles that takes at most a word for each, and two for a run of any length.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace flownav::formats {

class TileRuns {
 public:
  // `kind` is below 2^31, and so is the size.
  void Append(uint32_t kind) {
    if (words_.empty() || kind != last_) {
      words_.push_back(last_ = kind);
    } else if ((words_.back() & kRepeat) != 0) {
      ++words_.back();
    } else {
      words_.push_back(kRepeat | 2);
    }
  }

  // Calls `visit(kind, length)` for each run in turn.
  template <class Visit>
  void ForEach(Visit visit) const {
    for (size_t i = 0; i < words_.size();) {
      const uint32_t kind = words_[i++];
      const bool repeats = i < words_.size() && (words_[i] & kRepeat) != 0;
      visit(kind, repeats ? static_cast<int>(words_[i++] & ~kRepeat) : 1);
    }
  }

 private:
  static constexpr uint32_t kRepeat = 1u << 31;  // Marks the length of the run before it.

  std::vector<uint32_t> words_;
  uint32_t last_ = 0;
};

}  // namespace flownav::formats
