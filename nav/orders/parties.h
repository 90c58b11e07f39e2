// Sorts the members of a squad who need a route into those who can share one.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "nav/orders/marches.h"

namespace flownav::internal {

// Members of one squad, profile and size, while their route is being found.
struct Party {
  uint32_t squad = kNoSquad;
  std::vector<uint32_t> slots = {};
  uint32_t leader = kNoSlot;  // The route is searched from where it stands.
  uint32_t march = kNoMarch;  // The one that they have, if they are only looking again.
  // They are so scattered, or their goal has so many parts, that one field to it is the cheaper
  // way.
  bool horde = false;

  // These are filled in by the search.
  PortalGraph* graph = nullptr;
  std::shared_ptr<Route> goal = {};
  Stop stop = {};
  std::optional<Chart> chart = {};
  bool keeps_waypoint = false;  // The chart goes on from the march's present waypoint.
};

// For briefed members of one squad, in rising order. Threads may call it for different squads.
std::vector<Party> FormParties(const Tick& tick, absl::Span<const uint32_t> slots);

// The party of a march that doubts its route, unless none of its members has a way just now.
std::optional<Party> PartyOfMarch(const Tick& tick, uint32_t squad, uint32_t march);

// How near to its waypoint a march of this party may come.
float LeadOf(const Tick& tick, const Party& party);

}  // namespace flownav::internal
