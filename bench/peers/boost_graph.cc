// Boost.Graph's Dijkstra on its fastest graph type, compressed sparse rows.
#include <bit>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <utility>
#include <vector>

#include "bench/peers/field_peer.h"

namespace flownav::bench {
namespace {

class BoostPeer final : public FieldPeer {
 public:
  explicit BoostPeer(const StepTable& table) : table_(table), distances_(table.nodes.size()) {
    size_t count = 0;
    for (const StepTable::Node& node : table.nodes) count += std::popcount(node.moves);
    std::vector<std::pair<uint32_t, uint32_t>> ends;
    std::vector<Arc> arcs;
    ends.reserve(count);
    arcs.reserve(count);
    for (uint32_t from = 0; from < table.nodes.size(); ++from) {
      for (int k = 0; k < 8; ++k) {
        if ((table.nodes[from].moves >> k & 1) == 0) continue;
        const uint32_t to = from + table.offsets[k];
        ends.emplace_back(from, to);
        arcs.push_back({table.nodes[to].step[k / 4]});
      }
    }
    graph_ = std::make_unique<Graph>(boost::edges_are_sorted, ends.begin(), ends.end(),
                                     arcs.begin(), static_cast<uint32_t>(table.nodes.size()),
                                     static_cast<uint32_t>(count));
  }

  std::span<const uint32_t> Solve(Cell goal) override {
    boost::dijkstra_shortest_paths_no_color_map(
        *graph_, table_.Index(goal),
        boost::weight_map(get(&Arc::weight, *graph_)).distance_map(distances_.data()));
    return distances_;
  }

  // A row start and a distance for each cell, and a target and a weight for each arc.
  size_t CountBytes() const override {
    return 2 * sizeof(uint32_t) * (distances_.size() + num_edges(*graph_));
  }

 private:
  struct Arc {
    uint32_t weight;
  };
  using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Arc,
                                                   boost::no_property, uint32_t, uint32_t>;

  const StepTable& table_;
  std::unique_ptr<Graph> graph_;
  std::vector<uint32_t> distances_;
};

}  // namespace

std::unique_ptr<FieldPeer> MakeBoostPeer(const StepTable& table) {
  return std::make_unique<BoostPeer>(table);
}

}  // namespace flownav::bench
