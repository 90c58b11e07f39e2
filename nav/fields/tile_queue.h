// The tiles that have seeds, in the order in which to visit them.
//
// A tile's priority is its key plus a lower bound on the way from it to the tile being asked about.
// Nothing queued can bring a node there below the least priority, so lesser distances are final.
#pragma once

#include <algorithm>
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

  // Notes that `tile` has a seed at `distance`.
  void Offer(Tile& tile, float distance) {
    if (distance >= tile.key) return;
    tile.key = distance;
    heap_.push_back({PriorityOf(tile), &tile, distance});
    std::push_heap(heap_.begin(), heap_.end());
  }

  void AimAt(Aim aim) {
    if (aim == aim_) return;
    aim_ = aim;
    std::erase_if(heap_, [](const Entry& entry) { return entry.stale(); });
    for (Entry& entry : heap_) entry.priority = PriorityOf(*entry.tile);
    std::make_heap(heap_.begin(), heap_.end());
  }

  // Infinite when nothing is queued.
  double LeastPriority() {
    while (!heap_.empty() && heap_.front().stale()) Drop();
    return heap_.empty() ? std::numeric_limits<double>::infinity() : heap_.front().priority;
  }
  bool IsEmpty() { return LeastPriority() == std::numeric_limits<double>::infinity(); }

  // The tile of LeastPriority, which was just called. The caller resets its key.
  Tile& Pop() {
    Tile& tile = *heap_.front().tile;
    Drop();
    return tile;
  }

  size_t bytes() const { return heap_.capacity() * sizeof(Entry); }

 private:
  struct Entry {
    double priority;
    Tile* tile;
    float key;

    bool stale() const { return key != tile->key; }
    bool operator<(const Entry& other) const { return priority > other.priority; }
  };

  double PriorityOf(const Tile& tile) const {
    // To the halo of the target, because a direction reads a node's neighbours.
    const auto gap = [](int a, int b) { return std::max(0, (std::abs(a - b) - 1) * kSide); };
    const int x = gap(tile.at.x, aim_.tile.x);
    const int y = gap(tile.at.y, aim_.tile.y);
    return tile.key + aim_.slope * (std::max(x, y) + 0.414 * std::min(x, y));
  }

  void Drop() {
    std::pop_heap(heap_.begin(), heap_.end());
    heap_.pop_back();
  }

  std::vector<Entry> heap_;
  Aim aim_;
};

}  // namespace flownav::internal
