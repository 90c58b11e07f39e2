// The tiles that have seeds, in the order in which to visit them.
//
// A tile's bound is its least seed plus a lower bound on the way on to the tile being asked about.
// Nothing queued can bring a node there below the least bound, so lesser distances are final.
//
// Visiting tiles in order of their bounds, as A* does, would run ahead of the wave, and most tiles
// would be visited again when the rest of it came. So bounds only choose the tiles of a round:
// those whose bound is at most its reach. These are visited in order of their seeds, and the others
// wait for a later round.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "nav/fields/shortcut_bound.h"
#include "nav/fields/tile.h"

namespace flownav::internal {

class TileQueue {
 public:
  struct Aim {
    Cell tile;
    // Lower bounds on what a straight step adds to a distance, and on what a diagonal step adds
    // beyond that.
    double slope = 0;  // With zero, a bound is just the least seed.
    double slant = 0;
    const Arcs* arcs = nullptr;
    double rounding = 0;  // The most that is lost from the cost of one.

    double operator()(int x, int y) const {
      return slope * std::max(x, y) + slant * std::min(x, y);
    }

    friend bool operator==(const Aim&, const Aim&) = default;
  };

  // Notes that `tile` has a seed at `distance`, on a Side or kAnywhere.
  void Offer(Tile& tile, int where, float distance) {
    if (distance >= tile.keys[where]) return;
    tile.keys[where] = distance;
    if (tile.priority < kInfinity) {
      if (distance < tile.priority) Push(tile, distance);
    } else if (reach_ == kInfinity || BoundOf(tile, where) <= reach_) {
      Push(tile, tile.waiting ? LeastKey(tile) : distance);
    } else {
      Defer(tile);
    }
  }

  void AimAt(Aim aim) {
    if (std::exchange(aim_, aim) == aim) return;
    reach_ = -1;
    if (aim.arcs == nullptr) return;
    // The wave goes against the route, so it comes to an arc at its exit.
    shortcuts_.Start(aim.arcs->shortcuts(),
                     {Grown(CellsOf(aim.tile), 1), aim, &Arc::exit, &Arc::entry, aim.rounding});
    ++aim_number_;
  }
  // Raises the bounds that shortcuts hold down, which takes as long as several visits do.
  void Sharpen() {
    if (aim_.arcs == nullptr) return;
    shortcuts_.Sharpen();
    ++aim_number_;
  }

  // The next tile within reach whose bound is at most `limit`, or null. It stays queued.
  Tile* Next(double limit) {
    limit = std::min(limit, reach_);
    while (!IsEmpty()) {
      Tile& tile = *heap_.front().tile;
      if (limit == kInfinity || BoundOf(tile) <= limit) return &tile;
      Defer(Pop());
    }
    return nullptr;
  }
  // Removes the tile that Next has just returned. The caller resets its keys.
  Tile& Pop() {
    Tile& tile = *heap_.front().tile;
    Drop();
    tile.priority = kInfinity;
    return tile;
  }

  // The two candidates for the turn after Peek's tile, for prefetching. Either may be null.
  std::array<const Tile*, 2> RunnersUp() const {
    return {heap_.size() > 1 ? heap_[1].tile : nullptr, heap_.size() > 2 ? heap_[2].tile : nullptr};
  }
  // The tile that Pop would give now, or null.
  const Tile* Peek() { return IsEmpty() ? nullptr : heap_.front().tile; }

  // The waiting tile with the least bound; null and infinite if none waits. Once Next returns null,
  // every queued tile is waiting.
  struct Least {
    double bound = kInfinity;
    const Tile* tile = nullptr;
  };
  Least Survey() {
    Least least;
    std::erase_if(waiting_, [&](Waiter& waiter) {
      Tile& tile = *waiter.tile;
      waiter.bound = tile.priority < kInfinity ? kInfinity : BoundOf(tile);
      if (waiter.bound < least.bound) least = {waiter.bound, &tile};
      tile.waiting = waiter.bound < kInfinity;
      return !tile.waiting;
    });
    return least;
  }
  // Starts a round with the tiles whose bound is at most `reach`. Call Survey first.
  void Reach(double reach) {
    reach_ = reach;
    std::erase_if(waiting_, [&](const Waiter& waiter) {
      if (waiter.bound > reach) return false;
      waiter.tile->waiting = false;
      Push(*waiter.tile, LeastKey(*waiter.tile));
      return true;
    });
  }

  void Clear() {
    heap_.clear();
    waiting_.clear();
    reach_ = -1;
  }
  void Reserve(size_t tiles) {
    heap_.reserve(2 * tiles);
    waiting_.reserve(2 * tiles);
  }

  size_t bytes() const {
    return heap_.capacity() * sizeof(Entry) + waiting_.capacity() * sizeof(Waiter) +
           shortcuts_.bytes();
  }

 private:
  struct Entry {
    double priority;
    Tile* tile;

    bool stale() const { return priority != tile->priority; }
    bool operator<(const Entry& other) const { return priority > other.priority; }
  };

  struct Waiter {
    double bound;  // As of the last Survey.
    Tile* tile;
  };

  static float LeastKey(const Tile& tile) { return std::ranges::min(tile.keys); }

  double BoundOf(Tile& tile) const {
    double least = kInfinity;
    for (int where = 0; where <= kAnywhere; ++where) {
      if (tile.keys[where] < least) least = std::min(least, BoundOf(tile, where));
    }
    return least;
  }
  double BoundOf(Tile& tile, int where) const {
    const Cell first = where == kAnywhere ? Cell{} : OnSide(where, 0);
    const Cell last = where == kAnywhere ? Cell{kSide - 1, kSide - 1} : OnSide(where, kSide - 1);
    // To the halo of the target, because a direction reads a node's neighbours.
    const auto gap = [](int tiles, int low, int high) {
      return std::max({0, tiles * kSide + low - kSide, -1 - (tiles * kSide + high)});
    };
    const int x = gap(tile.at.x - aim_.tile.x, first.x, last.x);
    const int y = gap(tile.at.y - aim_.tile.y, first.y, last.y);
    if (aim_.arcs == nullptr) return tile.keys[where] + aim_(x, y);
    if (std::exchange(tile.aim_number, aim_number_) != aim_number_) {
      // A little less, so that rounding to a float cannot raise it.
      tile.by_shortcut = static_cast<float>(shortcuts_.From(CellsOf(tile.at)) * (1 - 0x1p-23));
    }
    return tile.keys[where] + std::min<double>(aim_(x, y), tile.by_shortcut);
  }

  // Whether no tile is within reach.
  bool IsEmpty() {
    while (!heap_.empty() && heap_.front().stale()) Drop();
    return heap_.empty();
  }
  void Push(Tile& tile, float key) {
    heap_.push_back({key, &tile});
    std::push_heap(heap_.begin(), heap_.end());
    tile.priority = key;
  }
  void Defer(Tile& tile) {
    if (!tile.waiting) waiting_.push_back({kInfinity, &tile});
    tile.waiting = true;
  }
  // As std::pop_heap, but with no branch on which child is less, which is a toss of a coin.
  void Drop() {
    const Entry last = heap_.back();
    const size_t size = heap_.size() - 1;
    size_t hole = 0;
    for (size_t child = 1; child < size; child = 2 * hole + 1) {
      child += static_cast<size_t>(heap_[child] < heap_[child + 1]);
      if (!(last < heap_[child])) break;
      heap_[std::exchange(hole, child)] = heap_[child];
    }
    heap_[hole] = last;
    heap_.pop_back();
  }

  std::vector<Entry> heap_;
  std::vector<Waiter> waiting_;
  Aim aim_;
  double reach_ = -1;
  ShortcutBound<Aim> shortcuts_;
  uint32_t aim_number_ = 0;
};

}  // namespace flownav::internal
