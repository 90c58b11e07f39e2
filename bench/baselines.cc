#include "bench/baselines.h"

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <cmath>
#include <cstddef>
#include <functional>
#include <queue>
#include <utility>

namespace flownav::bench {
namespace {

struct Arc {
  uint32_t weight;
};

constexpr std::array<Cell, 8> kMoves = {
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};
constexpr int kBucketBits = 8;

std::array<uint32_t, 2> StepWeights(float cost) {
  const float weight = std::nearbyint(cost * kDistancePerCell);
  return {static_cast<uint32_t>(weight),
          static_cast<uint32_t>(std::nearbyint(weight * 1.41421356f))};
}

}  // namespace

struct Baselines::Graph {
  boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Arc, boost::no_property,
                                     uint32_t, uint32_t>
      rows;
};

Baselines::Baselines(const Map& map)
    : nodes_(map.size()), graph_(std::make_unique<Graph>()), distances_(map.size()) {
  for (int k = 0; k < 8; ++k) offsets_[k] = kMoves[k].y * map.columns() + kMoves[k].x;
  std::vector<std::pair<uint32_t, uint32_t>> ends;
  std::vector<Arc> arcs;
  for (uint32_t index = 0; index < nodes_.size(); ++index) {
    const Cell cell = map.CellOf(index);
    if (!map.IsOpen(cell)) continue;
    nodes_[index].step = StepWeights(map.At(cell));
    for (int k = 0; k < 8; ++k) {
      const Cell to = cell + kMoves[k];
      if (!map.IsOpen(to) || !map.IsOpen({to.x, cell.y}) || !map.IsOpen({cell.x, to.y})) continue;
      nodes_[index].moves |= 1 << k;
      ends.emplace_back(index, map.Index(to));
      arcs.push_back({StepWeights(map.At(to))[k / 4]});
    }
  }
  graph_->rows = {boost::edges_are_sorted, ends.begin(), ends.end(), arcs.begin(),
                  static_cast<uint32_t>(nodes_.size())};
}

Baselines::~Baselines() = default;

template <class Improved>
void Baselines::Relax(uint32_t from, Improved improved) {
  const uint32_t at = distances_[from];
  const uint32_t moves = nodes_[from].moves;
#pragma GCC unroll 8
  for (int k = 0; k < 8; ++k) {
    if ((moves >> k & 1) == 0) continue;
    const uint32_t to = from + offsets_[k];
    const uint32_t now = at + nodes_[to].step[k / 4];
    const uint32_t before = distances_[to];
    if (now >= before) continue;
    distances_[to] = now;
    improved(to, now, before);
  }
}

const std::vector<uint32_t>& Baselines::Boost(uint32_t goal) {
  boost::dijkstra_shortest_paths_no_color_map(
      graph_->rows, goal,
      boost::weight_map(get(&Arc::weight, graph_->rows)).distance_map(distances_.data()));
  return distances_;
}

const std::vector<uint32_t>& Baselines::Heap(uint32_t goal) {
  distances_.assign(nodes_.size(), kUnreached);
  distances_[goal] = 0;
  std::priority_queue<uint64_t, std::vector<uint64_t>, std::greater<>> open;
  for (open.push(goal); !open.empty();) {
    const auto index = static_cast<uint32_t>(open.top());
    const auto at = static_cast<uint32_t>(open.top() >> 32);
    open.pop();
    if (at != distances_[index]) continue;
    Relax(index, [&](uint32_t to, uint32_t now, uint32_t) { open.push(uint64_t{now} << 32 | to); });
  }
  return distances_;
}

const std::vector<uint32_t>& Baselines::Bucket(uint32_t goal) {
  distances_.assign(nodes_.size(), kUnreached);
  distances_[goal] = 0;
  buckets_[0].push_back(goal);
  for (size_t level = 0, waiting = 1; waiting > 0; ++level) {
    std::vector<uint32_t>& bucket = buckets_[level % buckets_.size()];
    for (const uint32_t index : bucket) {
      if (distances_[index] >> kBucketBits != level) continue;
      Relax(index, [&](uint32_t to, uint32_t now, uint32_t before) {
        if (now >> kBucketBits == before >> kBucketBits) return;
        buckets_[(now >> kBucketBits) % buckets_.size()].push_back(to);
        ++waiting;
      });
    }
    waiting -= bucket.size();
    bucket.clear();
  }
  return distances_;
}

}  // namespace flownav::bench
