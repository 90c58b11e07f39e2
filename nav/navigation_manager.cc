#include "flownav/navigation_manager.h"

#include <utility>

#include "absl/strings/str_format.h"
#include "nav/orders/link_doubts.h"
#include "nav/world.h"
#include "profiles/grid/checks.h"
#include "profiles/grid/geometry.h"

namespace flownav {
namespace internal {

WorldLink::WorldLink(NavigationManager& world) : target_(World::Of(world).link) {}

AttachmentSet& AttachmentsOf(NavigationManager& world) { return World::Of(world).attached; }

absl::StatusOr<Ground*> World::GroundOf(Mover mover) {
  FLOWNAV_ASSIGN_OR_RETURN(const UnitSize size,
                           UnitSize::ForRadius(mover.radius, profiles.geometry().cell_size));
  return &cache.GroundFor(mover.profile, size, link_set.GaugeOf(mover.radius));
}

}  // namespace internal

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
    : world_(std::move(world)) {
  world_->link->manager = this;
}

NavigationManager::NavigationManager(NavigationManager&& other) noexcept {
  *this = std::move(other);
}

NavigationManager& NavigationManager::operator=(NavigationManager&& other) noexcept {
  world_ = std::move(other.world_);
  if (world_) world_->link->manager = this;
  return *this;
}

NavigationManager::~NavigationManager() = default;

const GridGeometry& NavigationManager::grid() const { return world_->profiles.geometry(); }

GridProfile& NavigationManager::GetProfile(uint8_t profile) {
  return world_->profiles.profile(profile);
}

absl::Status NavigationManager::SetProfileView(uint8_t profile, std::optional<ProfileView> view) {
  FLOWNAV_RETURN_IF_ERROR(world_->profiles.SetView(profile, view));
  world_->obstacles.NoteChangeOfView();
  world_->link_set.NoteChangeOfView();
  if (!world_->link_set.empty()) internal::DoubtAllRoutes(world_->tick);
  return absl::OkStatus();
}

std::optional<ProfileView> NavigationManager::GetProfileView(uint8_t profile) const {
  return world_->profiles.ViewOf(profile);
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
  if (scene.empty()) return absl::InvalidArgumentError("the scene's name is empty");
  if (world_->attached.Find(internal::SceneWithCollidersKey(scene))) {
    return absl::FailedPreconditionError(absl::StrFormat(
        "the scene \"%s\" has 3D colliders; remove it with World3d::RemoveScene", scene));
  }
  return world_->obstacles.RemoveScene(scene) + world_->sensor_set.RemoveScene(scene);
}

absl::StatusOr<Obstacle> NavigationManager::GetObstacle(ObstacleId id) const {
  FLOWNAV_RETURN_IF_ERROR(world_->obstacles.CheckLive(id));
  return world_->obstacles.Find(id)->obstacle;
}

bool NavigationManager::HasObstacle(ObstacleId id) const {
  return world_->obstacles.Find(id) != nullptr;
}

std::vector<ObstacleId> NavigationManager::ListObstacles() const {
  std::vector<ObstacleId> ids;
  ListObstacles(ids);
  return ids;
}

void NavigationManager::ListObstacles(std::vector<ObstacleId>& ids) const {
  const internal::ObstacleSet::State& obstacles = world_->obstacles.state();
  ids.clear();
  obstacles.ForEach([&](uint32_t slot) { ids.push_back({obstacles.IdOf(slot)}); });
}

size_t NavigationManager::obstacle_count() const { return world_->obstacles.state().count; }

absl::StatusOr<FlowField> NavigationManager::GetField(const FieldRequest& request) {
  const absl::StatusOr<internal::FieldKey> key = world_->cache.CheckRequest(request);
  if (!key.ok()) return key.status();
  return FlowField(world_->cache.Get(*key), request.radius);
}

Fields& NavigationManager::fields() { return world_->fields; }
Queries& NavigationManager::queries() { return world_->queries; }
Agents& NavigationManager::agents() { return world_->agents; }
Sensors& NavigationManager::sensors() { return world_->sensors; }
Vision& NavigationManager::vision() { return world_->vision; }
Links& NavigationManager::links() { return world_->links; }
const Fields& NavigationManager::fields() const { return world_->fields; }
const Queries& NavigationManager::queries() const { return world_->queries; }
const Agents& NavigationManager::agents() const { return world_->agents; }
const Sensors& NavigationManager::sensors() const { return world_->sensors; }
const Links& NavigationManager::links() const { return world_->links; }
const Vision& NavigationManager::vision() const { return world_->vision; }

absl::Status NavigationManager::Step(float dt) {
  return internal::RunTick(world_->tick, dt, [&](bool moved) {
    if (world_->fog.idle()) return;
    world_->fog.Explore(moved);
    world_->tick.clock.Charge(&TickTimes::vision);
  });
}

uint64_t NavigationManager::tick() const { return world_->tick.roster.state().tick; }
TickTimes NavigationManager::tick_times() const { return world_->tick.clock.times(); }

}  // namespace flownav
