// Movers that come against each other in a narrow way, and pass through each other.
//
// At a bend, the higher rank pushes the lower into the wall and not back along the way, so two
// files that meet there would stay for good. Those who go the same way must still queue.
//
// Mates that have arrived can plug a narrow way too, and two can wedge each other in a door.
// A mover passes through those likewise.
#pragma once

#include "nav/orders/tick.h"

namespace flownav::internal {

// Sets Guide::slips_past for each stuck agent that is jammed so. It reads fields where they may not
// be solved yet, and so belongs to the phase of the guides.
void NoteJams(Tick& tick);

}  // namespace flownav::internal
