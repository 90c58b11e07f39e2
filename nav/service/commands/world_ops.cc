// The ops that make a world. The old one goes only once the new one is whole.
#include <string>
#include <utility>

#include "flownav/formats/load_map.h"
#include "nav/service/commands/map_values.h"
#include "nav/service/commands/op.h"
#include "nav/service/commands/optional_keys.h"
#include "nav/service/commands/read_values.h"

namespace flownav::service {
namespace {

void WriteGridSizeKeys(const GridGeometry& grid, Reply& reply) {
  reply["columns"] = grid.columns;
  reply["rows"] = grid.rows;
}

absl::Status CreateOp(Context& context, const Argument& command, Reply& reply) {
  WorldOptions options = {.executor = context.executor};
  FLOWNAV_ASSIGN_OR_RETURN(options.width, command["width"].Float());
  FLOWNAV_ASSIGN_OR_RETURN(options.height, command["height"].Float());
  FLOWNAV_ASSIGN_OR_RETURN(options.cell_size, command["cell_size"].FloatOr(1));
  FLOWNAV_ASSIGN_OR_RETURN(options.field_cache_bytes, ReadCacheBytes(command));
  if (command["origin"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(options.origin, ReadPoint(command["origin"]));
  }
  FLOWNAV_ASSIGN_OR_RETURN(NavigationManager world, NavigationManager::Create(options));
  WriteGridSizeKeys(world.grid(), reply);
  context.ReplaceWorld(std::move(world));
  return absl::OkStatus();
}

absl::StatusOr<formats::MapOptions> ReadMapOptions(const Context& context,
                                                   const Argument& command) {
  formats::MapOptions options = {.executor = context.executor, .root = context.root};
  FLOWNAV_ASSIGN_OR_RETURN(options.field_cache_bytes, ReadCacheBytes(command));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(command["cell_size"], options.cell_size));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(command["level"], options.level));
  FLOWNAV_ASSIGN_OR_RETURN(options.rules, ReadMapRuleKeys(command, true));
  if (command["profiles"].given()) {
    const auto read = [&](const Argument& value) -> absl::StatusOr<formats::MapRules> {
      FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"blocked", "costs", "see_through", "conventions"}));
      return ReadMapRuleKeys(value, options.rules.conventions);
    };
    FLOWNAV_ASSIGN_OR_RETURN(options.profiles, command["profiles"].NumberedTable<uint8_t>(
                                                   "rules by profile", UINT8_MAX, read));
    // That entry has taken the key over, and it must not count as given twice.
    if (options.profiles.contains(0)) options.rules.conventions = true;
  }
  if (command["depth"].given()) {
    FLOWNAV_ASSIGN_OR_RETURN(options.depth, command["depth"].Integer(INT32_MIN, INT32_MAX));
  }
  FLOWNAV_ASSIGN_OR_RETURN(options.tile_classes, command["tile_classes"].BoolOr(false));
  return options;
}

absl::Status LoadMapOp(Context& context, const Argument& command, Reply& reply) {
  formats::MapSource source = {.picked = context.picked};
  if (!source.picked) FLOWNAV_RETURN_IF_ERROR(ReadPath(context, command["path"]).status());
  // As it was named, not as the root resolved it: a map that is a link then finds the same tilesets
  // with a root as without. Loading confines it again.
  FLOWNAV_ASSIGN_OR_RETURN(source.path, command["path"].String());
  if (!source.picked) source.path = context.folder / source.path;
  FLOWNAV_ASSIGN_OR_RETURN(source.options, ReadMapOptions(context, command));
  FLOWNAV_ASSIGN_OR_RETURN(formats::LoadedMap map, source.Load());
  WriteGridSizeKeys(map.world.grid(), reply);
  reply["warnings"] = map.warnings;
  context.ReplaceWorld(std::move(map), std::move(source));
  return absl::OkStatus();
}

}  // namespace

std::vector<Op> WorldOps() {
  using enum Changes;
  return {
      {"create",
       {"width", "height", "cell_size", "origin", "field_cache_bytes"},
       CreateOp,
       kAnything,
       kNeedsNoWorld},
      {"load_map",
       {"path", "cell_size", "field_cache_bytes", "blocked", "costs", "level", "depth", "profiles",
        "tile_classes", "see_through", "conventions"},
       LoadMapOp,
       kAnything,
       kNeedsNoWorld},
  };
}

}  // namespace flownav::service
