// What one viewer sees, as a bit for each cell round it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "profiles/grid/cells.h"

namespace flownav::internal {

// All that a view depends on, besides the walls.
struct Eye {
  Cell cell;
  int reach = -1;  // The greatest square of a distance in cells that is in range. -1 sees nothing.
  uint8_t profile = 0;
  bool over_walls = false;

  friend bool operator==(const Eye&, const Eye&) = default;
};

// The bits lie as those of chunks do, in strips 32 cells wide, so they combine with a chunk's
// without shifts. Coordinates are the grid's.
class View {
 public:
  CellRect cells() const { return cells_; }
  int first_strip() const { return cells_.x >> kSideBits; }
  int end_strip() const { return (EndX(cells_) + kSide - 1) >> kSideBits; }
  // A word for each row of `cells()`.
  uint32_t* Strip(int strip) { return words_.data() + StartOf(strip); }
  const uint32_t* Strip(int strip) const { return words_.data() + StartOf(strip); }

  // Makes room for so many cells anywhere, so that a viewer that walks allocates nothing.
  void Reserve(int columns, int rows) {
    words_.reserve(static_cast<size_t>((columns + 2 * kSide - 2) / kSide) * rows);
  }
  // With no bit set.
  void Reset(CellRect cells) {
    cells_ = cells;
    words_.assign(StartOf(end_strip()), 0);
  }

  // These take cells [begin, end) of a row, which are within `cells()` unless there are none.
  void Show(int y, int begin, int end) {
    ForEachWord(y, begin, end, [](uint32_t& word, uint32_t bits) { word |= bits; });
  }
  void Hide(int y, int begin, int end) {
    ForEachWord(y, begin, end, [](uint32_t& word, uint32_t bits) { word &= ~bits; });
  }
  bool ShowsAny(int y, int begin, int end) {
    uint32_t shown = 0;
    ForEachWord(y, begin, end, [&](uint32_t word, uint32_t bits) { shown |= word & bits; });
    return shown != 0;
  }

  // `other` covers the same cells.
  void KeepOnly(const View& other) {
    for (size_t i = 0; i < words_.size(); ++i) words_[i] &= other.words_[i];
  }

  // Hides the cells of a row whose columns are from `low` to `high`, which may be anywhere. One
  // that is just at an end is hidden, as a ray that touches a corner is stopped.
  void HideBetween(int y, double low, double high) {
    constexpr double kRounding = 1e-7;
    const auto column_after = [&](double x) {
      return static_cast<int>(std::clamp<double>(x + 1, cells_.x, EndX(cells_)));
    };
    Hide(y, column_after(low - kRounding), column_after(high + kRounding));
  }

  // Calls `visit(chunk, first row in the chunk, words)` for each chunk that it reaches.
  template <class Visit>
  void ForEachChunk(Visit visit) const {
    ForEachCell(ChunksOf(cells_), [&](Cell chunk) {
      const CellRect part = Intersection(CellsOf(chunk), cells_);
      visit(chunk, part.y % kSide,
            absl::MakeConstSpan(Strip(chunk.x) + (part.y - cells_.y), part.rows));
    });
  }

 private:
  size_t StartOf(int strip) const {
    return static_cast<size_t>(strip - first_strip()) * cells_.rows;
  }

  template <class Change>
  void ForEachWord(int y, int begin, int end, Change change) {
    while (begin < end) {
      const int left = begin & ~(kSide - 1);
      const int next = std::min(end, left + kSide);
      change(Strip(begin >> kSideBits)[y - cells_.y],
             static_cast<uint32_t>(BitRange(begin - left, next - left)));
      begin = next;
    }
  }

  CellRect cells_;
  std::vector<uint32_t> words_;
};

// Sets the bits of `words` in as many `rows`.
inline void Include(absl::Span<const uint32_t> words, uint32_t* rows) {
  for (size_t i = 0; i < words.size(); ++i) rows[i] |= words[i];
}

}  // namespace flownav::internal
