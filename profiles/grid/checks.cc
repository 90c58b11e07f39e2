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
  if (IsFinite(point)) return absl::OkStatus();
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

absl::Status CheckRect(const GridGeometry& grid, CellRect rect) {
  if (rect.columns < 0 || rect.rows < 0) {
    return absl::InvalidArgumentError(
        absl::StrFormat("size is %dx%d cells, but must not be negative", rect.columns, rect.rows));
  }
  if (rect.x >= 0 && rect.y >= 0 && rect.x <= grid.columns - rect.columns &&
      rect.y <= grid.rows - rect.rows) {
    return absl::OkStatus();
  }
  if (rect.columns == 1 && rect.rows == 1) {
    return absl::OutOfRangeError(absl::StrFormat("cell (%d, %d) is off the %dx%d grid", rect.x,
                                                 rect.y, grid.columns, grid.rows));
  }
  return absl::OutOfRangeError(
      absl::StrFormat("%dx%d cells from cell (%d, %d) reach off the %dx%d grid", rect.columns,
                      rect.rows, rect.x, rect.y, grid.columns, grid.rows));
}

absl::Status CheckValuesFor(const GridGeometry& grid, CellRect rect, uint64_t count,
                            std::string_view what) {
  FLOWNAV_RETURN_IF_ERROR(CheckRect(grid, rect));
  const uint64_t cells = static_cast<uint64_t>(rect.columns) * rect.rows;
  if (count == cells) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat("%d %s were given for %dx%d cells (%d)", count,
                                                    what, rect.columns, rect.rows, cells));
}

absl::Status StaleIdError(std::string_view kind, uint64_t id) {
  return absl::NotFoundError(
      absl::StrFormat("no %s has id %d: it is stale, or was never added", kind, id));
}

}  // namespace flownav::internal
