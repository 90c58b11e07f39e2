// Making a world from a map.
#include <system_error>
#include <utility>

#include "flownav/formats/load_map.h"
#include "flownav/limits.h"
#include "nav/bindings/c/features.h"
#include "nav/bindings/c/handles.h"
#include "nav/bindings/c/map_info.h"
#include "nav/bindings/c/values.h"
#include "nav/bindings/c/worlds.h"
#include "nav/levels/formats/utf8_path.h"

namespace flownav::c_api {
namespace {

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

// Windows converts a name to UTF-16, which fails for most of those in a code page.
absl::StatusOr<std::filesystem::path> ReadPath(const char* name, const char* text) {
  try {
    return formats::PathOf(text);
  } catch (const std::system_error&) {
    return absl::InvalidArgumentError(absl::StrCat(name, " is not in UTF-8"));
  }
}

absl::StatusOr<formats::MapOptions> ReadMapOptions(const flownav_map_options& given) {
  formats::MapOptions options = {.cell_size = UnlessZero(given.cell_size),
                                 .level = TextOrEmpty(given.level),
                                 .tile_classes = given.tile_classes != 0};
  if (given.root != nullptr) {
    FLOWNAV_ASSIGN_OR_RETURN(options.root, ReadPath("root", given.root));
  }
  FLOWNAV_RETURN_IF_ERROR(CheckFlag("depth", given.has_depth, given.depth == 0));
  if (given.has_depth != 0) options.depth = given.depth;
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

absl::Status AddFile(const flownav_file& file, formats::MapFiles& files) {
  const auto& [name, bytes, size] = file;
  FLOWNAV_REQUIRE(name);
  FLOWNAV_RETURN_IF_ERROR(ReadPath("name", name).status());
  FLOWNAV_REQUIRE_ARRAY(bytes, size);
  if (size > kMaxFileBytes) {
    return absl::ResourceExhaustedError(
        absl::StrCat(name, ": the file is larger than the limit of ", kMaxFileBytes >> 30, " GiB"));
  }
  if (files.try_emplace(name, bytes, bytes + size).second) return absl::OkStatus();
  return GivenTwice(name);
}

absl::StatusOr<formats::MapFiles> ReadFiles(const flownav_file* files, uint32_t count) {
  FLOWNAV_REQUIRE_ARRAY(files, count);
  formats::MapFiles result;
  for (uint32_t i = 0; i < count; ++i) {
    FLOWNAV_RETURN_IF_ERROR(AtIndex("files", i, AddFile(files[i], result)));
  }
  return result;
}

}  // namespace

extern "C" {

FLOWNAV_API flownav_result flownav_map_options_init(flownav_map_options* options, uint32_t size) {
  return Initialise(__func__, options, size, {});
}

FLOWNAV_API flownav_result flownav_world_load_map(const char* path,
                                                  const flownav_map_options* map_options,
                                                  const flownav_world_options* options,
                                                  flownav_world* world) {
  const auto load = [&](const auto& settings,
                        MapRecord& record) -> absl::StatusOr<NavigationManager> {
    FLOWNAV_REQUIRE(path);
    FLOWNAV_ASSIGN_OR_RETURN(const std::filesystem::path file, ReadPath("path", path));
    FLOWNAV_ASSIGN_OR_RETURN(const flownav_map_options given,
                             ReadOptions("map_options", map_options, {}));
    FLOWNAV_ASSIGN_OR_RETURN(formats::MapOptions how, ReadMapOptions(given));
    how.field_cache_bytes = settings.field_cache_bytes;
    how.executor = settings.executor;
    FLOWNAV_ASSIGN_OR_RETURN(formats::MapFiles files, ReadFiles(given.files, given.file_count));
    FLOWNAV_ASSIGN_OR_RETURN(formats::LoadedMap map,
                             files.empty()
                                 ? formats::LoadMap(file, how)
                                 : formats::LoadMapFromMemory(path, std::move(files), how));
    record.warnings = std::move(map.warnings);
    record.info = LendMapInfo(map.info, record.loan);
    if (how.tile_classes) {
      record.tile_classes = LendTileClasses(std::move(map.tile_classes), record.loan);
    }
    return std::move(map.world);
  };
  return CallWith<FLOWNAV_FEATURE_FORMATS>(
      __func__, [&](auto...) { return MakeWorld(options, world, load); });
}

FLOWNAV_API flownav_result flownav_world_warnings(flownav_world world, const char** warnings,
                                                  uint32_t capacity, uint32_t* count) {
  return Call(__func__, world, [&](World& self) {
    return WriteList("warnings", self.map.warnings, warnings, capacity, count,
                     [](const std::string& warning) { return warning.c_str(); });
  });
}

}  // extern "C"
}  // namespace flownav::c_api
