#include "profiles/grid/profiles.h"

#include <utility>

#include "absl/strings/str_format.h"
#include "profiles/status_macros.h"

namespace flownav::internal {

absl::Status CheckViews(const ProfileViews& views) {
  for (const auto& [profile, view] : views) {
    auto next = views.find(view.base);
    // A chain that is longer than this runs into a circle, which its own members will report.
    for (size_t steps = 0; next != views.end() && steps < views.size(); ++steps) {
      if (next->first == profile) {
        return absl::InvalidArgumentError(absl::StrFormat(
            "profile %d would show itself, through its base, profile %d", profile, view.base));
      }
      next = views.find(next->second.base);
    }
  }
  return absl::OkStatus();
}

std::optional<ProfileView> Profiles::ViewOf(uint8_t profile) const {
  const auto found = views_.find(profile);
  return found == views_.end() ? std::nullopt : std::optional(found->second);
}

absl::Status Profiles::SetView(uint8_t profile, std::optional<ProfileView> view) {
  if (view == ViewOf(profile)) return absl::OkStatus();
  ProfileViews views = views_;
  views.erase(profile);
  if (view) views[profile] = *view;
  FLOWNAV_RETURN_IF_ERROR(CheckViews(views));
  Connect(std::move(views));
  grid(profile).MarkAllStale();
  grid(profile).Commit();
  return absl::OkStatus();
}

void Profiles::Connect(ProfileViews views) {
  for (const auto& [profile, view] : views_) grid(profile).Follow(nullptr, 0);
  views_ = std::move(views);
  for (const auto& [profile, view] : views_) grid(profile).Follow(&grid(view.base), view.without);
}

Profiles::State Profiles::Capture() const {
  State state{.grids = {}, .views = views_};
  for (int profile = 0; profile < kMaxProfiles; ++profile) {
    if (Exists(profile)) state.grids[profile] = entries_[profile]->grid.state();
  }
  return state;
}

void Profiles::Restore(const State& state) {
  for (int profile = 0; profile < kMaxProfiles; ++profile) {
    if (Exists(profile) && !state.grids.contains(profile)) grid(profile).Restore({});
  }
  for (const auto& [profile, cells] : state.grids) grid(profile).Restore(cells);
  Connect(state.views);
}

}  // namespace flownav::internal
