// The latest changes to a grid, so that what depends on it never has to scan the whole map.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "profiles/grid/cells.h"

namespace flownav::internal {

class EditJournal {
 public:
  struct Entry {
    uint64_t revision;
    CellRect cells;  // Within one chunk.
  };

  // The journal is bounded by what a repair could use: past that, starting over is cheaper.
  explicit EditJournal(CellRect grid, size_t most = 8192)
      : capacity_(std::bit_floor(std::clamp<size_t>(Area(grid) / 64, 32, most))) {}

  void Add(uint64_t revision, CellRect cells) {
    // A run of edits along a row becomes one entry.
    if (!entries_.empty()) {
      Entry& last = entries_.back();
      const CellRect hull = Hull(last.cells, cells);
      if (Area(ChunksOf(hull)) == 1 && Area(hull) <= Area(last.cells) + Area(cells)) {
        last = {revision, hull};
        return;
      }
    }
    if (entries_.size() == capacity_) {
      const auto kept = entries_.begin() + static_cast<ptrdiff_t>(capacity_ / 2);
      forgotten_ = (kept - 1)->revision;
      entries_.erase(entries_.begin(), kept);
    }
    entries_.push_back({revision, cells});
  }

  // Covers every cell that changed after `revision`, or is nothing if that is too long ago.
  std::optional<absl::Span<const Entry>> Since(uint64_t revision) const {
    if (revision < forgotten_) return std::nullopt;
    const auto first = std::partition_point(entries_.begin(), entries_.end(),
                                            [&](const Entry& e) { return e.revision <= revision; });
    return absl::MakeConstSpan(entries_).subspan(first - entries_.begin());
  }

  size_t CountBytes() const { return entries_.capacity() * sizeof(Entry); }

 private:
  static int Area(CellRect rect) { return rect.columns * rect.rows; }

  size_t capacity_;
  std::vector<Entry> entries_;
  uint64_t forgotten_ = 0;
};

}  // namespace flownav::internal
