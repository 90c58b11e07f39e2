// Versions, and making, stepping, saving and rolling back worlds.
#include "nav/bindings/c/worlds.h"

#include <utility>

#include "flownav/version.h"
#include "nav/bindings/c/features.h"
#include "nav/bindings/c/handles.h"
#include "nav/bindings/c/level.h"
#include "nav/bindings/c/values.h"

namespace flownav::c_api {
namespace {

flownav_world_options DefaultWorldOptions() {
  flownav_world_options options = {};
  options.cell_size = 1;
  options.field_cache_bytes = WorldOptions{}.field_cache_bytes;
  return options;
}

absl::StatusOr<int> RemoveScene(World& world, std::string_view scene) {
#if FLOWNAV_HAS_WORLD3D
  return LevelOf(world).RemoveScene(scene);
#else
  return world.nav.RemoveScene(scene);
#endif
}

}  // namespace

absl::Status MakeWorld(const flownav_world_options* options, flownav_world* world,
                       WorldMaker make) {
  FLOWNAV_REQUIRE(world);
  FLOWNAV_ASSIGN_OR_RETURN(const flownav_world_options given,
                           ReadOptions("options", options, DefaultWorldOptions()));
  std::unique_ptr<JobSystem> jobs;
  if (given.parallel_for != nullptr) {
    jobs = std::make_unique<JobSystem>(given.parallel_for, given.parallel_context);
  }
  MapRecord map;
  FLOWNAV_ASSIGN_OR_RETURN(NavigationManager nav,
                           make({.width = given.width,
                                 .height = given.height,
                                 .cell_size = given.cell_size,
                                 .origin = FromC(given.origin),
                                 .field_cache_bytes = ClampToSize(given.field_cache_bytes),
                                 .executor = jobs.get()},
                                map));
  world->handle = AddWorld({std::move(jobs), std::move(nav), std::move(map)});
  return absl::OkStatus();
}

extern "C" {

FLOWNAV_API uint32_t flownav_api_version() { return FLOWNAV_API_VERSION; }
FLOWNAV_API uint32_t flownav_simulation_version() { return kSimulationVersion; }
FLOWNAV_API uint32_t flownav_features() { return kFeatures; }
// It views a literal, so it ends in a null.
FLOWNAV_API const char* flownav_version() { return kVersion.data(); }

FLOWNAV_API flownav_result flownav_world_options_init(flownav_world_options* options,
                                                      uint32_t size) {
  return Initialise(__func__, options, size, DefaultWorldOptions());
}

FLOWNAV_API flownav_result flownav_world_create(const flownav_world_options* options,
                                                flownav_world* world) {
  return Call(__func__, [&] {
    FLOWNAV_REQUIRE(options);
    return MakeWorld(options, world, [](const WorldOptions& settings, MapRecord&) {
      return NavigationManager::Create(settings);
    });
  });
}

FLOWNAV_API flownav_result flownav_world_destroy(flownav_world world) {
  return Destroy(__func__, world);
}

FLOWNAV_API flownav_result flownav_world_grid(flownav_world world, flownav_grid* grid) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_REQUIRE(grid);
    const GridGeometry& geometry = self.nav.grid();
    *grid = {geometry.columns, geometry.rows, geometry.cell_size, ToC(geometry.origin)};
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_world_step(flownav_world world, float dt) {
  return Call(__func__, world, [&](World& self) { return self.nav.Step(dt); });
}

FLOWNAV_API flownav_result flownav_world_tick(flownav_world world, uint64_t* tick) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_REQUIRE(tick);
    *tick = self.nav.tick();
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_tick_times_init(flownav_tick_times* times, uint32_t size) {
  return Initialise(__func__, times, size, {});
}

FLOWNAV_API flownav_result flownav_world_tick_times(flownav_world world,
                                                    flownav_tick_times* times) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_RETURN_IF_ERROR(CheckStruct("times", times));
    const TickTimes last = self.nav.tick_times();
    WriteStruct({.struct_size = 0,
                 .orders = static_cast<float>(last.orders),
                 .routes = static_cast<float>(last.routes),
                 .aims = static_cast<float>(last.aims),
                 .steering = static_cast<float>(last.steering),
                 .contact = static_cast<float>(last.contact),
                 .arrival = static_cast<float>(last.arrival),
                 .sensors = static_cast<float>(last.sensors),
                 .total = static_cast<float>(last.total),
                 .traffic = static_cast<float>(last.traffic),
                 .vision = static_cast<float>(last.vision)},
                times, SizeOf(times));
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_world_remove_scene(flownav_world world, const char* scene,
                                                      uint32_t* removed) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_REQUIRE(scene);
    FLOWNAV_ASSIGN_OR_RETURN(const int count, RemoveScene(self, scene));
    if (removed != nullptr) *removed = count;
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_world_hash(flownav_world world, uint64_t* hash) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_REQUIRE(hash);
    *hash = self.nav.StateHash();
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_world_save(flownav_world world, void* bytes, uint64_t capacity,
                                              uint64_t* size) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_REQUIRE(size);
    return WriteList("bytes", self.nav.Save(), static_cast<char*>(bytes), capacity, size,
                     [](char byte) { return byte; });
  });
}

FLOWNAV_API flownav_result flownav_world_load(const void* bytes, uint64_t size,
                                              const flownav_world_options* options,
                                              flownav_world* world) {
  return Call(__func__, [&] {
    FLOWNAV_REQUIRE_ARRAY(bytes, size);
    return MakeWorld(options, world, [&](const WorldOptions& settings, MapRecord&) {
      return NavigationManager::Load({static_cast<const char*>(bytes), ClampToSize(size)},
                                     settings);
    });
  });
}

FLOWNAV_API flownav_result flownav_snapshot_create(flownav_world world,
                                                   flownav_snapshot* snapshot) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_REQUIRE(snapshot);
    snapshot->handle = AddOwnedObject(self, self.nav.Snapshot());
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_snapshot_restore(flownav_snapshot snapshot) {
  return Call(__func__, snapshot,
              [](World& self, WorldSnapshot& state) { return self.nav.Restore(state); });
}

FLOWNAV_API flownav_result flownav_snapshot_destroy(flownav_snapshot snapshot) {
  return Destroy(__func__, snapshot);
}

}  // extern "C"
}  // namespace flownav::c_api
