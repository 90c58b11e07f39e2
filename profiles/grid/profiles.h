// All the profiles of a world, each made when it is first named, and which of them show others.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "flownav/grid_profile.h"
#include "flownav/limits.h"
#include "profiles/grid/grid.h"

namespace flownav::internal {

using ProfileViews = std::map<uint8_t, ProfileView>;
// Returns InvalidArgument if a profile would show itself.
absl::Status CheckViews(const ProfileViews& views);

// The chunks that `cells` reach.
inline int64_t CountChunks(CellRect cells) {
  const CellRect chunks = ChunksOf(cells);
  return int64_t{chunks.columns} * chunks.rows;
}
// Returns InvalidArgument if `chunks`, on each profile that `shows` them, pass kMaxMarkedChunks.
absl::Status CheckMarkedChunks(std::string_view what, int64_t chunks,
                               absl::FunctionRef<bool(uint8_t profile)> shows);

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
  // Null for a profile that was never named, which is all open.
  const Grid* Find(uint8_t profile) const {
    return Exists(profile) ? &entries_[profile]->grid : nullptr;
  }

  const ProfileViews& views() const { return views_; }
  std::optional<ProfileView> ViewOf(uint8_t profile) const;
  // Whether `profile` is the one with `grid`, or a view that leads to it.
  bool Shows(uint8_t profile, const Grid& grid) const;
  absl::Status SetView(uint8_t profile, std::optional<ProfileView> view);

  // A watcher hears of the edits of every profile.
  void AddWatcher(GridWatcher* watcher) { watchers_.push_back(watcher); }
  void RemoveWatcher(GridWatcher* watcher) { std::erase(watchers_, watcher); }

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
    for (GridWatcher* watcher : watchers_) watcher->OnEdit(grid, chunks);
  }

  GridGeometry geometry_;
  std::array<std::unique_ptr<Entry>, kMaxProfiles> entries_;
  ProfileViews views_;
  std::vector<GridWatcher*> watchers_;
};

}  // namespace flownav::internal
