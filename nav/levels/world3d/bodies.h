// Stepping a span of bodies, whatever their barriers come from.
#pragma once

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "flownav/world3d/bodies.h"
#include "nav/levels/world3d/surroundings.h"

namespace flownav::world3d {

absl::Status StepAmong(absl::Span<KinematicBody> bodies, float dt, const BodyOptions& options,
                       BarrierSource source);

}  // namespace flownav::world3d
