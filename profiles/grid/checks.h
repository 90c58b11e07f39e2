// Checks on the numbers that callers pass in, with errors that name the cause.
#pragma once

#include <cmath>
#include <cstdint>
#include <string_view>

#include "absl/status/status.h"
#include "flownav/geometry.h"
#include "profiles/status_macros.h"

namespace flownav::internal {

inline bool IsFinite(Vec2 point) { return std::isfinite(point.x) && std::isfinite(point.y); }

absl::Status CheckFinite(std::string_view name, float value);
absl::Status CheckFinite(std::string_view name, Vec2 point);
// These two also ask for a finite value.
absl::Status CheckPositive(std::string_view name, float value);
absl::Status CheckNotNegative(std::string_view name, float value);
absl::Status CheckCost(std::string_view name, float cost);

// Whether all its cells are on the grid.
absl::Status CheckRect(const GridGeometry& grid, CellRect rect);
// That, and whether there is one of `what` for each.
absl::Status CheckValuesFor(const GridGeometry& grid, CellRect rect, uint64_t count,
                            std::string_view what);

absl::Status StaleIdError(std::string_view kind, uint64_t id);

}  // namespace flownav::internal
