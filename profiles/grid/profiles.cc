#include "profiles/grid/profiles.h"

#include <utility>
#include <vector>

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

absl::Status CheckMarkedChunks(std::string_view what, int64_t chunks,
                               absl::FunctionRef<bool(uint8_t)> shows) {
  if (chunks * kMaxProfiles <= kMaxMarkedChunks) return absl::OkStatus();
  int profiles = 0;
  for (int profile = 0; profile < kMaxProfiles; ++profile) {
    profiles += shows(static_cast<uint8_t>(profile)) ? 1 : 0;
  }
  if (chunks * profiles <= kMaxMarkedChunks) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat(
      "%s reaches %d chunks of 32x32 cells on each of %d profiles, views included, but the limit "
      "is %d in all",
      what, chunks, profiles, kMaxMarkedChunks));
}

bool Profiles::Shows(uint8_t profile, const Grid& grid) const {
  while (!Exists(profile) || &entries_[profile]->grid != &grid) {
    const std::optional<ProfileView> view = ViewOf(profile);
    if (!view) return false;
    profile = view->base;
  }
  return true;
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
  // A chunk that is bare on both the profile and its new base stays so.
  Grid& changed = grid(profile);
  std::vector<uint32_t> chunks;
  changed.ListUsedChunks(chunks);
  if (view) grid(view->base).ListUsedChunks(chunks);
  SortUnique(chunks);
  FLOWNAV_RETURN_IF_ERROR(CheckMarkedChunks("the view", std::ssize(chunks),
                                            [&](uint8_t other) { return Shows(other, changed); }));
  Connect(std::move(views));
  changed.MarkStale(chunks);
  changed.Commit();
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
