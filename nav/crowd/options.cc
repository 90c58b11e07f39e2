#include "nav/crowd/options.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/fields/terrain.h"
#include "profiles/grid/checks.h"

namespace flownav::internal {

absl::Status CheckPosition(const GridGeometry& grid, Vec2 position) {
  FLOWNAV_RETURN_IF_ERROR(CheckFinite("the agent's position", position));
  if (grid.CellAt(position)) return absl::OkStatus();
  return absl::OutOfRangeError(
      absl::StrFormat("the agent's position (%g, %g) is off the grid", position.x, position.y));
}

absl::Status CheckSightRange(const GridGeometry& grid, float range) {
  FLOWNAV_RETURN_IF_ERROR(CheckNotNegative("sight_range", range));
  if (std::max(grid.columns, grid.rows) <= kMaxSightCells ||
      range <= kMaxSightCells * grid.cell_size) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(absl::StrFormat(
      "sight_range is %g, but on a grid this large the limit is %d cells", range, kMaxSightCells));
}

absl::Status CheckOptions(const GridGeometry& grid, const AgentOptions& options) {
  FLOWNAV_RETURN_IF_ERROR(CheckPosition(grid, options.position));
  FLOWNAV_RETURN_IF_ERROR(CheckPositive("radius", options.radius));
  FLOWNAV_RETURN_IF_ERROR(UnitSize::ForRadius(options.radius, grid.cell_size).status());
  FLOWNAV_RETURN_IF_ERROR(CheckPositive("speed", options.speed));
  FLOWNAV_RETURN_IF_ERROR(CheckFinite("heading", options.heading));
  if (options.heading == Vec2{}) return absl::InvalidArgumentError("heading must not be zero");
  FLOWNAV_RETURN_IF_ERROR(CheckPositive("acceleration", options.acceleration.value_or(1)));
  FLOWNAV_RETURN_IF_ERROR(CheckPositive("turn_rate", options.turn_rate.value_or(1)));
  FLOWNAV_RETURN_IF_ERROR(CheckSightRange(grid, options.sight_range));
  return CheckPositive("mass", options.mass.value_or(1));
}

}  // namespace flownav::internal
