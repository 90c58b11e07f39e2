// A mover's way round those who stand firm, which its route sees late, and only as whole nodes.
//
// It keeps a hand on the nearest of them until the way is clear from a better place than any
// before. Leaving as soon as the way looks clear would lead it back into every bay.
#pragma once

#include <cstdint>
#include <optional>

#include "nav/crowd/step.h"

namespace flownav::internal {

// The unit direction for body `place` to take instead of `way`, or zero if it is shut in. Starts
// and ends its detour.
Vec2 GoRound(const Step& step, uint32_t place, Vec2 way, std::optional<Detour>& detour);

// Whether the `way` of body `place` leads into one who stands firm, or into the queue before one.
bool IsHeldUp(const Step& step, uint32_t place, Vec2 way);

// For a detour beside a wall, which allows `share` of its next stride. Sends it round the other way
// if it has run into that wall, or ends it if there is no way round, and then returns true.
bool MeetsWall(const Step& step, uint32_t place, Vec2 way, float share,
               std::optional<Detour>& present);

}  // namespace flownav::internal
