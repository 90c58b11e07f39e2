// Dijkstra's algorithm on a bucket queue and on a binary heap, and A*, as fast as plain code gets.
#include <algorithm>
#include <bit>
#include <cstdlib>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include "bench/peers/a_star.h"
#include "bench/peers/field_peer.h"

namespace flownav::bench {
namespace {

// Calls `improved(move, to, now, before)` for each neighbour that is nearer by way of `from`.
template <class Improved>
void Relax(const StepTable& table, std::vector<uint32_t>& distances, uint32_t from,
           Improved improved) {
  const uint32_t at = distances[from];
  const uint32_t moves = table.nodes[from].moves;
#pragma GCC unroll 8
  for (int k = 0; k < 8; ++k) {
    if ((moves >> k & 1) == 0) continue;
    const uint32_t to = from + table.offsets[k];
    const uint32_t now = at + table.nodes[to].step[k / 4];
    const uint32_t before = distances[to];
    if (now >= before) continue;
    distances[to] = now;
    improved(k, to, now, before);
  }
}

class TablePeer : public FieldPeer {
 public:
  explicit TablePeer(const StepTable& steps) : table(steps), distances(steps.nodes.size()) {}

  size_t CountBytes() const override {
    return table.CountBytes() + distances.size() * sizeof(uint32_t);
  }

 protected:
  uint32_t Start(Cell goal) {
    distances.assign(distances.size(), kUnreached);
    distances[table.Index(goal)] = 0;
    return table.Index(goal);
  }

  const StepTable& table;
  std::vector<uint32_t> distances;
};

class HeapPeer final : public TablePeer {
 public:
  using TablePeer::TablePeer;

  std::span<const uint32_t> Solve(Cell goal) override {
    std::priority_queue<uint64_t, std::vector<uint64_t>, std::greater<>> open;
    for (open.push(Start(goal)); !open.empty();) {
      const auto index = static_cast<uint32_t>(open.top());
      const auto at = static_cast<uint32_t>(open.top() >> 32);
      open.pop();
      if (at != distances[index]) continue;
      Relax(table, distances, index,
            [&](int, uint32_t to, uint32_t now, uint32_t) { open.push(uint64_t{now} << 32 | to); });
    }
    return distances;
  }
};

// Dial's algorithm. A bucket is no wider than any step, so it needs no order.
class BucketPeer final : public TablePeer {
 public:
  explicit BucketPeer(const StepTable& steps)
      : TablePeer(steps), bits_(static_cast<int>(std::bit_width(steps.lightest[0])) - 1) {
    constexpr uint32_t kMostBuckets = 1 << 16;
    const uint32_t span = (steps.heaviest >> bits_) + 2;
    if (span > kMostBuckets) throw PeerUnavailable("the map's costs are too far apart for it");
    buckets_.resize(std::bit_ceil(span));
  }

  std::span<const uint32_t> Solve(Cell goal) override {
    const int bits = bits_;
    const size_t mask = buckets_.size() - 1;
    std::vector<uint32_t>* const buckets = buckets_.data();
    buckets[0].push_back(Start(goal));
    for (size_t level = 0, waiting = 1; waiting > 0; ++level) {
      std::vector<uint32_t>& bucket = buckets[level & mask];
      for (const uint32_t index : bucket) {
        if (distances[index] >> bits != level) continue;
        Relax(table, distances, index, [&](int, uint32_t to, uint32_t now, uint32_t before) {
          if (now >> bits == before >> bits) return;
          buckets[now >> bits & mask].push_back(to);
          ++waiting;
        });
      }
      waiting -= bucket.size();
      bucket.clear();
    }
    return distances;
  }

 private:
  int bits_;
  std::vector<std::vector<uint32_t>> buckets_;
};

}  // namespace

std::unique_ptr<FieldPeer> MakeBucketPeer(const StepTable& table) {
  return std::make_unique<BucketPeer>(table);
}

std::unique_ptr<FieldPeer> MakeHeapPeer(const StepTable& table) {
  return std::make_unique<HeapPeer>(table);
}

AStar::AStar(const StepTable& table)
    : table_(table), distances_(table.nodes.size(), FieldPeer::kUnreached) {}

uint32_t AStar::Distance(Cell from, Cell goal) {
  const auto least_left = [&](Cell cell) {
    const uint32_t x = std::abs(cell.x - from.x);
    const uint32_t y = std::abs(cell.y - from.y);
    return std::min(x, y) * table_.lightest[1] +
           (std::max(x, y) - std::min(x, y)) * table_.lightest[0];
  };
  // Of equal estimates the one that has come farthest goes first, or open ground would be flooded.
  using Entry = std::pair<uint64_t, Cell>;
  const auto later = [](const Entry& a, const Entry& b) { return a.first > b.first; };
  std::priority_queue<Entry, std::vector<Entry>, decltype(later)> open(later);
  const auto push = [&](Cell cell, uint32_t distance) {
    open.emplace(uint64_t{distance + least_left(cell)} << 32 | ~distance, cell);
    touched_.push_back(table_.Index(cell));
  };
  distances_[table_.Index(goal)] = 0;
  for (push(goal, 0); !open.empty();) {
    const uint32_t distance = ~static_cast<uint32_t>(open.top().first);
    const Cell cell = open.top().second;
    open.pop();
    if (cell == from) return distance;
    if (distance != distances_[table_.Index(cell)]) continue;
    Relax(table_, distances_, table_.Index(cell),
          [&](int move, uint32_t, uint32_t now, uint32_t) { push(cell + kMoves[move], now); });
  }
  return FieldPeer::kUnreached;
}

void AStar::Reset() {
  for (const uint32_t index : touched_) distances_[index] = FieldPeer::kUnreached;
  touched_.clear();
}

}  // namespace flownav::bench
