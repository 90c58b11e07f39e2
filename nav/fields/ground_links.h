// Keeps the arcs of one ground in step with the links and the cells, and tells where they lead.
//
// Regions are what can be walked, which is the same in both directions. Links may go one way, so
// they do not merge regions: they are the edges of a small directed graph over them.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "nav/fields/arcs.h"
#include "nav/fields/link_set.h"
#include "nav/fields/regions.h"
#include "profiles/hash_tables.h"

namespace flownav::internal {

// Which links the units of a ground may take.
struct LinkAccess {
  const LinkSet* links = nullptr;  // Null for none.
  uint8_t profile = 0;
  Gauge gauge = 0;
  Ground* exits_on = nullptr;  // If given, an exit needs room on this ground instead.

  LinkAccess WithExitsOn(Ground& ground) const { return {links, profile, gauge, &ground}; }
};

// Between calls to Sync, any number of threads may use it.
class GroundLinks {
 public:
  GroundLinks(Ground& ground, LinkAccess access) : ground_(ground), access_(access) {}

  const LinkAccess& access() const { return access_; }
  // It is another pointer only when the arcs, or the least weight of the ground, have changed.
  const ArcsPtr& arcs() const { return arcs_; }

  // The ground calls one of these for each edit, and then Sync.
  void NoteEdit(CellRect nodes);
  void NoteEditEverywhere() { revision_ = 0, roads_.reset(); }
  void Sync() {
    if (access_.links != nullptr && access_.links->revision() != revision_) FindArcs();
  }

  // One open node in each region, other than its own, that links let the open `node` get to.
  absl::InlinedVector<Cell, 8> LandingsFrom(Cell node);
  // Both nodes are open.
  bool Reaches(Cell from, Cell to);
  // As Regions::Search for what `search.reachable` can get to, but only the first in row order.
  Cell SearchReachable(NodeSearch search);

 private:
  struct Road {
    uint64_t region;  // That it leads to,
    Cell landing;     // and a node there.
  };
  using Roads = HashMap<uint64_t, std::vector<Road>>;  // By the region that they leave.

  void FindArcs();
  const Roads& FindRoads();

  Ground& ground_;
  LinkAccess access_;
  uint64_t revision_ = 0;  // Of the links. With 0, the arcs are due unless there never was a link.
  float least_cost_ = 0;
  ArcsPtr arcs_;
  HashSet<uint32_t> end_tiles_;  // Those with a node that an end could be on, open or not.

  std::mutex mutex_;
  std::optional<Roads> roads_;  // Found on first use.
};

}  // namespace flownav::internal
