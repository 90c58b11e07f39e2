// Rays against the exact shapes of obstacles, for sight and bullets.
#pragma once

#include <optional>

#include "flownav/queries.h"
#include "profiles/footprints/obstacle_set.h"
#include "profiles/footprints/probes.h"

namespace flownav::internal {

enum class WantedHit { kFirst, kAny };

// `ray` is finite, and not for movement.
std::optional<RayHit> CastAtShapes(const ObstacleSet& obstacles, const Ray& ray, WantedHit wanted);

// With no obstacle yet.
RayHit HitOf(const Ray& ray, Impact impact);

}  // namespace flownav::internal
