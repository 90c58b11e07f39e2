// The parts of a world, connected. It stays in one place while its manager moves.
#pragma once

#include <cstddef>
#include <memory>

#include "flownav/navigation_manager.h"
#include "nav/fields/field_cache.h"
#include "nav/orders/tick.h"
#include "nav/sensors/nearest.h"
#include "nav/sensors/sensor_set.h"
#include "nav/state/attachment_set.h"
#include "nav/vision/fog.h"
#include "nav/world_link.h"
#include "profiles/footprints/obstacle_set.h"
#include "profiles/grid/profiles.h"
#include "profiles/log.h"

namespace flownav::internal {

class SerialExecutor final : public Executor {
 public:
  void ParallelFor(size_t count, absl::FunctionRef<void(size_t)> job) override {
    for (size_t i = 0; i < count; ++i) job(i);
  }
};

struct World {
  World(const GridGeometry& geometry, const WorldOptions& options)
      : log(options.logger),
        executor(options.executor != nullptr ? *options.executor : serial),
        profiles(geometry),
        obstacles(profiles),
        link_set(profiles),
        cache(profiles, obstacles, link_set, executor, log, options.field_cache_bytes),
        tick(profiles, obstacles, cache, executor),
        sensor_set(tick.roster, profiles.geometry()),
        fog(tick.roster, obstacles, executor),
        nearest_finder(tick.roster, obstacles, fog),
        fields(cache),
        queries(*this),
        agents(tick, nearest_finder),
        sensors(sensor_set),
        vision(fog),
        links(*this) {
    tick.roster.SetObserver(&sensor_set);
  }
  ~World() { link->manager = nullptr; }

  static World& Of(NavigationManager& manager) { return *manager.world_; }

  // Returns InvalidArgument for a bad radius.
  absl::StatusOr<Ground*> GroundOf(Mover mover);

  std::shared_ptr<WorldLink::Target> link = std::make_shared<WorldLink::Target>();
  Log log;
  SerialExecutor serial;
  Executor& executor;

  Profiles profiles;
  ObstacleSet obstacles;
  LinkSet link_set;
  FieldCache cache;
  Tick tick;
  SensorSet sensor_set;
  Fog fog;
  NearestFinder nearest_finder;
  AttachmentSet attached;

  // The public faces of those.
  Fields fields;
  Queries queries;
  Agents agents;
  Sensors sensors;
  Vision vision;
  Links links;
};

}  // namespace flownav::internal
