#include "flownav/world3d/world3d.h"

#include "absl/strings/str_format.h"
#include "nav/inspection.h"
#include "nav/levels/world3d/bodies.h"
#include "nav/levels/world3d/change.h"
#include "nav/levels/world3d/level_barriers.h"
#include "nav/levels/world3d/numbers.h"
#include "profiles/status_macros.h"

namespace flownav {
namespace {

using world3d::Change;
using world3d::Level;
using world3d::Placed;

absl::StatusOr<const Placed*> Require(const Level& level, ColliderId id) {
  if (const Placed* const placed = level.Find(id)) return placed;
  return absl::NotFoundError(
      absl::StrFormat("no collider has id %d: it is stale, or was never added", id.value));
}

absl::Status Put(Level& level, ColliderId id, const Collider& collider) {
  Change change = {level.settings()};
  change.settings.last_id = std::max(change.settings.last_id, id.value);
  FLOWNAV_ASSIGN_OR_RETURN(change.colliders[id], world3d::Place(id, collider));
  return Commit(level, std::move(change));
}

// How many obstacles of `scene` stand for colliders.
int CountMarks(const Level& level, std::string_view scene) {
  int count = 0;
  for (const auto& [id, placed] : level.colliders()) {
    if (placed->record.collider.scene != scene) continue;
    for (const auto& [profile, ids] : placed->record.marks) {
      for (const ObstacleId mark : ids) {
        const absl::StatusOr<Obstacle> obstacle = level.world()->GetObstacle(mark);
        if (obstacle.ok() && obstacle->scene == scene) ++count;
      }
    }
  }
  return count;
}

}  // namespace

World3d::World3d(NavigationManager& world) : level_(std::make_unique<Level>(world)) {}
World3d::World3d(World3d&&) noexcept = default;
World3d& World3d::operator=(World3d&&) noexcept = default;
World3d::~World3d() = default;

absl::StatusOr<Level*> World3d::Open() {
  if (!level_ || level_->world() == nullptr)
    return absl::FailedPreconditionError("the world of this World3d is gone");
  FLOWNAV_RETURN_IF_ERROR(level_->Sync());
  return level_.get();
}

absl::Status World3d::SetWalker(uint8_t profile, std::optional<Walker> walker) {
  FLOWNAV_ASSIGN_OR_RETURN(Level* const level, Open());
  Change change = {level->settings()};
  if (walker) {
    FLOWNAV_RETURN_IF_ERROR(world3d::CheckWalker(*walker));
    change.settings.walkers[profile] = *walker;
  } else {
    change.settings.walkers.erase(profile);
  }
  return Commit(*level, std::move(change));
}

absl::StatusOr<std::optional<Walker>> World3d::GetWalker(uint8_t profile) {
  FLOWNAV_ASSIGN_OR_RETURN(const Level* const level, Open());
  const auto& walkers = level->settings().walkers;
  return walkers.contains(profile) ? std::optional(walkers.at(profile)) : std::nullopt;
}

absl::StatusOr<ColliderId> World3d::AddCollider(const Collider& collider) {
  FLOWNAV_ASSIGN_OR_RETURN(Level* const level, Open());
  const ColliderId id = {level->settings().last_id + 1};
  FLOWNAV_RETURN_IF_ERROR(Put(*level, id, collider));
  return id;
}

absl::Status World3d::UpdateCollider(ColliderId id, const Collider& collider) {
  FLOWNAV_ASSIGN_OR_RETURN(Level* const level, Open());
  FLOWNAV_RETURN_IF_ERROR(Require(*level, id).status());
  return Put(*level, id, collider);
}

absl::Status World3d::RemoveCollider(ColliderId id) {
  FLOWNAV_ASSIGN_OR_RETURN(Level* const level, Open());
  FLOWNAV_RETURN_IF_ERROR(Require(*level, id).status());
  Change change = {level->settings()};
  change.colliders[id] = nullptr;
  return Commit(*level, std::move(change));
}

absl::StatusOr<int> World3d::RemoveScene(std::string_view scene) {
  FLOWNAV_ASSIGN_OR_RETURN(Level* const level, Open());
  if (scene.empty()) return absl::InvalidArgumentError("the scene's name is empty");
  Change change = {.settings = level->settings(), .doomed_scene = scene};
  for (const auto& [id, placed] : level->colliders()) {
    if (placed->record.collider.scene == scene) change.colliders[id] = nullptr;
  }
  const int colliders = static_cast<int>(change.colliders.size());
  const int marks = CountMarks(*level, scene);
  if (colliders > 0) FLOWNAV_RETURN_IF_ERROR(Commit(*level, std::move(change)));
  FLOWNAV_ASSIGN_OR_RETURN(const int removed, level->world()->RemoveScene(scene));
  return colliders + removed - marks;
}

absl::StatusOr<Collider> World3d::GetCollider(ColliderId id) {
  FLOWNAV_ASSIGN_OR_RETURN(const Level* const level, Open());
  FLOWNAV_ASSIGN_OR_RETURN(const Placed* const placed, Require(*level, id));
  return placed->record.collider;
}

absl::Status World3d::ListColliders(std::vector<ColliderId>& ids) {
  FLOWNAV_ASSIGN_OR_RETURN(const Level* const level, Open());
  ids.clear();
  for (const auto& [id, placed] : level->colliders()) ids.push_back(id);
  return absl::OkStatus();
}

absl::Status World3d::ObstaclesOf(ColliderId id, std::vector<ObstacleId>& ids, uint8_t profile) {
  FLOWNAV_ASSIGN_OR_RETURN(const Level* const level, Open());
  FLOWNAV_ASSIGN_OR_RETURN(const Placed* const placed, Require(*level, id));
  ids.clear();
  if (placed->record.marks.contains(profile)) ids = placed->record.marks.at(profile);
  std::erase_if(ids, [&](ObstacleId mark) { return !level->world()->HasObstacle(mark); });
  return absl::OkStatus();
}

absl::StatusOr<std::vector<ColliderId>> World3d::ListColliders() {
  std::vector<ColliderId> ids;
  FLOWNAV_RETURN_IF_ERROR(ListColliders(ids));
  return ids;
}

absl::StatusOr<std::vector<ObstacleId>> World3d::ObstaclesOf(ColliderId id, uint8_t profile) {
  std::vector<ObstacleId> ids;
  FLOWNAV_RETURN_IF_ERROR(ObstaclesOf(id, ids, profile));
  return ids;
}

absl::StatusOr<ColliderId> World3d::ColliderOf(ObstacleId obstacle) {
  FLOWNAV_ASSIGN_OR_RETURN(const Level* const level, Open());
  if (const ColliderId id = level->OwnerOf(obstacle); id.value != 0) return id;
  return absl::NotFoundError(absl::StrFormat("obstacle %d stands for no collider", obstacle.value));
}

absl::Status World3d::SensorsOf(ColliderId id, std::vector<SensorId>& ids) {
  FLOWNAV_ASSIGN_OR_RETURN(const Level* const level, Open());
  FLOWNAV_ASSIGN_OR_RETURN(const Placed* const placed, Require(*level, id));
  ids = placed->record.sensors;
  std::erase_if(ids,
                [&](SensorId sensor) { return !internal::HasSensor(*level->world(), sensor); });
  return absl::OkStatus();
}

absl::StatusOr<std::vector<SensorId>> World3d::SensorsOf(ColliderId id) {
  std::vector<SensorId> ids;
  FLOWNAV_RETURN_IF_ERROR(SensorsOf(id, ids));
  return ids;
}

absl::StatusOr<float> World3d::GroundHeight(Vec2 point) {
  FLOWNAV_ASSIGN_OR_RETURN(const Level* const level, Open());
  FLOWNAV_RETURN_IF_ERROR(world3d::CheckRange("the point's x", point.x));
  FLOWNAV_RETURN_IF_ERROR(world3d::CheckRange("the point's z", point.y));
  const world3d::Point at = {point.x, 0, point.y};
  return static_cast<float>(level->ground().PlaneAt(at).At(at));
}

absl::Status World3d::StepBodies(absl::Span<KinematicBody> bodies, float dt,
                                 const BodyOptions& options) {
  FLOWNAV_ASSIGN_OR_RETURN(const Level* const level, Open());
  return world3d::StepAmong(
      bodies, dt, options,
      [&](const world3d::Search& search, std::vector<world3d::Barrier>& found) {
        return FindBarriers(*level, search, found);
      });
}

}  // namespace flownav
