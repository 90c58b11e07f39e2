// The links of a world, as the game gave them.
#pragma once

#include <cstdint>
#include <set>

#include "absl/status/statusor.h"
#include "flownav/links.h"
#include "profiles/grid/profiles.h"
#include "profiles/grid/slot_table.h"

namespace flownav::internal {

absl::Status CheckLink(const GridGeometry& grid, const Link& link);

// Units whose squares of cells are equal share their fields, unless some link's `max_radius` lies
// between their radii. A unit's gauge is the greatest such limit that it exceeds, or 0.
using Gauge = float;

class LinkSet {
 public:
  using State = SlotTable<Link>;

  explicit LinkSet(const Profiles& profiles) : profiles_(profiles) {}

  absl::StatusOr<LinkId> Add(const Link& link);
  absl::Status Remove(LinkId id);
  // Null for a stale id.
  const Link* Find(LinkId id) const { return state_.Find(id.value).get(); }

  // Hashing fills in the digests that the state remembers.
  State& state() { return state_; }
  const State& state() const { return state_; }
  bool empty() const { return state_.count == 0; }
  // The profiles must already be those of the same moment.
  void Restore(State state);
  void NoteChangeOfView() { revision_ += empty() ? 0 : 1; }
  // Rises whenever any unit may have gained or lost a link.
  uint64_t revision() const { return revision_; }

  // `radius` is one that a unit may have.
  Gauge GaugeOf(float radius) const { return limits_.empty() ? 0 : FindGauge(radius); }
  // Whether the link is for units that need a square of `cells` on `profile`, and have `gauge`.
  bool Admits(const Link& link, uint8_t profile, int cells, Gauge gauge) const;

 private:
  Gauge FindGauge(float radius) const;
  // The side of the square for a radius, which may be past the widest unit's.
  int CellsFor(float radius) const;

  const Profiles& profiles_;
  State state_;
  std::multiset<float> limits_;  // The `max_radius` of each link that has one.
  uint64_t revision_ = 0;
};

}  // namespace flownav::internal
