// A snapshot copies the agents, and shares all else with its world.
#include <memory>
#include <utility>

#include "absl/strings/str_format.h"
#include "flownav/navigation_manager.h"
#include "nav/world.h"

namespace flownav {

struct WorldSnapshot::State {
  GridGeometry grid;
  internal::Profiles::State profiles;
  internal::ObstacleSet::State obstacles;
  internal::CrowdState crowd;
  internal::SensorState sensors;
  internal::AttachmentSet::State attachments;
};

WorldSnapshot NavigationManager::Snapshot() {
  WorldSnapshot snapshot;
  snapshot.state_ = std::make_shared<WorldSnapshot::State>(WorldSnapshot::State{
      grid(), world_->profiles.Capture(), world_->obstacles.state(), world_->crowd.state(),
      world_->crowd.sensors().state(), world_->attached.state()});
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
  world_->profiles.Restore(state.profiles);
  world_->obstacles.Restore(state.obstacles);
  world_->crowd.Restore(state.crowd, state.sensors);
  world_->attached.Restore(state.attachments);
  ++world_->link->restores;
  return absl::OkStatus();
}

}  // namespace flownav
