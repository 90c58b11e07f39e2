// The parts of a world, connected. It stays in one place while its manager moves.
#pragma once

#include <cstddef>

#include "flownav/navigation_manager.h"
#include "nav/agents/crowd.h"
#include "nav/fields/field_cache.h"
#include "nav/log.h"
#include "nav/state/attachment_set.h"
#include "profiles/footprints/obstacle_set.h"
#include "profiles/grid/profiles.h"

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
        cache(profiles, obstacles, executor, log, options.field_cache_bytes),
        crowd(profiles, obstacles, cache, executor),
        fields(cache),
        queries(*this),
        agents(crowd),
        sensors(crowd),
        attachments(attached) {}

  Log log;
  SerialExecutor serial;
  Executor& executor;

  Profiles profiles;
  ObstacleSet obstacles;
  FieldCache cache;
  Crowd crowd;
  AttachmentSet attached;

  // The public faces of those.
  Fields fields;
  Queries queries;
  Agents agents;
  Sensors sensors;
  Attachments attachments;
};

}  // namespace flownav::internal
