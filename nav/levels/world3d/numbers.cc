#include "nav/levels/world3d/numbers.h"

#include <limits>

#include "absl/strings/str_format.h"
#include "flownav/collision.h"
#include "flownav/limits.h"
#include "profiles/status_macros.h"

namespace flownav::world3d {

absl::Status CheckRange(std::string_view what, float value, float least, float most) {
  if (value >= least && value <= most) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("%s is %g, but must be from %g to %g", what, value, least, most));
}

absl::Status CheckAboveZero(std::string_view what, float value, float most) {
  if (value > 0 && value <= most) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("%s is %g, but must be above 0 and at most %g", what, value, most));
}

absl::Status CheckVector(std::string_view what, Vec3 value, float least) {
  const auto good = [&](float part) { return part >= least && part <= kMaxCoordinate3d; };
  if (good(value.x) && good(value.y) && good(value.z)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("%s is (%g, %g, %g), but each must be from %g to %g", what, value.x, value.y,
                      value.z, least, kMaxCoordinate3d));
}

absl::Status CheckSlope(float max_slope) {
  constexpr float kQuarterTurn = 1.5708f;  // Rounded up, as people write it.
  return CheckRange("max_slope, in radians,", max_slope, 0, kQuarterTurn);
}

absl::Status CheckWalker(const Walker& walker) {
  FLOWNAV_RETURN_IF_ERROR(CheckRange("step_height", walker.step_height, 0));
  FLOWNAV_RETURN_IF_ERROR(CheckAboveZero("head_height", walker.head_height));
  if (walker.head_height <= walker.step_height) {
    return absl::InvalidArgumentError(
        absl::StrFormat("head_height is %g, but must be above step_height, which is %g",
                        walker.head_height, walker.step_height));
  }
  FLOWNAV_RETURN_IF_ERROR(CheckSlope(walker.max_slope));
  return CheckRange("slope_cost", walker.slope_cost, 0, kMaxCost);
}

double GradientLimit(float max_slope) {
  const Vec2 up_the_slope = Rotated({1, 0}, max_slope);
  if (up_the_slope.x <= 0) return std::numeric_limits<double>::max();
  // A slope that was made at the limit is not past it for the rounding of its heights.
  return double{up_the_slope.y} / up_the_slope.x * (1 + 1e-4) + 1e-6;
}

}  // namespace flownav::world3d
