// The cells that a shape covers: a plain rectangle, or spans of rows.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "profiles/grid/cells.h"

namespace flownav::internal {

// Cells [begin, end) of row y.
struct RowSpan {
  int y = 0;
  int begin = 0;
  int end = 0;

  friend bool operator==(RowSpan, RowSpan) = default;
};

class CellSet {
 public:
  CellSet() = default;
  explicit CellSet(CellRect rect) : bounds_(IsEmpty(rect) ? CellRect{} : rect) {}
  // The spans are in row order, and none is empty.
  explicit CellSet(std::vector<RowSpan> spans) : spans_(std::move(spans)) {
    for (RowSpan span : spans_) {
      bounds_ = Hull(bounds_, Between(span.begin, span.y, span.end, span.y + 1));
    }
  }

  friend bool operator==(const CellSet&, const CellSet&) = default;

  CellRect bounds() const { return bounds_; }

  // Calls `visit(RowSpan)` for the part of the set inside `clip`, in row order.
  template <class Visit>
  void ForEachSpan(CellRect clip, Visit visit) const {
    clip = Intersection(clip, bounds_);
    if (IsEmpty(clip)) return;
    if (spans_.empty()) {
      for (int y = clip.y; y < EndY(clip); ++y) visit(RowSpan{y, clip.x, EndX(clip)});
      return;
    }
    auto span = std::partition_point(spans_.begin(), spans_.end(),
                                     [&](RowSpan other) { return other.y < clip.y; });
    for (; span != spans_.end() && span->y < EndY(clip); ++span) {
      const RowSpan part{span->y, std::max(span->begin, clip.x), std::min(span->end, EndX(clip))};
      if (part.begin < part.end) visit(part);
    }
  }

  bool Contains(Cell cell) const {
    bool found = false;
    ForEachSpan(RectOf(cell), [&](RowSpan) { found = true; });
    return found;
  }

 private:
  CellRect bounds_;
  std::vector<RowSpan> spans_;  // Empty when the set is all of `bounds_`.
};

}  // namespace flownav::internal
