// All the profiles of a world, each made when it is first named, and which of them show others.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>

#include "absl/status/status.h"
#include "flownav/grid_profile.h"
#include "flownav/limits.h"
#include "profiles/grid/grid.h"

namespace flownav::internal {

using ProfileViews = std::map<uint8_t, ProfileView>;
// Returns InvalidArgument if a profile would show itself.
absl::Status CheckViews(const ProfileViews& views);

class Profiles final : private GridWatcher {
 public:
  // Everything that a snapshot keeps.
  struct State {
    std::map<uint8_t, Grid::State> grids;
    ProfileViews views;
  };

  explicit Profiles(const GridGeometry& geometry) : geometry_(geometry) {}

  const GridGeometry& geometry() const { return geometry_; }

  Grid& grid(uint8_t profile) { return Touch(profile).grid; }
  GridProfile& profile(uint8_t profile) { return Touch(profile).profile; }
  bool Exists(uint8_t profile) const { return entries_[profile] != nullptr; }

  const ProfileViews& views() const { return views_; }
  std::optional<ProfileView> ViewOf(uint8_t profile) const;
  absl::Status SetView(uint8_t profile, std::optional<ProfileView> view);

  // It hears of the edits of every profile.
  void SetWatcher(GridWatcher* watcher) { watcher_ = watcher; }

  State Capture() const;
  void Restore(const State& state);

 private:
  struct Entry {
    explicit Entry(Profiles& all) : grid(all.geometry(), &all), profile(all, grid) {}
    Grid grid;
    GridProfile profile;
  };

  Entry& Touch(uint8_t profile) {
    if (!entries_[profile]) entries_[profile] = std::make_unique<Entry>(*this);
    return *entries_[profile];
  }
  void Connect(ProfileViews views);
  void OnEdit(const Grid& grid, absl::Span<const Overwritten> chunks) override {
    if (watcher_ != nullptr) watcher_->OnEdit(grid, chunks);
  }

  GridGeometry geometry_;
  std::array<std::unique_ptr<Entry>, kMaxProfiles> entries_;
  ProfileViews views_;
  GridWatcher* watcher_ = nullptr;
};

}  // namespace flownav::internal
