// Checks of the numbers that callers give, with errors that name them.
#pragma once

#include <string_view>

#include "absl/status/status.h"
#include "flownav/world3d/world3d.h"

namespace flownav::world3d {

absl::Status CheckRange(std::string_view what, float value, float least = -kMaxCoordinate3d,
                        float most = kMaxCoordinate3d);
absl::Status CheckAboveZero(std::string_view what, float value, float most = kMaxCoordinate3d);
absl::Status CheckVector(std::string_view what, Vec3 value, float least = -kMaxCoordinate3d);
absl::Status CheckSlope(float max_slope);
absl::Status CheckWalker(const Walker& walker);

// The greatest rise over run that counts as no steeper than `max_slope`.
double GradientLimit(float max_slope);

}  // namespace flownav::world3d
