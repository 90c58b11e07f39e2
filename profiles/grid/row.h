// A set of the columns of one row, as runs.
#pragma once

#include <algorithm>

#include "absl/container/inlined_vector.h"

namespace flownav::internal {

// Cells [begin, end) along a row or a column.
struct Run {
  int begin = 0;
  int end = 0;
};

// Its runs are in order, are not empty, and do not touch.
class Row {
 public:
  Row() = default;
  explicit Row(Run run) : runs_(run.begin < run.end ? 1 : 0, run) {}

  // `run` starts no earlier than the last one does.
  void Append(Run run) {
    if (run.begin >= run.end) return;
    if (runs_.empty() || run.begin > runs_.back().end) return runs_.push_back(run);
    runs_.back().end = std::max(runs_.back().end, run.end);
  }

  const Run* begin() const { return runs_.data(); }
  const Run* end() const { return runs_.data() + runs_.size(); }

  bool Contains(int x) const {
    const Run* run =
        std::partition_point(begin(), end(), [&](Run other) { return other.end <= x; });
    return run != end() && run->begin <= x;
  }

  // Negative amounts narrow each run.
  Row Widened(int before, int after) const {
    Row row;
    for (const Run run : runs_) row.Append({run.begin - before, run.end + after});
    return row;
  }

  friend Row operator|(const Row& a, const Row& b) {
    Row row;
    for (const Run *i = a.begin(), *j = b.begin(); i != a.end() || j != b.end();) {
      row.Append(j == b.end() || (i != a.end() && i->begin < j->begin) ? *i++ : *j++);
    }
    return row;
  }
  friend Row operator&(const Row& a, const Row& b) {
    Row row;
    for (const Run *i = a.begin(), *j = b.begin(); i != a.end() && j != b.end();) {
      row.Append({std::max(i->begin, j->begin), std::min(i->end, j->end)});
      ++(i->end < j->end ? i : j);
    }
    return row;
  }
  friend Row operator-(const Row& a, const Row& b) {
    constexpr int kBeyond = 1 << 30;
    Row rest;
    int from = -kBeyond;
    for (const Run run : b) {
      rest.Append({from, run.begin});
      from = run.end;
    }
    rest.Append({from, kBeyond});
    return a & rest;
  }

 private:
  absl::InlinedVector<Run, 3> runs_;
};

}  // namespace flownav::internal
