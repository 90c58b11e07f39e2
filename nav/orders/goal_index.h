// Finds the nearest parts of a goal that has many, such as all the trees of a forest.
//
// It is a binary tree of boxes, split at the median. A change to an obstacle refits the boxes above
// its leaf. The shape of the tree depends on history, so it may only decide how long a search
// takes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "flownav/goal.h"
#include "nav/fields/rim_watch.h"
#include "profiles/footprints/obstacle_set.h"
#include "profiles/footprints/plane.h"

namespace flownav::internal {

class GoalIndex {
 public:
  // A goal with fewer is as quickly gone through.
  static constexpr size_t kFewestParts = 8;

  // Which parts a search is for.
  enum Sort : uint8_t {
    kLive = 1,    // Any but the rim of an obstacle that is gone or inactive.
    kMiddle = 2,  // A point or an area.
    kGround = 4,  // An area or a retreat.
  };

  // `obstacles` must outlive this. Each call is given the same goal.
  GoalIndex(const Goal& goal, const ObstacleSet& obstacles);

  void CatchUp(const Goal& goal);
  bool IsCurrent() const { return rims_.IsCurrent(); }

  // Any number of threads may call these two at once.
  bool Has(Sort sort) const { return (nodes_[1].sorts & sort) != 0; }
  // Calls `visit(part)` for those that may be within the distance that it last returned, nearer
  // ones mostly first. That takes in every tie, also of lengths that were rounded to floats.
  void Search(Sort sort, Vec2d from, absl::FunctionRef<double(int part)> visit) const;

 private:
  // The children of node i are 2i and 2i + 1, and the second half of the nodes are the leaves.
  struct Node {
    Extent extent;
    uint8_t sorts = 0;  // Those of the parts below it.
    int part = -1;      // For a leaf.
  };

  Node LeafFor(const Goal& goal, int part) const;
  void Build(const Goal& goal);
  void Refit(size_t node);

  const ObstacleSet& obstacles_;
  RimWatch rims_;
  std::vector<Node> nodes_;
  std::vector<uint32_t> leaves_;  // By part.
  size_t moves_ = 0;              // Since the tree was built.
};

// GoalIndex::Search, or a visit to every part if `index` is null.
template <class Visit>
void SearchParts(const Goal& goal, const GoalIndex* index, GoalIndex::Sort sort, Vec2d from,
                 Visit visit) {
  if (index != nullptr) return index->Search(sort, from, visit);
  for (int part = 0; part < std::ssize(goal.parts()); ++part) visit(part);
}

}  // namespace flownav::internal
