// A snapshot copies the agents, and shares the tables of chunks and obstacles with its world.
#include <array>
#include <bitset>
#include <memory>
#include <utility>

#include "absl/strings/str_format.h"
#include "flownav/navigation_manager.h"
#include "nav/world.h"

namespace flownav {

struct WorldSnapshot::State {
  GridGeometry grid;
  std::array<internal::Grid::State, kMaxProfiles> profiles;  // Empty where none was named.
  internal::ObstacleSet::State obstacles;
  internal::CrowdState crowd;
  std::bitset<kMaxProfiles> named;
};

WorldSnapshot NavigationManager::Snapshot() {
  auto state = std::make_shared<WorldSnapshot::State>();
  state->grid = grid();
  for (int profile = 0; profile < kMaxProfiles; ++profile) {
    if (!world_->profiles.Exists(profile)) continue;
    state->named.set(profile);
    state->profiles[profile] = world_->profiles.grid(profile).state();
  }
  state->obstacles = world_->obstacles.state();
  state->crowd = world_->crowd.state();

  WorldSnapshot snapshot;
  snapshot.state_ = std::move(state);
  return snapshot;
}

absl::Status NavigationManager::Restore(const WorldSnapshot& snapshot) {
  if (!snapshot.state_) return absl::InvalidArgumentError("the snapshot is empty");
  const WorldSnapshot::State& state = *snapshot.state_;
  if (state.grid != grid()) {
    const auto describe = [](const GridGeometry& of) {
      return absl::StrFormat("%dx%d cells of size %g from (%g, %g)", of.columns, of.rows,
                             of.cell_size, of.origin.x, of.origin.y);
    };
    return absl::InvalidArgumentError(
        absl::StrFormat("the snapshot is of another grid: it has %s, but the world has %s",
                        describe(state.grid), describe(grid())));
  }
  for (int profile = 0; profile < kMaxProfiles; ++profile) {
    if (state.named[profile] || world_->profiles.Exists(profile)) {
      world_->profiles.grid(profile).Restore(state.profiles[profile]);
    }
  }
  world_->obstacles.Restore(state.obstacles);
  world_->crowd.Restore(state.crowd);
  return absl::OkStatus();
}

}  // namespace flownav
