#include "profiles/grid/cell_set.h"

#include <tuple>

namespace flownav::internal {

void CellSetBuilder::Add(CellRect rect) {
  if (IsEmpty(rect)) return;
  if (IsEmpty(lone_rect_) && spans_.empty()) {
    lone_rect_ = rect;
    return;
  }
  for (int y = rect.y; y < EndY(rect); ++y) Add(y, {rect.x, EndX(rect)});
}

void CellSetBuilder::Add(int y, Run run) {
  if (run.begin >= run.end) return;
  spans_.push_back({y, run.begin, run.end});
  // Many parts over the same cells must not pile up.
  if (spans_.size() > 2 * merged_ + 4096) Merge();
}

void CellSetBuilder::Merge() {
  const auto in_order = [](RowSpan a, RowSpan b) {
    return std::tie(a.y, a.begin) < std::tie(b.y, b.begin);
  };
  const auto fresh = spans_.begin() + static_cast<ptrdiff_t>(merged_);
  std::sort(fresh, spans_.end(), in_order);
  std::inplace_merge(spans_.begin(), fresh, spans_.end(), in_order);
  merged_ = 0;
  for (const RowSpan span : spans_) {
    RowSpan* last = merged_ > 0 ? &spans_[merged_ - 1] : nullptr;
    if (last != nullptr && last->y == span.y && span.begin <= last->end) {
      last->end = std::max(last->end, span.end);
    } else {
      spans_[merged_++] = span;
    }
  }
  spans_.resize(merged_);
}

CellSet CellSetBuilder::Finish() && {
  if (spans_.empty()) return CellSet(lone_rect_);
  Add(lone_rect_);
  Merge();
  spans_.shrink_to_fit();
  return CellSet(std::move(spans_));
}

}  // namespace flownav::internal
