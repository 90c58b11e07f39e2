// The links, and the agents that are on them.
#include <cmath>
#include <memory>

#include "absl/strings/str_format.h"
#include "nav/state/sections.h"
#include "nav/state/slot_codec.h"
#include "profiles/status_macros.h"

namespace flownav::internal {
namespace {

bool CanRide(const Ride& ride, const GridGeometry& grid, const CrowdState& crowd, uint32_t slot) {
  return slot < crowd.agents.size() && crowd.agents[slot].alive &&
         !crowd.agents[slot].options.active && grid.CellAt(ride.exit) && ride.cost >= 0 &&
         ride.cost <= kMaxStartCost && ride.paid_before >= 0 && ride.paid >= ride.paid_before &&
         std::isfinite(ride.paid) && ride.tick <= crowd.tick && ride.rest >= 0;
}

}  // namespace

void PutLinks(const LinkSet::State& links, const Rides& rides, Writer& out) {
  PutSlots(links, out, [&](const Link& link) { out.Put(link); });
  out.Put(rides);
}

SavedLinks TakeLinks(const GridGeometry& grid, const CrowdState& crowd, Decoder& in) {
  SavedLinks saved;
  saved.links = TakeSlots<Link>("the number of links", kMaxLinks, in,
                                [&]() -> absl::StatusOr<LinkSet::State::Ptr> {
                                  const auto link = in.Take<Link>();
                                  FLOWNAV_RETURN_IF_ERROR(CheckLink(grid, link));
                                  return std::make_shared<const Link>(link);
                                });
  in.Get(saved.rides);
  for (const auto& [slot, ride] : saved.rides) {
    if (CanRide(ride, grid, crowd, slot)) continue;
    in.Fail(absl::StrFormat("agent slot %d is on a link in a way that cannot be", slot));
  }
  if (saved.links.used == 0) in.Fail("there never was a link");
  return saved;
}

void HashLinks(LinkSet::State& links, const Rides& rides, Hasher& out) {
  if (links.used == 0) return;
  HashSlots(links, out, [](const Link& link, Hasher& hash) { hash.Put(link); });
  out.Put(rides);
}

}  // namespace flownav::internal
