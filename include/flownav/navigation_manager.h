// The world: it owns the profiles, obstacles and fields, and connects them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "flownav/agents.h"
#include "flownav/executor.h"
#include "flownav/fields.h"
#include "flownav/flow_field.h"
#include "flownav/geometry.h"
#include "flownav/grid_profile.h"
#include "flownav/ids.h"
#include "flownav/links.h"
#include "flownav/obstacle.h"
#include "flownav/queries.h"
#include "flownav/sensors.h"
#include "flownav/tick_times.h"
#include "flownav/vision.h"

namespace spdlog {
class logger;
}

namespace flownav {

struct WorldOptions {
  // World units. The grid has ceil(width / cell_size) columns, and likewise rows.
  float width = 0;
  float height = 0;
  float cell_size = 1;
  Vec2 origin = {};
  size_t field_cache_bytes = size_t{256} << 20;
  Executor* executor = nullptr;                 // Must outlive the manager. Null runs serially.
  std::shared_ptr<spdlog::logger> logger = {};  // Null is silent.
};

class NavigationManager;

// The simulation state at one moment. It shares all unchanged chunks and obstacles with its world,
// so it is used on that world's thread. It is cheap to copy, and may outlive the world.
class WorldSnapshot {
 private:
  friend class NavigationManager;
  struct State;
  std::shared_ptr<const State> state_;
};

// One thread at a time may call a manager, its parts and its FlowField handles. References to its
// parts, and handles, survive a move, after which the old manager may only be assigned to or
// destroyed. A call that fails changes nothing.
class NavigationManager {
 public:
  // Returns InvalidArgument for a size that is not positive and finite, or is past a limit.
  static absl::StatusOr<NavigationManager> Create(const WorldOptions& options);

  NavigationManager(NavigationManager&&) noexcept;
  NavigationManager& operator=(NavigationManager&&) noexcept;
  ~NavigationManager();

  const GridGeometry& grid() const;

  // Every profile starts open, at cost 1.
  GridProfile& GetProfile(uint8_t profile);
  // A view of std::nullopt makes it a plain profile again. Returns InvalidArgument for a view that
  // would show itself.
  absl::Status SetProfileView(uint8_t profile, std::optional<ProfileView> view);
  std::optional<ProfileView> GetProfileView(uint8_t profile) const;

  // These return InvalidArgument for a number that is not finite, a bad shape or a cost out of
  // range, NotFound for a stale id, and ResourceExhausted past kMaxObstacles. Each is at most one
  // revision of each profile.
  absl::StatusOr<ObstacleId> AddObstacle(const Obstacle& obstacle);
  absl::Status UpdateObstacle(ObstacleId id, const Obstacle& obstacle);
  absl::Status RemoveObstacle(ObstacleId id);
  // Removes every obstacle and sensor of a scene, and returns their number. Returns InvalidArgument
  // for an empty name, and FailedPrecondition for a scene that has 3D colliders, which
  // World3d::RemoveScene removes along with the rest.
  absl::StatusOr<int> RemoveScene(std::string_view scene);

  absl::StatusOr<Obstacle> GetObstacle(ObstacleId id) const;
  bool HasObstacle(ObstacleId id) const;
  std::vector<ObstacleId> ListObstacles() const;
  // The same, in place of the contents of `ids`. Reuse it, and this allocates nothing.
  void ListObstacles(std::vector<ObstacleId>& ids) const;
  size_t obstacle_count() const;

  // Returns a handle to the field for `request`, which does no work until it is used. Equal
  // requests share one field.
  //
  // Returns InvalidArgument for an empty goal, a number that is not finite, a negative distance,
  // start cost or radius, or a unit wider than kMaxUnitCells; and NotFound for a stale obstacle.
  absl::StatusOr<FlowField> GetField(const FieldRequest& request);

  Fields& fields();
  Queries& queries();
  Agents& agents();
  Sensors& sensors();
  Vision& vision();
  Links& links();
  const Fields& fields() const;
  const Queries& queries() const;
  const Agents& agents() const;
  const Sensors& sensors() const;
  const Vision& vision() const;
  const Links& links() const;

  // Moves the agents on by `dt` seconds, as one tick. A tick longer than kLongestSubstep is split
  // into equal parts. Returns InvalidArgument unless `dt` is from 0 to kMaxStepSeconds.
  absl::Status Step(float dt);
  uint64_t tick() const;
  // Of the last Step that succeeded, and zero before the first. They are not state.
  TickTimes tick_times() const;

  // Equal on every machine that has made the same calls. It covers all simulation state, and no
  // revision, cache or field.
  uint64_t StateHash();

  // The whole simulation state, as versioned and checksummed little-endian bytes.
  std::string Save();
  // A new world from Save's bytes. Of `options`, the size, cell size and origin are not read.
  // Returns DataLoss for a damaged or truncated save, and Unimplemented for a newer one.
  static absl::StatusOr<NavigationManager> Load(std::string_view bytes,
                                                const WorldOptions& options = {});

  // For rollback. Field handles and references survive a Restore, only chunks that differ count as
  // edited, and the events are cleared. Returns InvalidArgument for a snapshot that is empty or of
  // another grid.
  WorldSnapshot Snapshot();
  absl::Status Restore(const WorldSnapshot& snapshot);

 private:
  friend struct internal::World;
  explicit NavigationManager(std::unique_ptr<internal::World> world);

  std::unique_ptr<internal::World> world_;
};

}  // namespace flownav
