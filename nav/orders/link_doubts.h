// Has squads look at their routes again when the links that they may take have changed.
#pragma once

#include "absl/types/span.h"
#include "nav/orders/edit_notes.h"

namespace flownav::internal {

struct Tick;

// For a change of the links themselves. One link can shorten a route that lies anywhere.
void DoubtAllRoutes(Tick& tick);

// For edits that may have built over the end of a link, or cleared one.
void DoubtForLinkEnds(Tick& tick, absl::Span<const EditNote> notes);

// Returns whether the links have changed since the last call. It changes no state.
bool NoticeLinks(Tick& tick);

}  // namespace flownav::internal
