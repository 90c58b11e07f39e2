#include "profiles/grid/checks.h"

#include <cmath>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"

namespace flownav::internal {
namespace {

absl::Status Require(bool holds, std::string_view name, float value, std::string_view rule) {
  if (holds) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("%s is %.9g, but must be %s", name, value, rule));
}

}  // namespace

absl::Status CheckFinite(std::string_view name, float value) {
  return Require(std::isfinite(value), name, value, "finite");
}

absl::Status CheckFinite(std::string_view name, Vec2 point) {
  if (std::isfinite(point.x) && std::isfinite(point.y)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("%s is (%g, %g), but must be finite", name, point.x, point.y));
}

absl::Status CheckPositive(std::string_view name, float value) {
  return Require(std::isfinite(value) && value > 0, name, value, "positive and finite");
}

absl::Status CheckNotNegative(std::string_view name, float value) {
  return Require(std::isfinite(value) && value >= 0, name, value, "finite and not negative");
}

absl::Status CheckCost(std::string_view name, float cost) {
  return Require(cost > 0 && cost <= kMaxCost, name, cost,
                 "finite, above 0 and at most 1000000 (kMaxCost)");
}

}  // namespace flownav::internal
