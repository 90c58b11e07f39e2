#include "nav/service/commands/map_values.h"

#include "nav/service/commands/write_values.h"

namespace flownav::service {

void to_json(Reply& json, const formats::MapLayer& layer) {
  json = {{"name", layer.name},        {"kind", NameOf(layer.kind)}, {"group", layer.group},
          {"class", layer.class_name}, {"tiles", layer.tiles},       {"objects", layer.objects}};
}

void to_json(Reply& json, const formats::MapClass& type) {
  json = {{"name", type.name}, {"tiles", type.tiles}, {"objects", type.objects}};
}

void to_json(Reply& json, const formats::MapValue& value) {
  json = {{"name", value.name},
          {"layer", value.layer},
          {"value", value.value},
          {"group", value.group},
          {"tiles", value.tiles}};
}

void to_json(Reply& json, const formats::MapLevel& level) {
  json = {{"name", level.name},
          {"world", level.world},
          {"bounds", level.bounds},
          {"depth", level.depth},
          {"loaded", level.loaded}};
}

void to_json(Reply& json, const formats::MapMatch& match) {
  json = {{"name", match.name}, {"profile", match.profile}, {"convention", match.convention},
          {"cost", match.cost}, {"tiles", match.tiles},     {"objects", match.objects}};
}

void to_json(Reply& json, const formats::IsometricProjection& projection) {
  json = {{"tile_size", {projection.tile_width, projection.tile_height}},
          {"origin", projection.origin}};
}

void to_json(Reply& json, const formats::MapInfo& info) {
  json = {{"format", NameOf(info.format)}, {"orientation", NameOf(info.orientation)},
          {"infinite", info.infinite},     {"tiles", info.tiles},
          {"tile_size", info.tile_size},   {"projection", info.isometric},
          {"layers", info.layers},         {"classes", info.classes},
          {"values", info.values},         {"levels", info.levels},
          {"rules", info.matches},         {"see_through", info.see_through}};
}

}  // namespace flownav::service
