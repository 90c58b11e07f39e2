#include "nav/service/commands/map_values.h"

#include <vector>
#include "nav/service/commands/write_values.h"

namespace flownav::service {
namespace {

void WriteMapItemKeys(const formats::MapLayer& layer, JsonWriter& json) {
  json.Key("kind").String(NameOf(layer.kind)).Key("group").String(layer.group);
  json.Key("class").String(layer.class_name);
  json.Key("tiles").Integer(layer.tiles).Key("objects").Integer(layer.objects);
}

void WriteMapItemKeys(const formats::MapClass& type, JsonWriter& json) {
  json.Key("tiles").Integer(type.tiles).Key("objects").Integer(type.objects);
}

void WriteMapItemKeys(const formats::MapValue& value, JsonWriter& json) {
  json.Key("layer").String(value.layer).Key("value").Integer(value.value);
  json.Key("group").String(value.group).Key("tiles").Integer(value.tiles);
}

void WriteMapItemKeys(const formats::MapLevel& level, JsonWriter& json) {
  WriteBox(level.bounds, json.Key("world").String(level.world).Key("bounds"));
  json.Key("depth").Integer(level.depth).Key("loaded").Bool(level.loaded);
}

void WriteMapItemKeys(const formats::MapMatch& match, JsonWriter& json) {
  json.Key("profile").Integer(match.profile).Key("convention").Bool(match.convention);
  json.Key("cost").FloatOrNull(match.cost);
  json.Key("tiles").Integer(match.tiles).Key("objects").Integer(match.objects);
}

template <class Item>
void WriteMapItems(const std::vector<Item>& items, JsonWriter& json) {
  json.BeginArray();
  for (const Item& item : items) {
    WriteMapItemKeys(item, json.BeginObject().Key("name").String(item.name));
    json.EndObject();
  }
  json.EndArray();
}

}  // namespace

void WriteMapInfoKeys(const formats::MapInfo& info, JsonWriter& json) {
  json.Key("format")
      .String(NameOf(info.format))
      .Key("orientation")
      .String(NameOf(info.orientation));
  WriteCellRectKeys(info.tiles,
                    json.Key("infinite").Bool(info.infinite).Key("tiles").BeginObject());
  json.EndObject().Key("tile_size").Point(info.tile_size).Key("projection");
  if (info.isometric) {
    json.BeginObject()
        .Key("tile_size")
        .Point({info.isometric->tile_width, info.isometric->tile_height});
    json.Key("origin").Point(info.isometric->origin).EndObject();
  } else {
    json.Null();
  }
  WriteMapItems(info.layers, json.Key("layers"));
  WriteMapItems(info.classes, json.Key("classes"));
  WriteMapItems(info.values, json.Key("values"));
  WriteMapItems(info.levels, json.Key("levels"));
  WriteMapItems(info.matches, json.Key("rules"));
}

}  // namespace flownav::service
