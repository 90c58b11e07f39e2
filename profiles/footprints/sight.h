// Rays for sight and bullets, against opaque cells and the exact shapes of obstacles. Any number of
// threads may cast them while nothing changes the world, and they allocate nothing.
#pragma once

#include <cstdint>
#include <optional>

#include "flownav/queries.h"
#include "profiles/footprints/obstacle_set.h"
#include "profiles/footprints/opaque_cells.h"
#include "profiles/footprints/probes.h"

namespace flownav::internal {

// `ray` is finite, and not for movement. With kAny, the members of a hit mean nothing.
std::optional<RayHit> CastSightOrShot(const ObstacleSet& obstacles, const Ray& ray,
                                      WantedHit wanted);

// Whether a unit of `profile` has a line to a point, with the default groups.
inline bool HasLine(const ObstacleSet& obstacles, uint8_t profile, Vec2 from, Vec2 to,
                    LinePurpose purpose, ObstacleId ignore = {}) {
  const Ray ray = {
      .from = from, .to = to, .purpose = purpose, .mover = {profile}, .ignore = ignore};
  return !CastSightOrShot(obstacles, ray, WantedHit::kAny);
}

// With no obstacle yet.
RayHit HitOf(const Ray& ray, Impact impact);

}  // namespace flownav::internal
