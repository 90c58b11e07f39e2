// Tells which rims of a goal have had their obstacle changed, without a look at the others.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <variant>
#include <vector>

#include "flownav/goal.h"
#include "profiles/footprints/obstacle_set.h"

namespace flownav::internal {

class RimWatch {
 public:
  // `obstacles` must outlive this.
  RimWatch(const Goal& goal, const ObstacleSet& obstacles)
      : obstacles_(obstacles), revision_(obstacles.revision()) {
    for (int i = 0; i < std::ssize(goal.parts()); ++i) {
      const auto* rim = std::get_if<GoalRim>(&goal.parts()[i].place);
      if (rim != nullptr) rims_.emplace_back(SlotOf(rim->obstacle.value), i);
    }
    std::sort(rims_.begin(), rims_.end());
  }

  bool IsCurrent() const { return revision_ == obstacles_.revision(); }

  // Calls `visit(part)`, at least once, for each that may have changed since the last call.
  template <class Visit>
  void TakeChanges(Visit visit) {
    const auto changes = obstacles_.ChangesSince(std::exchange(revision_, obstacles_.revision()));
    if (!changes || changes->size() > rims_.size()) {
      for (const auto& [slot, part] : rims_) visit(part);
      return;
    }
    for (const ObstacleSet::Logged change : *changes) {
      auto rim = std::lower_bound(rims_.begin(), rims_.end(), std::pair(change.slot, 0));
      for (; rim != rims_.end() && rim->first == change.slot; ++rim) visit(rim->second);
    }
  }

  size_t bytes() const { return rims_.capacity() * sizeof(rims_[0]); }

 private:
  const ObstacleSet& obstacles_;
  uint64_t revision_;
  std::vector<std::pair<uint32_t, int>> rims_;  // The slot of an obstacle and a part, in order.
};

}  // namespace flownav::internal
