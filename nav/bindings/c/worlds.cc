// Versions, and making, stepping, saving and rolling back worlds.
#include <utility>

#include "flownav/formats/load_map.h"
#include "flownav/version.h"
#include "nav/bindings/c/handles.h"
#include "nav/bindings/c/values.h"

namespace flownav::c_api {
namespace {

flownav_world_options DefaultWorldOptions() {
  flownav_world_options options = {};
  options.cell_size = 1;
  options.field_cache_bytes = WorldOptions{}.field_cache_bytes;
  return options;
}

// The three ways to a new world differ only in `make`.
absl::Status MakeWorld(const flownav_world_options* options, flownav_world* world,
                       absl::FunctionRef<absl::StatusOr<NavigationManager>(
                           const WorldOptions&, std::vector<std::string>& warnings)>
                           make) {
  FLOWNAV_REQUIRE(world);
  FLOWNAV_ASSIGN_OR_RETURN(const flownav_world_options given,
                           ReadOptions("options", options, DefaultWorldOptions()));
  std::unique_ptr<JobSystem> jobs;
  if (given.parallel_for != nullptr) {
    jobs = std::make_unique<JobSystem>(given.parallel_for, given.parallel_context);
  }
  std::vector<std::string> warnings;
  FLOWNAV_ASSIGN_OR_RETURN(NavigationManager nav,
                           make({.width = given.width,
                                 .height = given.height,
                                 .cell_size = given.cell_size,
                                 .origin = FromC(given.origin),
                                 .field_cache_bytes = ClampToSize(given.field_cache_bytes),
                                 .executor = jobs.get()},
                                warnings));
  world->handle = AddWorld({std::move(jobs), std::move(nav), std::move(warnings)});
  return absl::OkStatus();
}

absl::StatusOr<formats::MapRules*> RulesFor(flownav_map_name given, formats::MapOptions& options) {
  FLOWNAV_RETURN_IF_ERROR(CheckPointer("name", given.name, 1));
  FLOWNAV_ASSIGN_OR_RETURN(const uint8_t profile, ReadByte("profile", given.profile));
  return profile == 0 ? &options.rules : &options.profiles[profile];
}

absl::Status AddRule(const flownav_map_rule& rule, formats::MapOptions& options) {
  FLOWNAV_ASSIGN_OR_RETURN(formats::MapRules* const rules,
                           RulesFor({rule.name, rule.profile}, options));
  if (rule.blocked != 0) {
    rules->blocked.emplace_back(rule.name);
  } else if (!rules->costs.emplace(rule.name, rule.cost).second) {
    return absl::InvalidArgumentError(
        absl::StrCat("\"", rule.name, "\" already has a cost on profile ", rule.profile));
  }
  return absl::OkStatus();
}

// A plain char path is in the system's code page on Windows.
std::filesystem::path PathFromUtf8(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

absl::StatusOr<formats::MapOptions> ReadMapOptions(const flownav_map_options* map_options) {
  FLOWNAV_ASSIGN_OR_RETURN(const flownav_map_options given,
                           ReadOptions("map_options", map_options, {}));
  formats::MapOptions options = {.cell_size = UnlessZero(given.cell_size),
                                 .level = TextOrEmpty(given.level)};
  if (given.root != nullptr) options.root = PathFromUtf8(given.root);
  if (given.has_depth != 0) {
    options.depth = given.depth;
  } else if (given.depth != 0) {
    return absl::InvalidArgumentError("depth is set, but has_depth is not");
  }
  FLOWNAV_RETURN_IF_ERROR(CheckPointer("rules", given.rules, given.rule_count));
  for (uint32_t i = 0; i < given.rule_count; ++i) {
    FLOWNAV_RETURN_IF_ERROR(AtIndex("rules", i, AddRule(given.rules[i], options)));
  }
  FLOWNAV_RETURN_IF_ERROR(CheckPointer("see_through", given.see_through, given.see_through_count));
  for (size_t i = 0; i < given.see_through_count; ++i) {
    const absl::StatusOr<formats::MapRules*> rules = RulesFor(given.see_through[i], options);
    if (!rules.ok()) return AtIndex("see_through", i, rules.status());
    (*rules)->see_through.emplace_back(given.see_through[i].name);
  }
  FLOWNAV_RETURN_IF_ERROR(CheckPointer("without_conventions", given.without_conventions,
                                       given.without_conventions_count));
  for (size_t i = 0; i < given.without_conventions_count; ++i) {
    const absl::StatusOr<formats::MapRules*> rules =
        RulesFor({"", given.without_conventions[i]}, options);
    if (!rules.ok()) return AtIndex("without_conventions", i, rules.status());
    (*rules)->conventions = false;
  }
  return options;
}

}  // namespace

extern "C" {

FLOWNAV_API uint32_t flownav_api_version() { return FLOWNAV_API_VERSION; }
FLOWNAV_API uint32_t flownav_simulation_version() { return kSimulationVersion; }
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
    return MakeWorld(options, world, [](const WorldOptions& settings, std::vector<std::string>&) {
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
    FLOWNAV_ASSIGN_OR_RETURN(const int count, self.nav.RemoveScene(scene));
    if (removed != nullptr) *removed = count;
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_map_options_init(flownav_map_options* options, uint32_t size) {
  return Initialise(__func__, options, size, {});
}

FLOWNAV_API flownav_result flownav_world_load_map(const char* path,
                                                  const flownav_map_options* map_options,
                                                  const flownav_world_options* options,
                                                  flownav_world* world) {
  const auto load = [&](const WorldOptions& settings,
                        std::vector<std::string>& warnings) -> absl::StatusOr<NavigationManager> {
    FLOWNAV_REQUIRE(path);
    FLOWNAV_ASSIGN_OR_RETURN(formats::MapOptions how, ReadMapOptions(map_options));
    how.field_cache_bytes = settings.field_cache_bytes;
    how.executor = settings.executor;
    FLOWNAV_ASSIGN_OR_RETURN(formats::LoadedMap map, formats::LoadMap(PathFromUtf8(path), how));
    warnings = std::move(map.warnings);
    return std::move(map.world);
  };
  return Call(__func__, [&] { return MakeWorld(options, world, load); });
}

FLOWNAV_API flownav_result flownav_world_warnings(flownav_world world, const char** warnings,
                                                  uint32_t capacity, uint32_t* count) {
  return Call(__func__, world, [&](World& self) {
    return WriteList("warnings", self.warnings, warnings, capacity, count,
                     [](const std::string& warning) { return warning.c_str(); });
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
    return MakeWorld(options, world, [&](const WorldOptions& settings, std::vector<std::string>&) {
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
