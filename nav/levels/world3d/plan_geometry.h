// What Boost.Geometry does for this layer, behind a header that is quick to compile.
#pragma once

#include <memory>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "nav/levels/world3d/space.h"

namespace flownav::world3d {

// An R-tree of things by their bounds in plan. The order of what it finds depends on its history,
// so no result may depend on that.
class PlanIndex {
 public:
  struct Entry {
    Bounds bounds;
    const void* thing = nullptr;
  };

  explicit PlanIndex(absl::Span<const Entry> entries = {});
  PlanIndex(const PlanIndex&) = delete;
  PlanIndex& operator=(const PlanIndex&) = delete;
  ~PlanIndex();

  void Insert(const Entry& entry);
  void Remove(const Entry& entry);
  void ForEachTouching(const Bounds& area, absl::FunctionRef<void(const void*)> visit) const;

 private:
  struct Tree;
  std::unique_ptr<Tree> tree_;
};

// The convex hull in plan, at y = 0.
Outline PlanHull(absl::Span<const Point> points);

}  // namespace flownav::world3d
