// libtcod's Dijkstra grid. On a TCOD_Map it cuts corners, knows no costs and takes a diagonal as
// 1.41, so it would solve another graph. Its callback form is given flownav's moves and weights
// from a table instead, and must then give the same distances.
#include "bench/peers/field_peer.h"

#ifdef FLOWNAV_HAVE_TCOD
#include <libtcod/path.h>

#include <algorithm>
#endif

namespace flownav::bench {

#ifdef FLOWNAV_HAVE_TCOD
namespace {

class TcodPeer final : public FieldPeer {
 public:
  explicit TcodPeer(const StepTable& table)
      : table_(table),
        grid_(TCOD_dijkstra_new_using_function(table.columns, table.rows, StepCost, this, 1),
              TCOD_dijkstra_delete) {
    std::fill_n(grid_->distances, table.nodes.size(), 0);
    std::fill_n(grid_->nodes, table.nodes.size(), 0);
  }

  // Its getter would round the distances to floats.
  std::span<const uint32_t> Solve(Cell goal) override {
    TCOD_dijkstra_compute(grid_.get(), goal.x, goal.y);
    return {grid_->distances, table_.nodes.size()};
  }

  // A distance and a place in the queue for each cell. It reserves more, but never touches it.
  size_t CountBytes() const override {
    return table_.CountBytes() + 2 * sizeof(uint32_t) * table_.nodes.size();
  }

 private:
  // libtcod multiplies this by 100 and drops the fraction. Zero forbids the step.
  static float StepCost(int from_x, int from_y, int to_x, int to_y, void* peer) {
    static constexpr std::array<uint8_t, 9> kMoveAt = {7, 3, 5, 1, 0, 0, 6, 2, 4};
    const StepTable& table = static_cast<TcodPeer*>(peer)->table_;
    const int move = kMoveAt[3 * (to_y - from_y + 1) + to_x - from_x + 1];
    if ((table.nodes[table.Index({from_x, from_y})].moves >> move & 1) == 0) return 0;
    return (static_cast<float>(table.nodes[table.Index({to_x, to_y})].step[move / 4]) + 0.5f) *
           0.01f;
  }

  const StepTable& table_;
  std::unique_ptr<TCOD_Dijkstra, void (*)(TCOD_Dijkstra*)> grid_;
};

}  // namespace

std::unique_ptr<FieldPeer> MakeTcodPeer(const StepTable& table) {
  // Past this a weight would not come through a float unchanged.
  if (table.heaviest > 1 << 20) throw PeerUnavailable("the map's costs are too high for it");
  return std::make_unique<TcodPeer>(table);
}
#else
std::unique_ptr<FieldPeer> MakeTcodPeer(const StepTable& /*table*/) {
  throw PeerUnavailable("it was not found when this was built (libtcod-dev)");
}
#endif

}  // namespace flownav::bench
