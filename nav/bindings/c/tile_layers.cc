// A tile layer holds the game's tiles itself, so that streaming needs no call back into the game.
#include "nav/bindings/c/tile_layers.h"

#include <utility>

#include "nav/bindings/c/handles.h"
#include "nav/bindings/c/values.h"

namespace flownav::c_api {
namespace {

static_assert(FLOWNAV_EVICTED_KEPT == static_cast<int>(EvictedChunks::kKept));

flownav_tile_rule DefaultTileRule() {
  flownav_tile_rule rule = {};
  rule.cost = TileRule{}.cost;
  rule.sensor_groups = ToC(CollisionGroups{});
  return rule;
}

flownav_tile_layout DefaultTileLayout() {
  flownav_tile_layout layout = {};
  layout.chunk_columns = layout.chunk_rows = kChunkSide;
  return layout;
}

absl::StatusOr<flownav_tile_rule> ReadTileRule(const flownav_tile_rule* given) {
  FLOWNAV_ASSIGN_OR_RETURN(const flownav_tile_rule rule,
                           ReadStruct("the rule", given, DefaultTileRule()));
  if (rule.otherwise == 0) FLOWNAV_RETURN_IF_ERROR(CheckPointer("name", rule.name, 1));
  return rule;
}

absl::StatusOr<TileResolver> ReadTileResolver(const flownav_tile_rule* rules, uint32_t count) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<flownav_tile_rule> all,
                           ReadStructArray("rules", rules, count, ReadTileRule));
  TileResolver resolver;
  bool has_otherwise = false;
  for (const flownav_tile_rule& given : all) {
    TileRule rule = {.blocked = given.blocked != 0,
                     .cost = given.cost,
                     .sensor = given.sensor != 0,
                     .sensor_groups = FromC(given.sensor_groups),
                     .sensor_user = given.sensor_user,
                     .material = TextOrEmpty(given.material),
                     .see_through = given.see_through != 0};
    if (given.otherwise == 0) {
      if (!resolver.classes.emplace(given.name, std::move(rule)).second)
        return GivenTwice(given.name);
    } else {
      if (std::exchange(has_otherwise, true)) return GivenTwice("otherwise");
      resolver.otherwise = std::move(rule);
    }
  }
  return resolver;
}

absl::StatusOr<StreamerOptions> ReadStreamerOptions(const flownav_tile_layer_options* options) {
  FLOWNAV_ASSIGN_OR_RETURN(const flownav_tile_layer_options given,
                           ReadOptions("options", options, {}));
  if (given.evicted > FLOWNAV_EVICTED_KEPT) return UnknownConstant("evicted", given.evicted);
  StreamerOptions result = {.evicted = static_cast<EvictedChunks>(given.evicted)};
  FLOWNAV_ASSIGN_OR_RETURN(result.profile, ReadByte("profile", given.profile));
  if (given.layer != 0) {
    FLOWNAV_ASSIGN_OR_RETURN(result.layer, ReadByte("layer", given.layer));
  }
  return result;
}

absl::StatusOr<std::string> ReadTileClass(const char* name) {
  FLOWNAV_RETURN_IF_ERROR(CheckPointer("the class", name, 1));
  return name;
}

}  // namespace

absl::StatusOr<TileLayout> ReadTileLayout(const flownav_tile_layout* layout) {
  FLOWNAV_ASSIGN_OR_RETURN(const flownav_tile_layout given,
                           ReadOptions("layout", layout, DefaultTileLayout()));
  FLOWNAV_RETURN_IF_ERROR(CheckFlag("bounds", given.has_bounds, FromC(given.bounds) == CellRect{}));
  TileLayout result = {given.chunk_columns, given.chunk_rows, FromC(given.offset)};
  if (given.has_bounds != 0) result.bounds = FromC(given.bounds);
  return result;
}

extern "C" {

FLOWNAV_API flownav_result flownav_tile_rule_init(flownav_tile_rule* rule, uint32_t size) {
  return Initialise(__func__, rule, size, DefaultTileRule());
}

FLOWNAV_API flownav_result flownav_tile_layout_init(flownav_tile_layout* layout, uint32_t size) {
  return Initialise(__func__, layout, size, DefaultTileLayout());
}

FLOWNAV_API flownav_result flownav_tile_layer_options_init(flownav_tile_layer_options* options,
                                                           uint32_t size) {
  return Initialise(__func__, options, size, {});
}

FLOWNAV_API flownav_result flownav_tile_layer_create(flownav_world world,
                                                     const flownav_tile_rule* rules,
                                                     uint32_t rule_count,
                                                     const flownav_tile_layout* layout,
                                                     const flownav_tile_layer_options* options,
                                                     flownav_tile_layer* layer) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_REQUIRE(layer);
    FLOWNAV_ASSIGN_OR_RETURN(TileResolver resolver, ReadTileResolver(rules, rule_count));
    FLOWNAV_ASSIGN_OR_RETURN(const TileLayout tiling, ReadTileLayout(layout));
    FLOWNAV_ASSIGN_OR_RETURN(const StreamerOptions how, ReadStreamerOptions(options));
    auto made = std::make_unique<internal::StreamedLayer>(std::move(resolver), tiling);
    FLOWNAV_ASSIGN_OR_RETURN(made->streamer, TileStreamer::Create(self.nav, made->tiles, how));
    layer->handle = AddOwnedObject(self, Tiles{std::move(made)});
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_tile_layer_destroy(flownav_tile_layer layer) {
  return Destroy(__func__, layer);
}

FLOWNAV_API flownav_result flownav_tile_layer_write(flownav_tile_layer layer, flownav_rect rect,
                                                    const char* const* classes,
                                                    uint32_t class_count, const uint32_t* tiles,
                                                    uint32_t count) {
  return Call(__func__, layer, [&](World&, Tiles& self) {
    FLOWNAV_REQUIRE_ARRAY(tiles, count);
    FLOWNAV_ASSIGN_OR_RETURN(
        const std::vector<std::string> names,
        ReadArray<std::string>("classes", classes, class_count, ReadTileClass));
    return self.layer->store.Write(FromC(rect), names, {tiles, count});
  });
}

FLOWNAV_API flownav_result flownav_tile_layer_evict(flownav_tile_layer layer,
                                                    const flownav_cell* chunks, uint32_t count) {
  return Call(__func__, layer, [&](World&, Tiles& self) {
    FLOWNAV_REQUIRE_ARRAY(chunks, count);
    for (uint32_t i = 0; i < count; ++i) self.layer->store.Evict(FromC(chunks[i]));
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_tile_layer_sync(flownav_tile_layer layer,
                                                   flownav_sync_report* report) {
  return Call(__func__, layer, [&](World&, Tiles& self) {
    FLOWNAV_ASSIGN_OR_RETURN(const SyncReport changes, self.layer->streamer->Sync());
    if (report == nullptr) return absl::OkStatus();
    Loan& loan = self.report = {};
    *report = {loan.List(changes.rebuilt, kToC), loan.List(changes.evicted, kToC),
               CountOf(changes.rebuilt), CountOf(changes.evicted)};
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_tile_layer_chunks(flownav_tile_layer layer, flownav_cell* chunks,
                                                     uint32_t capacity, uint32_t* count) {
  return Call(__func__, layer, [&](World&, Tiles& self) {
    return WriteList("chunks", *self.layer->store.LoadedChunks(), chunks, capacity, count, kToC);
  });
}

FLOWNAV_API flownav_result flownav_tile_layer_number(flownav_tile_layer layer, uint32_t* number) {
  return Call(__func__, layer, [&](World&, Tiles& self) {
    FLOWNAV_REQUIRE(number);
    *number = self.layer->streamer->layer();
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_tile_layer_sensor(flownav_tile_layer layer,
                                                     const char* class_name,
                                                     flownav_sensor_id* id) {
  return Call(__func__, layer, [&](World&, Tiles& self) {
    FLOWNAV_REQUIRE(class_name);
    FLOWNAV_REQUIRE(id);
    *id = ToC(self.layer->streamer->SensorOf(class_name));
    return absl::OkStatus();
  });
}

}  // extern "C"
}  // namespace flownav::c_api
