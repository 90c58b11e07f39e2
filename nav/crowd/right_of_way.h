// Friends who back off for a mover that they hold up.
//
// Rank alone cannot clear a narrow way: whoever loses has others behind it. So a mover that is held
// up claims the right of way. A friend in its path with a worse claim takes that claim over, steps
// aside if there is room and along the way if there is not, and so passes it on to those in its own
// path. The best claim always wins, and only gets better, so files take turns and never deadlock.
#pragma once

#include <cstdint>

#include "nav/crowd/body.h"
#include "nav/crowd/step.h"

namespace flownav::internal {

// The lower goes first: by priority, then by mass to the nearest power of two, then by what is left
// of its route. Traffic is left out of that, or turns would change with the prices.
inline uint64_t RightOf(const Body& mover) {
  const uint64_t lightness = 255 - (std::bit_cast<uint32_t>(mover.mass) >> 23 & 255);
  const uint64_t left = (std::bit_cast<uint32_t>(mover.left) & 0x7fffffff) >> 4;
  return uint64_t{mover.lowliness()} << 56 | lightness << 48 | left << kSlotBits | mover.slot();
}

inline uint32_t FileOf(const Body& mover) { return mover.party & (kNoParty | Body::kFile); }

// Adds to body `place` the claim that it holds, or its own if it has been `held_up` for long.
void SetOutClaim(Step& step, uint32_t place, float held_up);

inline uint32_t ClaimantOf(const Claim& claim) { return claim.right & kSlotMask; }

}  // namespace flownav::internal
