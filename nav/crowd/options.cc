#include "nav/crowd/options.h"

#include "absl/strings/str_format.h"
#include "nav/fields/terrain.h"
#include "profiles/grid/checks.h"

namespace flownav::internal {

absl::Status CheckPosition(const GridGeometry& grid, Vec2 position) {
  FLOWNAV_RETURN_IF_ERROR(CheckFinite("the agent's position", position));
  if (grid.CellAt(position)) return absl::OkStatus();
  return absl::OutOfRangeError(
      absl::StrFormat("the agent's position (%g, %g) is off the grid", position.x, position.y));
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
  return CheckPositive("mass", options.mass.value_or(1));
}

}  // namespace flownav::internal
