#include "nav/routes/atlas.h"

namespace flownav::internal {

PortalGraph& Atlas::GraphFor(Ground& ground) {
  PortalGraph& graph = graphs_.try_emplace(&ground, ground, cache_.pool()).first->second;
  graph.Sync();
  return graph;
}

void Atlas::DropRetired() {
  constexpr uint64_t kTicksKept = 16;
  ++ticks_;
  auto next = retired_.begin();
  for (; next != retired_.end() && next->tick + kTicksKept < ticks_; ++next) {
    // Only the cache owns an unused field, and it counts its owners.
    CachedField* field = next->field.lock().get();
    if (field != nullptr) cache_.DropIfUnused(*field);
  }
  retired_.erase(retired_.begin(), next);
}

}  // namespace flownav::internal
