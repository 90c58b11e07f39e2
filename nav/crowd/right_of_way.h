// Friends who back off for a mover that they hold up.
//
// Rank alone cannot clear a narrow way: whoever loses has others behind it. So a mover that is held
// up claims the right of way. A friend in its path with a worse claim takes that claim over, steps
// aside if there is room and along the way if there is not, and so passes it on to those in its own
// path. The best claim always wins, and only gets better, so files take turns and never deadlock.
// One that comes out of a dead end has the better claim, since those who go in could never pass it.
#pragma once

#include <cstdint>

#include "nav/crowd/body.h"
#include "nav/crowd/step.h"

namespace flownav::internal {

inline uint32_t FileOf(const Body& mover) { return mover.party & (kNoParty | Body::kFile); }

// Whether a disc on `cell` is between walls that leave no room for another like it to pass.
bool IsInSingleFile(const Grid& grid, Cell cell, float radius);

// Adds to body `place` the claim that it holds, or its own if it has been `held_up` for long.
void SetOutClaim(Step& step, uint32_t place, float held_up);

inline uint32_t ClaimantOf(const Claim& claim) { return claim.right & kSlotMask; }

}  // namespace flownav::internal
