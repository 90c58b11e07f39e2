#include "nav/levels/formats/build_world.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/levels/formats/census.h"
#include "nav/levels/formats/fit_cells.h"
#include "nav/levels/formats/judge.h"
#include "nav/levels/formats/paint_tiles.h"
#include "nav/levels/formats/text.h"
#include "profiles/status_macros.h"
#include "profiles/within.h"

namespace flownav::formats {
namespace {

absl::StatusOr<NavigationManager> CreateWorld(const MapDescription& map,
                                              const MapOptions& options) {
  const float cell_size = options.cell_size.value_or(static_cast<float>(map.cell_size));
  const Point low = map.extent.low;
  const Point size = map.extent.high - low;
  if (cell_size > 0 && std::max(size.x, size.y) / cell_size > kMaxGridSide) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "%s: at a cell_size of %g the map is %.0fx%.0f cells, past the limit of %d a side",
        map.file, cell_size, std::ceil(size.x / cell_size), std::ceil(size.y / cell_size),
        kMaxGridSide));
  }
  const Vec2 origin = low.ToVec2();
  if (origin.x != low.x || origin.y != low.y) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "%s: the map starts at (%.1f, %.1f), which a float cannot hold", map.file, low.x, low.y));
  }
  absl::StatusOr<NavigationManager> world =
      NavigationManager::Create({.width = size.ToVec2().x,
                                 .height = size.ToVec2().y,
                                 .cell_size = cell_size,
                                 .origin = origin,
                                 .field_cache_bytes = options.field_cache_bytes,
                                 .executor = options.executor,
                                 .logger = options.logger});
  if (!world.ok()) return internal::Within(map.file, world.status());
  return world;
}

absl::StatusOr<std::vector<Judge>> MakeJudges(const MapDescription& map,
                                              const MapOptions& options) {
  std::vector<Judge> judges;
  if (!options.profiles.contains(0)) {
    judges.emplace_back(map, options.rules, 0);
  } else if (!options.rules.blocked.empty() || !options.rules.costs.empty() ||
             !options.rules.see_through.empty() || !options.rules.conventions) {
    return absl::InvalidArgumentError(map.file + ": the rules for profile 0 are given twice");
  }
  for (const auto& [profile, rules] : options.profiles) judges.emplace_back(map, rules, profile);
  for (const Judge& judge : judges) FLOWNAV_RETURN_IF_ERROR(judge.CheckRules());
  return judges;
}

// An obstacle does the same to all its profiles, so there is one for each thing that it does.
absl::Status AddObject(const Sheet& sheet, const MapObject& object, std::vector<Judge>& judges,
                       NavigationManager& world) {
  std::vector<std::pair<float, std::vector<uint8_t>>> effects;
  bool blocks_sight = true;  // These hold on all profiles.
  bool blocks_bullets = true;
  for (Judge& judge : judges) {
    const Verdict verdict = judge.OfObject(sheet, object);
    blocks_sight &= verdict.clarity.blocks_sight;
    blocks_bullets &= verdict.clarity.blocks_bullets;
    const float cost = verdict.cost;
    if (cost == 1) continue;
    auto effect = std::find_if(effects.begin(), effects.end(),
                               [cost](const auto& other) { return other.first == cost; });
    if (effect == effects.end()) effect = effects.insert(effect, {cost, {}});
    effect->second.push_back(judge.profile());
  }

  const std::vector<std::string>& classes = object.traits.classes;
  Obstacle obstacle = {.position = object.part.offset,
                       .shape = object.part.shape,
                       .rotation = object.part.rotation,
                       .blocks_sight = blocks_sight,
                       .blocks_bullets = blocks_bullets,
                       .active = !effects.empty(),
                       .name = object.name,
                       .class_name = classes.empty() ? "" : classes.front(),
                       .properties = object.traits.properties};
  if (effects.empty()) return world.AddObstacle(obstacle).status();
  for (auto& [cost, profiles] : effects) {
    obstacle.terrain_cost = cost == kImpassable ? std::nullopt : std::optional(cost);
    if (profiles == std::vector<uint8_t>{0}) profiles.clear();
    obstacle.profiles = std::move(profiles);
    FLOWNAV_RETURN_IF_ERROR(world.AddObstacle(obstacle).status());
  }
  return absl::OkStatus();
}

absl::Status AddObjects(const MapDescription& map, std::vector<Judge>& judges,
                        NavigationManager& world) {
  for (const Sheet& sheet : map.sheets) {
    for (const MapObject& object : sheet.objects) {
      const absl::Status status = AddObject(sheet, object, judges, world);
      if (status.ok()) continue;
      return internal::Within(
          absl::StrFormat("%s: layer %s: object %s", map.file,
                          QuoteName(PathOf(map.info.layers[sheet.layer])), QuoteName(object.name)),
          status);
    }
  }
  return absl::OkStatus();
}

// Each once, and not so many that they bury the first.
std::vector<std::string> Shortened(const std::vector<std::string>& all, const std::string& file) {
  constexpr size_t kMost = 20;
  std::vector<std::string> kept;
  std::set<std::string_view> seen;
  for (const std::string& warning : all) {
    if (seen.insert(warning).second && kept.size() < kMost) kept.push_back(warning);
  }
  if (seen.size() > kMost) {
    kept.push_back(absl::StrFormat("%s: and %d more warnings", file, seen.size() - kMost));
  }
  return kept;
}

}  // namespace

absl::StatusOr<LoadedMap> BuildWorld(MapDescription map, const MapOptions& options) {
  FLOWNAV_ASSIGN_OR_RETURN(NavigationManager world, CreateWorld(map, options));
  const Census census = TakeCensus(map);
  FLOWNAV_ASSIGN_OR_RETURN(std::vector<Judge> judges, MakeJudges(map, options));

  const double default_cell = map.cell_size;
  FLOWNAV_RETURN_IF_ERROR(FitCells(map, census, judges, options.cell_size));
  if (map.cell_size != default_cell) {
    FLOWNAV_ASSIGN_OR_RETURN(world, CreateWorld(map, options));
  }

  std::vector<std::string> warnings;
  for (Judge& judge : judges) {
    FLOWNAV_ASSIGN_OR_RETURN(const bool any_open,
                             PaintTiles(map, census, judge, world.GetProfile(judge.profile())));
    if (!any_open) warnings.push_back(judge.Prefix() + ": every cell is blocked");
  }
  FLOWNAV_RETURN_IF_ERROR(AddObjects(map, judges, world));

  LoadedMap loaded = {.world = std::move(world)};
  if (options.tile_classes) {
    FLOWNAV_ASSIGN_OR_RETURN(loaded.tile_classes, PaintClasses(map, census, loaded.world.grid()));
  }
  for (const Judge& judge : judges) {
    for (std::string& warning : judge.Report(map.info)) warnings.push_back(std::move(warning));
  }
  warnings.insert(warnings.end(), map.warnings.begin(), map.warnings.end());
  loaded.warnings = Shortened(warnings, map.file);
  loaded.info = std::move(map.info);
  // The one layer of a plain grid is not the file's.
  if (loaded.info.format != MapFormat::kTiled && loaded.info.format != MapFormat::kLdtk) {
    loaded.info.layers.clear();
  }
  return loaded;
}

}  // namespace flownav::formats
