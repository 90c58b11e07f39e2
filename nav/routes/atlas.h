// What all the routes of a world share: a portal graph for each ground, and the fields of legs that
// have just been walked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "nav/fields/field_cache.h"
#include "nav/routes/portal_graph.h"

namespace flownav::internal {

class Atlas {
 public:
  explicit Atlas(FieldCache& cache) : cache_(cache) {}

  // Returns the graph, already synced. The reference lasts as long as the atlas.
  PortalGraph& GraphFor(Ground& ground);

  // Notes that a route has let go of a field that is cheap to solve again.
  void Retire(const FieldPtr& field) { retired_.push_back({field, ticks_}); }
  // Call this once a tick. It drops the fields that nobody has taken up again for a while. They are
  // not dropped at once, because a rollback lets go of every field and then asks for most again.
  void DropRetired();

 private:
  struct Retired {
    std::weak_ptr<CachedField> field;
    uint64_t tick;
  };

  FieldCache& cache_;
  std::map<const Ground*, PortalGraph> graphs_;
  std::vector<Retired> retired_;  // The oldest first.
  uint64_t ticks_ = 0;
};

}  // namespace flownav::internal
