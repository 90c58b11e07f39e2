// The tiles that have seeds, in the order in which to visit them.
//
// A tile's priority is its least seed plus a lower bound on the way on to the tile being asked
// about. Nothing queued can bring a node there below the least priority, so lesser distances are
// final.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>
#include <vector>

#include "nav/fields/tile.h"

namespace flownav::internal {

class TileQueue {
 public:
  struct Aim {
    Cell tile;
    double slope = 0;  // At most what any route gains in one straight step. Zero aims nowhere.

    friend bool operator==(const Aim&, const Aim&) = default;
  };

  // Notes that `tile` has a seed at `distance`, on a Side or kAnywhere.
  void Offer(Tile& tile, int where, float distance) {
    if (distance >= tile.keys[where]) return;
    tile.keys[where] = distance;
    const double priority = PriorityOf(tile, where);
    if (priority >= tile.priority) return;
    tile.priority = priority;
    heap_.push_back({priority, &tile});
    std::push_heap(heap_.begin(), heap_.end());
  }

  void AimAt(Aim aim) {
    if (aim == aim_) return;
    aim_ = aim;
    std::erase_if(heap_, [](const Entry& entry) { return entry.stale(); });
    for (Entry& entry : heap_) {
      entry.priority = kInfinity;
      for (int where = 0; where <= kAnywhere; ++where) {
        if (entry.tile->keys[where] == kInfinity) continue;
        entry.priority = std::min(entry.priority, PriorityOf(*entry.tile, where));
      }
      entry.tile->priority = entry.priority;
    }
    std::make_heap(heap_.begin(), heap_.end());
  }

  // Infinite when nothing is queued.
  double LeastPriority() {
    while (!heap_.empty() && heap_.front().stale()) Drop();
    return heap_.empty() ? std::numeric_limits<double>::infinity() : heap_.front().priority;
  }
  bool IsEmpty() { return LeastPriority() == std::numeric_limits<double>::infinity(); }

  // The tile of LeastPriority, which was just called. The caller resets its keys.
  Tile& Pop() {
    Tile& tile = *heap_.front().tile;
    Drop();
    tile.priority = kInfinity;
    return tile;
  }

  // The two tiles of which one is likely to follow that of Peek. Either may be null.
  std::array<const Tile*, 2> RunnersUp() const {
    return {heap_.size() > 1 ? heap_[1].tile : nullptr, heap_.size() > 2 ? heap_[2].tile : nullptr};
  }
  // The tile that Pop would give now, or null.
  const Tile* Peek() { return IsEmpty() ? nullptr : heap_.front().tile; }

  size_t bytes() const { return heap_.capacity() * sizeof(Entry); }

 private:
  struct Entry {
    double priority;
    Tile* tile;

    bool stale() const { return priority != tile->priority; }
    bool operator<(const Entry& other) const { return priority > other.priority; }
  };

  double PriorityOf(const Tile& tile, int where) const {
    const Cell first = where == kAnywhere ? Cell{} : OnSide(where, 0);
    const Cell last = where == kAnywhere ? Cell{kSide - 1, kSide - 1} : OnSide(where, kSide - 1);
    // To the halo of the target, because a direction reads a node's neighbours.
    const auto gap = [](int tiles, int low, int high) {
      return std::max({0, tiles * kSide + low - kSide, -1 - (tiles * kSide + high)});
    };
    const int x = gap(tile.at.x - aim_.tile.x, first.x, last.x);
    const int y = gap(tile.at.y - aim_.tile.y, first.y, last.y);
    return tile.keys[where] + aim_.slope * (std::max(x, y) + 0.414 * std::min(x, y));
  }

  void Drop() {
    std::pop_heap(heap_.begin(), heap_.end());
    heap_.pop_back();
  }

  std::vector<Entry> heap_;
  Aim aim_;
};

}  // namespace flownav::internal
