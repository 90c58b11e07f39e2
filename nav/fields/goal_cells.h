// A goal as nodes: where routes end on the ground as it is now, stand-ins included.
//
// Only the outline of an area is listed as seeds. A route from outside needs no more, and a node
// inside is recognised by testing it against the shape. So a retreat on a huge map costs no more
// than its circle.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "flownav/flow_field.h"
#include "flownav/goal.h"
#include "nav/fields/goal_places.h"
#include "nav/fields/ground.h"
#include "nav/fields/reach_places.h"
#include "nav/fields/rim_watch.h"
#include "profiles/footprints/box_index.h"
#include "profiles/footprints/obstacle_set.h"
#include "profiles/hash_tables.h"

namespace flownav::internal {

// Checks the numbers of a goal, and that its obstacles exist, and that it is within
// kMaxGoalOutline.
absl::Status CheckGoal(const Goal& goal, const ObstacleSet& obstacles);
absl::Status CheckGoalNumbers(const Goal& goal);

class GoalCells {
 public:
  struct Start {
    float distance = kInfinity;
    int part = -1;

    friend auto operator<=>(const Start&, const Start&) = default;
  };

  // The first three must outlive this. Nothing is worked out before the first Update. With a
  // `reach`, routes end wherever a part is within that.
  GoalCells(const Goal& goal, Ground& ground, const ObstacleSet& obstacles,
            std::optional<Reach> reach = {});

  // Recomputes each part that the `edited` nodes, or a change to its obstacle, could affect.
  // Returns the nodes whose SeedAt may have changed.
  std::vector<Cell> Update(absl::Span<const CellRect> edited);

  // The least start distance among the parts that include this open node. Ties go to the lower
  // index.
  Start StartAt(Cell node) const;
  // The start distance of a seed, or infinity for any other node, even one inside an area.
  float SeedAt(Cell node) const {
    return Contains(bounds_, node) ? FindSeed(node).distance : kInfinity;
  }
  // The least start distance of any part, and so a lower bound on every distance in the field.
  float least_start() const { return least_start_; }

  // Whether any seed can be reached from the open node, on foot or by links.
  bool IsReachableFrom(Cell node, Regions::Effort effort = Regions::kSure);

  bool has_reach() const { return reach_.has_value(); }
  // Whether a part has nodes of its own, rather than stand-ins or those in reach.
  bool IsExact(int part) const { return !reach_ && parts_[part].placement.depends_on.has_value(); }

  // Calls `visit(Cell, float start)` for the seeds of each part, so perhaps twice for a node.
  template <class Visit>
  void ForEachSeed(Visit visit) const {
    for (const Part& part : parts_) {
      for (const Cell seed : part.placement.seeds) visit(seed, part.start);
    }
  }
  // Calls `visit(Cell, float start)` for the seeds among `nodes`, in no fixed order.
  template <class Visit>
  void ForEachSeedIn(CellRect nodes, Visit visit) const {
    const CellRect within = Intersection(nodes, bounds_);
    if (std::ssize(seeds_) < within.columns * within.rows) {
      for (const auto& [key, starts] : seeds_) {
        if (Contains(within, CellOf(key))) visit(CellOf(key), starts.front().distance);
      }
      return;
    }
    ForEachCell(within, [&](Cell node) {
      if (const float start = FindSeed(node).distance; start < kInfinity) visit(node, start);
    });
  }
  std::vector<GoalCell> ListAll() const;
  // A sum over all that ForEachSeed visits. Saves hold it.
  uint32_t seed_digest() const { return seed_digest_; }
  // How many nodes are seeds with the least start distance.
  int cheapest_seeds() const { return cheapest_seeds_; }
  size_t parts() const { return parts_.size(); }
  // Rises whenever the inside of an area may have changed, which Update does not list.
  uint64_t area_revision() const { return area_revision_; }
  size_t bytes() const;

 private:
  struct Part {
    float start = 0;
    Placement placement;
    PlacedPtr obstacle;              // For a rim: what `placement` was worked out from.
    std::vector<PlacedPtr> screens;  // Likewise, for a reach that needs a line.
    bool known = false;
  };
  struct Entry {
    Box bounds;  // Of the nodes that the part depends on.
    uint32_t slot;
  };

  Start FindSeed(Cell node) const;
  bool IsCurrent(int index, absl::Span<const CellRect> edited) const;
  std::vector<PlacedPtr> ScreensOf(const Placement& placement) const;
  void Replace(int index, Placement placement, std::vector<Cell>& changed);
  // Where a part is in `by_place_`, or nothing for one that belongs in `unplaced_`.
  std::optional<Box> PlaceOf(const Placement& placement) const;
  bool ReachesNearParts(Cell node);
  bool IsWalkableFrom(Cell node, Regions::Effort effort);

  const Goal& goal_;
  Ground& ground_;
  const ObstacleSet& obstacles_;
  std::optional<Reach> reach_;

  std::vector<Part> parts_;
  float least_start_ = kInfinity;
  uint64_t area_revision_ = 0;
  int areas_ = 0;     // How many parts have an area,
  int occupied_ = 0;  // and how many have any node.
  uint32_t seed_digest_ = 0;
  int cheapest_seeds_ = 0;

  // An edit or a question concerns only the parts that are near it, and the unplaced ones.
  std::unique_ptr<BoxIndex<Entry>> by_place_;  // Null for a goal of few parts.
  std::vector<int> unplaced_;
  RimWatch rims_;
  ArcsPtr arcs_;  // Those that the areas were placed for.

  HashMap<uint32_t, absl::InlinedVector<Start, 2>> seeds_;
  CellRect bounds_;                            // Covers every seed.
  std::optional<std::vector<Patch>> patches_;  // The patches with seeds, found on first use.
};

}  // namespace flownav::internal
