// The ops that play a game's tile layer, and stream it into a profile.
#include <array>
#include <numeric>
#include <string>
#include <utility>
#include <vector>
#include "nav/levels/formats/text.h"
#include "nav/service/commands/op.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/tile_values.h"
#include "nav/service/commands/write_values.h"

namespace flownav::service {
namespace {

absl::StatusOr<StreamerOptions> ReadStreamerOptions(const Argument& command) {
  StreamerOptions options;
  FLOWNAV_ASSIGN_OR_RETURN(options.profile, ReadProfile(command["profile"]));
  if (command["layer"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(options.layer, command["layer"].Integer(1, 254));
  }
  if (command["evicted"].present()) {
    constexpr std::array kChoices = {EvictedChunks::kBlocked, EvictedChunks::kOpen,
                                     EvictedChunks::kKept};
    FLOWNAV_ASSIGN_OR_RETURN(const size_t choice,
                             command["evicted"].Choice({"blocked", "open", "kept"}));
    options.evicted = kChoices[choice];
  }
  return options;
}

void WriteStreamerKeys(const StreamedLayer& layer, Reply& reply) {
  reply["layer"] = layer.streamer->layer();
  Reply& sensors = reply["sensors"] = Reply::object();
  for (const auto& [name, rule] : layer.tiles.resolver.classes) {
    if (rule.sensor) sensors[name] = layer.streamer->SensorOf(name);
  }
  if (!layer.tiles.resolver.otherwise.sensor) return;
  std::string unknown = "?";
  while (layer.tiles.resolver.classes.contains(unknown)) unknown += '?';
  reply["otherwise_sensor"] = layer.streamer->SensorOf(unknown);
}

absl::Status FillFromMap(const Context& context, const Argument& command,
                         internal::TileStore& store) {
  FLOWNAV_ASSIGN_OR_RETURN(const bool from_map, command["from_map"].BoolOr(false));
  if (!from_map) return absl::OkStatus();
  const formats::TileClasses& map = context.tile_classes;
  if (map.cells.empty())
    return command["from_map"].Error(R"(this needs a load_map with "tile_classes": true)");
  std::vector<std::string> classes = {""};
  classes.insert(classes.end(), map.names.begin(), map.names.end());
  return store.Write(context.world->grid().bounds(), classes, map.cells);
}

absl::Status StartStreaming(Context& context, const Argument& command, StreamedLayer& layer) {
  FLOWNAV_ASSIGN_OR_RETURN(const StreamerOptions options, ReadStreamerOptions(command));
  FLOWNAV_RETURN_IF_ERROR(FillFromMap(context, command, layer.store));
  FLOWNAV_ASSIGN_OR_RETURN(layer.streamer,
                           TileStreamer::Create(*context.world, layer.tiles, options));
  layer.profile = options.profile;
  return absl::OkStatus();
}

absl::Status AddTileLayerOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::string name, command["name"].StringOr(""));
  FLOWNAV_ASSIGN_OR_RETURN(TileResolver resolver, ReadTileResolver(command));
  FLOWNAV_ASSIGN_OR_RETURN(const TileLayout layout, ReadTileLayout(command));
  const auto [entry, is_new] = context.tile_layers.try_emplace(name, std::move(resolver), layout);
  if (!is_new) {
    return absl::AlreadyExistsError("a tile layer already has the name " + formats::Quote(name));
  }
  if (absl::Status status = StartStreaming(context, command, entry->second); !status.ok()) {
    context.tile_layers.erase(entry);
    return status;
  }
  WriteStreamerKeys(entry->second, reply);
  return absl::OkStatus();
}

absl::Status RemoveTileLayerOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_RETURN_IF_ERROR(FindTileLayer(context, command).status());
  context.tile_layers.erase(*command["name"].StringOr(""));
  return absl::OkStatus();
}

absl::StatusOr<std::string> ReadTileClass(const Argument& value) {
  if (value.is_null()) return std::string();
  return value.is_string() ? value.String() : value.Expected("a class name, or null for no tile");
}

absl::Status SetTilesOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(StreamedLayer* const layer, FindTileLayer(context, command));
  FLOWNAV_ASSIGN_OR_RETURN(const CellRect rect, ReadCellRect(command));
  std::vector<std::string> classes;
  if (command["tiles"].is_array()) {
    FLOWNAV_ASSIGN_OR_RETURN(classes, command["tiles"].List("classes", ReadTileClass));
  } else {
    FLOWNAV_ASSIGN_OR_RETURN(classes.emplace_back(), ReadTileClass(command["tiles"]));
  }
  std::vector<uint32_t> tiles(classes.size());
  std::iota(tiles.begin(), tiles.end(), 0);
  return layer->store.Write(rect, classes, tiles);
}

absl::Status EvictChunksOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(StreamedLayer* const layer, FindTileLayer(context, command));
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<Cell> chunks, ReadChunks(command["chunks"]));
  for (const Cell chunk : chunks) layer->store.Evict(chunk);
  return absl::OkStatus();
}

absl::Status SyncTilesOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(StreamedLayer* const layer, FindTileLayer(context, command));
  FLOWNAV_ASSIGN_OR_RETURN(const SyncReport report, layer->streamer->Sync());
  reply["rebuilt"] = report.rebuilt;
  reply["evicted"] = report.evicted;
  reply["revision"] = context.world->GetProfile(layer->profile).revision();
  return absl::OkStatus();
}

absl::Status TileLayersOp(Context& context, const Argument& /*command*/, Reply& reply) {
  Reply& layers = reply["layers"] = Reply::array();
  for (const auto& [name, layer] : context.tile_layers) {
    Reply& item = layers.emplace_back(Reply{{"name", name}, {"profile", layer.profile}});
    WriteStreamerKeys(layer, item);
    item["chunks"] = *layer.store.LoadedChunks();
  }
  return absl::OkStatus();
}

}  // namespace

std::vector<Op> TileOps() {
  using enum Changes;
  return {
      {"add_tile_layer",
       WithTileLayoutKeys(
           {"name", "classes", "otherwise", "profile", "evicted", "layer", "from_map"}),
       AddTileLayerOp, kNoList},
      {"remove_tile_layer", {"name"}, RemoveTileLayerOp, kNoList},
      {"set_tiles", {"name", "cell", "size", "tiles"}, SetTilesOp, kNoList},
      {"evict_chunks", {"name", "chunks"}, EvictChunksOp, kNoList},
      {"sync_tiles", {"name"}, SyncTilesOp, kNoList},
      {"tile_layers", {}, TileLayersOp, kNothing},
  };
}

}  // namespace flownav::service
