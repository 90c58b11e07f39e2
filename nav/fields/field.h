// One flow field: a goal and a solver, kept in step with the world, and the answers read from them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "flownav/flow_field.h"
#include "nav/fields/direction.h"
#include "nav/fields/goal_cells.h"
#include "nav/fields/repair.h"
#include "nav/fields/solver.h"

namespace flownav::internal {

// All that a field knows about one node.
struct NodeAnswer {
  SampleState state = SampleState::kBlocked;  // Or kMoving, kArrived or kUnreachable.
  float distance = kInfinity;
  Heading heading = {};  // When moving.
  float weight = 0;      // When moving.
  int part = -1;         // When arrived.
  bool roomy = false;    // When moving: whether all eight steps are allowed.
  bool level = false;    // When moving: whether its whole tile has one weight.
  // If the way on is a link. The walk ends here, so the state is then kArrived, but at no part.
  const Arc* arc = nullptr;
};

// `node` must be open, and its distance final. `tile` is its tile, or null if the solver has none.
NodeAnswer ReadNode(const Solver& solver, const Tile* tile, Cell node, GoalCells::Start start);

FlowSample ToSample(const NodeAnswer& answer, float cell_size);
// The sample for a point with no room to stand. `way_out` is the nearest place with room, if any.
FlowSample BlockedSample(Vec2 point, std::optional<Vec2> way_out);
// The centre of the open node nearest to the centre of `cell`.
std::optional<Vec2> WayOutOf(Ground& ground, Cell cell);

// Call Sync before anything else, and again after any change to the world. Once their ground is
// synced, different fields may be used on different threads.
class Field {
 public:
  struct Work {
    uint64_t visits = 0;
    uint64_t repaired = 0;
    uint64_t restarts = 0;
  };

  // `goal` must outlive the field.
  Field(const Goal& goal, Metric metric, Ground& ground, const ObstacleSet& obstacles,
        TilePool& pool, std::optional<Reach> reach = {})
      : goal_(goal), reach_(reach), obstacles_(obstacles), solver_(ground, pool, metric) {}

  Ground& ground() const { return solver_.ground(); }
  const Goal& goal() const { return goal_; }
  Metric metric() const { return solver_.metric(); }

  bool IsSynced() const {
    return cells_ && grid_revision_ == ground().grid().revision() &&
           obstacle_revision_ == obstacles_.revision() && sight_revision_ == SightRevision() &&
           solver_.arcs() == ground().arcs();
  }
  void Sync() {
    if (!IsSynced()) CatchUp();
  }
  void Evict();
  // While this stays the same, so does every answer that was given for a node with a route. It can
  // also rise when nothing has changed, so use it only to decide when to ask again.
  uint64_t version() const { return version_; }

  // The answer if it takes no solving. This writes nothing, so threads may share one field for it.
  std::optional<NodeAnswer> Peek(Cell node) const;
  // The same for a node that is moving, but with no heading, which takes most of the time.
  std::optional<NodeAnswer> PeekDistance(Cell node) const;
  // These ask for the memory that those two will read.
  HWY_INLINE void Prefetch(Cell node) const { solver_.PrefetchLook(node); }
  HWY_INLINE void PrefetchDistance(Cell node) const { solver_.PrefetchRead(node); }
  // Nothing if `budget` visits were not enough. It solves no farther than the distance `most`, and
  // may call a node that lies beyond that kUnreachable.
  std::optional<NodeAnswer> Ask(Cell node, int64_t& budget, float most);
  NodeAnswer Ask(Cell node, float most = kInfinity) {
    int64_t unlimited = std::numeric_limits<int64_t>::max();
    return *Ask(node, unlimited, most);
  }

  FlowSample Sample(Vec2 point);
  void SolveAll();
  std::vector<float> ReadDistances();
  GoalCells& cells() { return *cells_; }

  // Totals since the field was made.
  Work work() const { return {solver_.visits(), repairs_.repaired, repairs_.restarts}; }
  WorkLog& log() { return solver_.log(); }
  size_t tiles() const { return solver_.tiles(); }
  size_t bytes() const { return solver_.bytes() + (cells_ ? cells_->bytes() : 0); }

 private:
  // A wall can come or go beneath an obstacle, and so change lines but no node.
  uint64_t SightRevision() const {
    return reach_ && reach_->line ? ground().grid().sight_revision() : 0;
  }
  void CatchUp();
  bool TryRepair();

  const Goal& goal_;
  std::optional<Reach> reach_;
  const ObstacleSet& obstacles_;
  Solver solver_;
  std::optional<GoalCells> cells_;  // Unset before first use, and after an eviction.
  std::optional<Repair> repair_;    // Unset whenever `cells_` is.
  Repair::Totals repairs_;
  uint64_t grid_revision_ = 0;
  uint64_t obstacle_revision_ = 0;
  uint64_t sight_revision_ = 0;
  float least_cost_ = 0;  // The profile's least cost at the last Sync.
  uint64_t version_ = 0;
};

}  // namespace flownav::internal
