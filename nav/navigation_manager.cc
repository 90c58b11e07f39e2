#include "flownav/navigation_manager.h"

#include <utility>

#include "nav/world.h"
#include "profiles/grid/checks.h"
#include "profiles/grid/geometry.h"

namespace flownav {

absl::StatusOr<NavigationManager> NavigationManager::Create(const WorldOptions& options) {
  const absl::StatusOr<GridGeometry> grid =
      internal::MakeGrid(options.width, options.height, options.cell_size, options.origin);
  if (!grid.ok()) return grid.status();
  auto world = std::make_unique<internal::World>(*grid, options);
  world->log.Info("created a world of %dx%d cells, solved with %s", grid->columns, grid->rows,
                  world->cache.kernel().name);
  return NavigationManager(std::move(world));
}

NavigationManager::NavigationManager(std::unique_ptr<internal::World> world)
    : world_(std::move(world)) {}
NavigationManager::NavigationManager(NavigationManager&&) noexcept = default;
NavigationManager& NavigationManager::operator=(NavigationManager&&) noexcept = default;
NavigationManager::~NavigationManager() = default;

const GridGeometry& NavigationManager::grid() const { return world_->profiles.geometry(); }

GridProfile& NavigationManager::GetProfile(uint8_t profile) {
  return world_->profiles.profile(profile);
}

absl::StatusOr<ObstacleId> NavigationManager::AddObstacle(const Obstacle& obstacle) {
  return world_->obstacles.Add(obstacle);
}

absl::Status NavigationManager::UpdateObstacle(ObstacleId id, const Obstacle& obstacle) {
  return world_->obstacles.Update(id, obstacle);
}

absl::Status NavigationManager::RemoveObstacle(ObstacleId id) {
  return world_->obstacles.Remove(id);
}

absl::StatusOr<int> NavigationManager::RemoveScene(std::string_view scene) {
  return world_->obstacles.RemoveScene(scene);
}

absl::StatusOr<Obstacle> NavigationManager::GetObstacle(ObstacleId id) const {
  FLOWNAV_RETURN_IF_ERROR(world_->obstacles.CheckLive(id));
  return world_->obstacles.Find(id)->obstacle;
}

std::vector<ObstacleId> NavigationManager::ListObstacles() const {
  return world_->obstacles.List();
}

absl::StatusOr<FlowField> NavigationManager::GetField(const FieldRequest& request) {
  const absl::StatusOr<internal::FieldKey> key = world_->cache.CheckRequest(request);
  if (!key.ok()) return key.status();
  return FlowField(world_->cache.Get(*key));
}

Fields& NavigationManager::fields() { return world_->fields; }
Queries& NavigationManager::queries() { return world_->queries; }
Agents& NavigationManager::agents() { return world_->agents; }

absl::Status NavigationManager::Step(float dt) { return world_->crowd.Step(dt); }
uint64_t NavigationManager::tick() const { return world_->crowd.state().tick; }

}  // namespace flownav
