// The cells that a shape covers: a plain rectangle, or spans of rows.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "profiles/grid/cells.h"
#include "profiles/grid/row.h"
#include "profiles/prefetch.h"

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
  // The spans are in row order. None is empty, and none touches another of its row.
  explicit CellSet(std::vector<RowSpan> spans) : spans_(std::move(spans)) {
    for (RowSpan span : spans_) {
      bounds_ = Hull(bounds_, Between(span.begin, span.y, span.end, span.y + 1));
    }
  }

  CellRect bounds() const { return bounds_; }
  size_t stored_spans() const { return spans_.size(); }
  HWY_INLINE void Prefetch() const {
    PrefetchBytes(spans_.data(), std::min<size_t>(spans_.size(), 8) * sizeof(RowSpan));
  }

  // Calls `visit(RowSpan)` for the part of the set inside `clip`, in row order.
  template <class Visit>
  void ForEachSpan(CellRect clip, Visit visit) const {
    clip = Intersection(clip, bounds_);
    if (IsEmpty(clip)) return;
    if (spans_.empty()) {
      for (int y = clip.y; y < EndY(clip); ++y) visit(RowSpan{y, clip.x, EndX(clip)});
      return;
    }
    const auto first_from = [&](auto span, int y) {
      return std::partition_point(span, spans_.end(), [&](RowSpan other) {
        return other.y < y || (other.y == y && other.end <= clip.x);
      });
    };
    // A ragged shape has many spans to a row, and those beside `clip` are skipped by a search.
    for (auto span = first_from(spans_.begin(), clip.y);
         span != spans_.end() && span->y < EndY(clip);) {
      if (span->end > clip.x && span->begin < EndX(clip)) {
        visit(RowSpan{span->y, std::max(span->begin, clip.x), std::min(span->end, EndX(clip))});
        ++span;
      } else if (span + 1 == spans_.end() || span[1].y != span->y) {
        ++span;
      } else {
        span = first_from(span, span->end <= clip.x ? span->y : span->y + 1);
      }
    }
  }

  std::vector<CellRect> ListRuns() const {
    std::vector<CellRect> runs;
    ForEachSpan(bounds_, [&](RowSpan span) {
      runs.push_back(Between(span.begin, span.y, span.end, span.y + 1));
    });
    return runs;
  }

  Row RowAt(int y) const {
    Row row;
    ForEachSpan({bounds_.x, y, bounds_.columns, 1}, [&](RowSpan span) {
      row.Append({span.begin, span.end});
    });
    return row;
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

// Takes cells in any order, and any number of times.
class CellSetBuilder {
 public:
  void Add(CellRect rect);
  void Add(int y, Run run);
  CellSet Finish() &&;

 private:
  void Merge();

  CellRect lone_rect_;  // Most shapes are one rectangle, which needs no spans.
  std::vector<RowSpan> spans_;
  size_t merged_ = 0;  // So many of them are in order and apart.
};

}  // namespace flownav::internal
