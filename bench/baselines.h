// The yardsticks for field speed: three whole-map octile Dijkstra solvers on integer weights.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "bench/maps/map.h"

namespace flownav::bench {

// The constructor builds the graph and the move masks, and is never timed. Each solver returns the
// distance of every cell from `goal`, a cell's index, and the next call overwrites it.
class Baselines {
 public:
  static constexpr uint32_t kUnreached = UINT32_MAX;

  explicit Baselines(const Map& map);
  ~Baselines();

  // Boost.Graph on its fastest graph type, compressed sparse rows.
  const std::vector<uint32_t>& Boost(uint32_t goal);
  const std::vector<uint32_t>& Heap(uint32_t goal);
  // Dial's algorithm. A bucket is narrower than any step, so it needs no order. Costs 0.65 to 25.
  const std::vector<uint32_t>& Bucket(uint32_t goal);

 private:
  struct Node {
    std::array<uint32_t, 2> step = {};  // Straight, diagonal.
    uint8_t moves = 0;
  };
  struct Graph;

  template <class Improved>
  void Relax(uint32_t from, Improved improved);

  std::vector<Node> nodes_;
  std::array<int, 8> offsets_ = {};
  std::unique_ptr<Graph> graph_;
  std::vector<uint32_t> distances_;
  std::array<std::vector<uint32_t>, 64> buckets_;
};

}  // namespace flownav::bench
