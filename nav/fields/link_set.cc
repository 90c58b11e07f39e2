#include "nav/fields/link_set.h"

#include <algorithm>
#include <iterator>
#include <memory>
#include <string_view>
#include <utility>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/fields/terrain.h"
#include "profiles/grid/checks.h"

namespace flownav::internal {
namespace {

absl::Status CheckLinkEnd(const GridGeometry& grid, std::string_view name, Vec2 end) {
  FLOWNAV_RETURN_IF_ERROR(CheckFinite(name, end));
  if (grid.CellAt(end)) return absl::OkStatus();
  return absl::OutOfRangeError(absl::StrFormat("%s (%g, %g) is off the grid", name, end.x, end.y));
}

}  // namespace

absl::Status CheckLink(const GridGeometry& grid, const Link& link) {
  FLOWNAV_RETURN_IF_ERROR(CheckLinkEnd(grid, "the link's `from`", link.from));
  FLOWNAV_RETURN_IF_ERROR(CheckLinkEnd(grid, "the link's `to`", link.to));
  FLOWNAV_RETURN_IF_ERROR(CheckNotNegative("the link's cost", link.cost));
  if (link.cost > kMaxStartCost) {
    return absl::InvalidArgumentError("the link's cost is past its limit of 1e24");
  }
  return CheckPositive("the link's max_radius", link.max_radius.value_or(1));
}

absl::StatusOr<LinkId> LinkSet::Add(const Link& link) {
  FLOWNAV_RETURN_IF_ERROR(CheckLink(profiles_.geometry(), link));
  if (state_.count == kMaxLinks) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("that would pass the limit of %d links", kMaxLinks));
  }
  const uint32_t slot = state_.Add(std::make_shared<const Link>(link));
  if (link.max_radius) limits_.insert(*link.max_radius);
  ++revision_;
  return LinkId{state_.IdOf(slot)};
}

absl::Status LinkSet::Remove(LinkId id) {
  if (Find(id) == nullptr) return StaleIdError("link", id.value);
  const State::Ptr link = state_.Free(SlotOf(id.value));
  if (link->max_radius) limits_.erase(limits_.find(*link->max_radius));
  ++revision_;
  return absl::OkStatus();
}

void LinkSet::Restore(State state) {
  if (!empty() || state.count > 0) ++revision_;
  state_ = std::move(state);
  limits_.clear();
  state_.ForEach([&](uint32_t slot) {
    if (const std::optional<float> limit = state_.At(slot)->max_radius) limits_.insert(*limit);
  });
}

bool LinkSet::Admits(const Link& link, uint8_t profile, int cells, Gauge gauge) const {
  if (link.max_radius && (*link.max_radius <= gauge || CellsFor(*link.max_radius) < cells)) {
    return false;
  }
  while (link.profiles.empty() ? profile != 0 : std::ranges::count(link.profiles, profile) == 0) {
    const std::optional<ProfileView> view = profiles_.ViewOf(profile);
    if (!view) return false;
    profile = view->base;
  }
  return true;
}

Gauge LinkSet::FindGauge(float radius) const {
  const auto above = limits_.lower_bound(radius);
  if (above == limits_.begin()) return 0;
  const float below = *std::prev(above);
  return CellsFor(below) == CellsFor(radius) ? below : 0;
}

int LinkSet::CellsFor(float radius) const {
  const float cell_size = profiles_.geometry().cell_size;
  return UnitSize::ForRadius(radius, cell_size).value_or(UnitSize{kMaxUnitCells + 1}).cells;
}

}  // namespace flownav::internal
