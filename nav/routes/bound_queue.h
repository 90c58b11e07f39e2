// The queue of a search: a row of buckets, so that adding and taking an entry are a few stores.
//
// Entries come out in order of their bounds to within the width of a bucket. Bounds past the last
// bucket, as on very costly ground, wait in a heap until the row is laid out again for them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <tuple>
#include <vector>

namespace flownav::internal {

class BoundQueue {
 public:
  struct Entry {
    uint32_t mark;
    float cost;
    uint32_t next;  // In its bucket.
  };

  // The queue is empty, and most bounds will be at least `least`.
  void Restart(float least, float width) {
    least_ = least;
    width_ = width;
    per_width_ = 1 / width;
    first_ = last_ = 0;
    entries_.assign(1, {});
  }
  void Reserve(size_t entries) { entries_.reserve(entries); }

  void Push(float bound, uint32_t mark, float cost) {
    const float place = (bound - least_) * per_width_;
    if (!(place < kBuckets)) {
      later_.emplace_back(bound, mark, cost);
      std::ranges::push_heap(later_, std::greater());
      return;
    }
    const int bucket = std::max(first_, static_cast<int>(std::max(place, 0.f)));
    last_ = std::max(last_, bucket);
    entries_.push_back({mark, cost, heads_[bucket]});
    heads_[bucket] = static_cast<uint32_t>(entries_.size() - 1);
  }

  // Takes the next entry, unless there is none with a bound below `most`.
  bool Pop(float most, Entry& entry) {
    while (heads_[first_] == 0) {
      if (first_ < last_) {
        ++first_;
      } else if (later_.empty()) {
        return false;
      } else {
        LayOutAgain();
      }
    }
    entry = entries_[heads_[first_]];
    heads_[first_] = entry.next;
    return least_ + static_cast<float>(first_) * width_ < most;
  }

 private:
  static constexpr int kBuckets = 1024;

  void LayOutAgain() {
    Restart(std::get<0>(later_.front()), width_);
    while (!later_.empty() && (std::get<0>(later_.front()) - least_) * per_width_ < kBuckets) {
      std::ranges::pop_heap(later_, std::greater());
      const auto [bound, mark, cost] = later_.back();
      later_.pop_back();
      Push(bound, mark, cost);
    }
  }

  float least_ = 0;  // The bound at which bucket 0 starts.
  float width_ = 1;
  float per_width_ = 1;
  int first_ = 0;  // No bucket before this or after `last_` has an entry.
  int last_ = 0;
  std::array<uint32_t, kBuckets> heads_{};  // Entry 0 stands for none.
  std::vector<Entry> entries_;
  std::vector<std::tuple<float, uint32_t, float>> later_;
};

}  // namespace flownav::internal
