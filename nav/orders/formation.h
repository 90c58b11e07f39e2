// A squad on the march in formation.
//
// Its front moves along a line that follows the route, as fast as the members can keep up. A member
// that sees its slot steers by that. One that does not follows its own route, so a formation never
// keeps anyone from arriving. Near the goal the formation deploys: each slot becomes a place of its
// own, as for an order that keeps its shape.
#pragma once

#include "absl/types/span.h"
#include "nav/orders/kind.h"

namespace flownav::internal {

// The rest do not slow down for one who may never come.
inline bool IsWaitedFor(Member member) {
  return !member.duty().travelling()->stuck && !member.guide().cut_off();
}

// Moves the formation on, and sets the paces of `slots`: the members who have a way, in rising
// order. Adds to Tick::passing those for whom its goal was only a waypoint.
void LeadFormation(Tick& tick, uint32_t squad, absl::Span<const uint32_t> slots);

}  // namespace flownav::internal
