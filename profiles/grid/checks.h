// Checks on the numbers that callers pass in, with errors that name the cause.
#pragma once

#include <string_view>

#include "absl/status/status.h"
#include "flownav/geometry.h"
#include "profiles/status_macros.h"

namespace flownav::internal {

absl::Status CheckFinite(std::string_view name, float value);
absl::Status CheckFinite(std::string_view name, Vec2 point);
// These two also ask for a finite value.
absl::Status CheckPositive(std::string_view name, float value);
absl::Status CheckNotNegative(std::string_view name, float value);
absl::Status CheckCost(std::string_view name, float cost);

}  // namespace flownav::internal
