// Turns the 3D colliders of a level into the obstacles and slopes of a world. There is one walkable
// level: the top of the highest ground collider at each point, or y = 0 where there is none.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "flownav/navigation_manager.h"
#include "flownav/world3d/bodies.h"
#include "flownav/world3d/collider.h"

namespace flownav {
namespace world3d {
class Level;
}

// How the units of one profile meet colliders. Heights are above the ground, in world units.
struct Walker {
  float step_height = 0.4f;       // They step over anything this high or lower. At least 0.
  float head_height = 2;          // They pass under anything this high. Above `step_height`.
  float max_slope = 0.78539816f;  // Radians, from 0 to a quarter turn. Steeper ground is blocked.
  float slope_cost = 0;           // Sloping ground costs 1 + slope_cost * rise / run.

  friend bool operator==(const Walker&, const Walker&) = default;
};

// A view of a world, with caches. All its state is in the world, so it is saved, hashed and rolled
// back with that, and any World3d of that world finds it. Keep one: the first call of each reads
// every collider. It is used on the world's thread.
//
// Every call returns FailedPrecondition once the world is gone, and DataLoss if a save held damaged
// colliders. A call that fails changes nothing.
class World3d {
 public:
  explicit World3d(NavigationManager& world);
  World3d(World3d&&) noexcept;
  World3d& operator=(World3d&&) noexcept;
  ~World3d();

  // Colliders mark the profiles that have a walker. At first only profile 0 has one, the default.
  absl::Status SetWalker(uint8_t profile, std::optional<Walker> walker);
  absl::StatusOr<std::optional<Walker>> GetWalker(uint8_t profile);

  // These return InvalidArgument for a bad shape or number, NotFound for a stale id, and
  // ResourceExhausted past kMaxObstacles or kMaxSensors.
  absl::StatusOr<ColliderId> AddCollider(const Collider& collider);
  absl::Status UpdateCollider(ColliderId id, const Collider& collider);
  absl::Status RemoveCollider(ColliderId id);
  // Removes the colliders of a scene, and then all that NavigationManager::RemoveScene does.
  // Returns how many went, counting each collider once.
  absl::StatusOr<int> RemoveScene(std::string_view scene);

  absl::StatusOr<Collider> GetCollider(ColliderId id);
  absl::StatusOr<std::vector<ColliderId>> ListColliders();  // Oldest first.
  // The same, in place of the contents of `ids`. Reuse it, and this allocates nothing.
  absl::Status ListColliders(std::vector<ColliderId>& ids);

  // The obstacles that stand for a collider on a profile: one, unless its footprint is too
  // intricate for one shape. It keeps its id as the collider moves, and is inactive while it blocks
  // nothing. Only those of the lowest profile that has a walker stop sight and bullets.
  //
  // If the game removes such an obstacle itself, it comes back only when the collider is next
  // updated.
  absl::StatusOr<std::vector<ObstacleId>> ObstaclesOf(ColliderId id, uint8_t profile = 0);
  absl::Status ObstaclesOf(ColliderId id, std::vector<ObstacleId>& ids, uint8_t profile = 0);
  // Returns NotFound for an obstacle that stands for no collider.
  absl::StatusOr<ColliderId> ColliderOf(ObstacleId obstacle);
  // Likewise the sensors that stand for a collider that is a sensor.
  absl::StatusOr<std::vector<SensorId>> SensorsOf(ColliderId id);
  absl::Status SensorsOf(ColliderId id, std::vector<SensorId>& ids);

  // The y of the walkable level over a 2D point, on the grid or off it.
  absl::StatusOr<float> GroundHeight(Vec2 point);

  // As flownav::StepBodies. The bodies meet the colliders, ground included, and the other solid
  // obstacles of any profile as walls of unbounded height. Cells and sensors do not stop them.
  absl::Status StepBodies(absl::Span<KinematicBody> bodies, float dt,
                          const BodyOptions& options = {});

 private:
  // The level, brought up to date with the world.
  absl::StatusOr<world3d::Level*> Open();

  std::unique_ptr<world3d::Level> level_;
};

}  // namespace flownav
