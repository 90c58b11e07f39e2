// The ops that make a world. The old one goes only once the new one is whole.
#include <string>
#include <utility>

#include "flownav/formats/load_map.h"
#include "nav/service/commands/op.h"
#include "nav/service/commands/read_values.h"

namespace flownav::service {
namespace {

void ReplaceWorld(Context& context, NavigationManager world, JsonWriter& reply) {
  reply.Key("columns").Integer(world.grid().columns).Key("rows").Integer(world.grid().rows);
  context.ReplaceWorld(std::move(world));
}

absl::Status CreateOp(Context& context, const Argument& command, JsonWriter& reply) {
  WorldOptions options = {.executor = context.executor};
  FLOWNAV_ASSIGN_OR_RETURN(options.width, command["width"].Float());
  FLOWNAV_ASSIGN_OR_RETURN(options.height, command["height"].Float());
  FLOWNAV_ASSIGN_OR_RETURN(options.cell_size, command["cell_size"].FloatOr(1));
  FLOWNAV_ASSIGN_OR_RETURN(options.field_cache_bytes, ReadCacheBytes(command));
  if (command["origin"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(options.origin, ReadPoint(command["origin"]));
  }
  FLOWNAV_ASSIGN_OR_RETURN(NavigationManager world, NavigationManager::Create(options));
  ReplaceWorld(context, std::move(world), reply);
  return absl::OkStatus();
}

absl::Status LoadMapOp(Context& context, const Argument& command, JsonWriter& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::filesystem::path path, ReadPath(context, command["path"]));
  for (const std::string_view key : {"blocked", "costs", "level"}) {
    if (command[key].present()) {
      return command[key].Error("not supported: Moving AI maps have no named layers or levels");
    }
  }
  formats::MapOptions options = {.executor = context.executor, .root = context.root};
  FLOWNAV_ASSIGN_OR_RETURN(options.field_cache_bytes, ReadCacheBytes(command));
  if (command["cell_size"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(options.cell_size, command["cell_size"].Float());
  }
  FLOWNAV_ASSIGN_OR_RETURN(formats::LoadedMap map, formats::LoadMap(path, options));
  ReplaceWorld(context, std::move(map.world), reply);
  reply.Key("warnings").BeginArray();
  for (const std::string& warning : map.warnings) reply.String(warning);
  reply.EndArray();
  return absl::OkStatus();
}

}  // namespace

std::vector<Op> WorldOps() {
  return {
      {.name = "create",
       .keys = {"width", "height", "cell_size", "origin", "field_cache_bytes"},
       .run = CreateOp,
       .needs_world = false},
      {.name = "load_map",
       .keys = {"path", "cell_size", "field_cache_bytes", "blocked", "costs", "level"},
       .run = LoadMapOp,
       .needs_world = false},
  };
}

}  // namespace flownav::service
