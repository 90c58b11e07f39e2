// A formation at a link. Its ranks cannot cross one, so it breaks them. Those who are through wait
// a little beyond the exit, and it forms again there when the last has come.
#pragma once

#include <cstdint>

#include "absl/types/span.h"
#include "nav/orders/tick.h"

namespace flownav::internal {

// Returns whether the squad is passing a link, and has then set the paces of those who wait.
// `slots` are its members who have a way.
bool LeadThroughLink(Tick& tick, uint32_t squad, absl::Span<const uint32_t> slots);

}  // namespace flownav::internal
