// The manager's calls that take or replace the whole state: hash, save, load and rollback.
#include <memory>
#include <utility>

#include "absl/strings/str_format.h"
#include "flownav/navigation_manager.h"
#include "nav/state/save.h"
#include "nav/state/version1.h"
#include "nav/world.h"
#include "profiles/status_macros.h"

namespace flownav {
namespace {

internal::StateView StateOf(internal::World& world) {
  return {world.profiles,
          world.obstacles.state(),
          world.sensor_set.state(),
          world.fog.state(),
          world.tick.roster.state(),
          world.tick.squads.state(),
          world.attached.contents(),
          world.link_set.state(),
          world.tick.rides};
}

}  // namespace

uint64_t NavigationManager::StateHash() { return internal::HashState(StateOf(*world_)); }

std::string NavigationManager::Save() { return internal::WriteSave(StateOf(*world_)); }

absl::StatusOr<NavigationManager> NavigationManager::Load(std::string_view bytes,
                                                          const WorldOptions& options) {
  FLOWNAV_ASSIGN_OR_RETURN(internal::SavedState saved, internal::ReadSave(bytes));
  auto world = std::make_unique<internal::World>(saved.grid, options);
  world->profiles.Restore({.grids = {}, .views = saved.cells.views});
  for (auto& [which, layer] : saved.cells.layers) {
    world->profiles.grid(which.first).ReplaceLayer(which.second, std::move(layer));
  }
  for (const auto& [which, layer] : saved.cells.layers) world->profiles.grid(which.first).Commit();
  world->obstacles.Adopt(saved.obstacles);
  world->link_set.Restore(std::move(saved.links.links));
  world->tick.rides = std::move(saved.links.rides);
  internal::Restore(world->tick, std::move(saved.crowd), std::move(saved.orders));
  world->sensor_set.Restore(std::move(saved.sensors));
  world->fog.Restore(std::move(saved.vision));
  if (saved.version == 1) internal::FinishVersion1Agents(world->tick);
  for (auto& [key, attachment] : saved.attachments) world->attached.Set(key, std::move(attachment));
  world->log.Info("loaded a world of %dx%d cells from a save of format version %d",
                  saved.grid.columns, saved.grid.rows, saved.version);
  return NavigationManager(std::move(world));
}

// A snapshot copies the agents, and shares all else with its world.
struct WorldSnapshot::State {
  GridGeometry grid;
  internal::Profiles::State profiles;
  internal::ObstacleSet::State obstacles;
  internal::CrowdState crowd;
  internal::OrderState orders;
  internal::SensorState sensors;
  internal::VisionState vision;
  internal::AttachmentSet::State attachments;
  internal::LinkSet::State links;
  internal::Rides rides;
};

WorldSnapshot NavigationManager::Snapshot() {
  WorldSnapshot snapshot;
  snapshot.state_ = std::make_shared<WorldSnapshot::State>(WorldSnapshot::State{
      grid(), world_->profiles.Capture(), world_->obstacles.state(), world_->tick.roster.state(),
      world_->tick.squads.state(), world_->sensor_set.state(), world_->fog.state(),
      world_->attached.state(), world_->link_set.state(), world_->tick.rides});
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
  world_->link_set.Restore(state.links);
  world_->tick.rides = state.rides;
  internal::Restore(world_->tick, state.crowd, state.orders);
  world_->sensor_set.Restore(state.sensors);
  world_->fog.Restore(state.vision);
  world_->attached.Restore(state.attachments);
  ++world_->link->restores;
  return absl::OkStatus();
}

}  // namespace flownav
