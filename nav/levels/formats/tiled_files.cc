#include "nav/levels/formats/tiled_files.h"

#include <filesystem>
#include <iterator>
#include <utility>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/levels/formats/text.h"
#include "nav/levels/formats/tile_ids.h"
#include "nav/levels/formats/tiled_aliases.h"
#include "nav/levels/formats/utf8_path.h"

namespace flownav::formats {
namespace {

std::string KeyOfFile(const std::string& file) {
  std::error_code error;
  const std::filesystem::path resolved = std::filesystem::canonical(PathOf(file), error);
  return error ? file : NameOfPath(resolved);
}

std::optional<Point> AnchorOf(const std::string& alignment) {
  if (alignment.empty() || alignment == "unspecified") return std::nullopt;
  Point anchor = {0.5, 0.5};
  if (alignment.ends_with("left")) anchor.x = 0;
  if (alignment.ends_with("right")) anchor.x = 1;
  if (alignment.starts_with("top")) anchor.y = 0;
  if (alignment.starts_with("bottom")) anchor.y = 1;
  return anchor;
}

void ReadTile(const Node& node, Tileset& tileset, uint32_t id) {
  TiledTile& tile = tileset.tiles[id];
  tile.aliases = OldTerrainsOf(node, tileset);
  tile.class_name = ClassOf(node);
  tile.properties = PropertiesOf(node);
  // "width" and "height" pick a part of the image.
  const Point size = {node.Number("width", node.Number("imagewidth")),
                      node.Number("height", node.Number("imageheight"))};
  if (size.x > 0 && size.y > 0) tile.size = size;
  tile.collision = node.Member("objectgroup").Objects("objects");
}

void ReadTiles(const Node& node, Tileset& tileset) {
  // Before Tiled 1.2, JSON had tiles and their properties in two objects, with the ids as keys.
  const nlohmann::json* tiles = node.Find("tiles");
  if (tiles != nullptr && tiles->is_object()) {
    for (const auto& [id, tile] : tiles->items()) {
      ReadTile(node.Inner(tile).Called("tile " + id), tileset, ReadTileId(node, id));
    }
  } else {
    for (const Node& tile : node.Objects("tiles")) {
      const int id = tile.Integer("id");
      ReadTile(tile.Called(absl::StrFormat("tile %d", id)), tileset, id);
    }
  }
  const Node old_properties = node.Member("tileproperties");
  for (const auto& item : old_properties.json().items()) {
    tileset.tiles[ReadTileId(node, item.key())].properties =
        PropertiesOf(old_properties, item.key());
  }
}

Tileset TilesetFrom(const Node& node, const std::string& file,
                    const std::set<std::string>& rule_names) {
  const Node offset = node.Member("tileoffset");
  Tileset tileset = {.file = file,
                     .name = node.Text("name"),
                     .tile_size = {node.Number("tilewidth"), node.Number("tileheight")},
                     .offset = {offset.Number("x"), offset.Number("y")},
                     .anchor = AnchorOf(node.Text("objectalignment")),
                     .fits_grid = node.Text("tilerendersize") == "grid",
                     .keeps_aspect = node.Text("fillmode") == "preserve-aspect-fit"};
  if (const Node grid = node.Member("grid"); grid.Text("orientation") == "isometric") {
    tileset.isometric_grid = {1.0 * grid.Positive("width"), 1.0 * grid.Positive("height")};
  }
  ReadOldTerrains(node, tileset);
  ReadTiles(node, tileset);
  ReadWangSets(node, tileset);
  NameTilesById(node, rule_names, tileset);
  return tileset;
}

std::vector<Vec2> PointsOf(const Node& node, std::string_view key) {
  std::vector<Vec2> points;
  for (const Node& point : node.Objects(key)) {
    points.push_back(Point{point.Number("x"), point.Number("y")}.ToVec2());
  }
  if (points.size() >= kMaxShapePoints) {
    node.Fail(
        absl::StrFormat("its %d points reach the limit of %d", points.size(), kMaxShapePoints),
        absl::StatusCode::kResourceExhausted);
  }
  return points;
}

void ReadObjectShape(const Node& node, TiledObject& object) {
  if (node.Has("polygon")) object.shape = Polygon{PointsOf(node, "polygon")};
  if (node.Has("polyline")) object.shape = Polyline{PointsOf(node, "polyline")};
  if (node.Flag("ellipse")) object.shape = Ellipse{};
  if (node.Flag("capsule")) object.shape = Capsule{};
  if (node.Flag("point")) object.shape = PointShape{};
  if (node.Has("text")) object.is_text = true;
}

}  // namespace

TileRef TilesetList::Find(uint32_t id) const {
  const uint32_t number = id & kTileNumberBits;
  const auto after = by_first_id.upper_bound(number);
  if (number == 0) return {};
  if (after == by_first_id.begin()) return {id};
  const auto& [first, tileset] = *std::prev(after);
  const auto tile = tileset->tiles.find(number - first);
  return {id, tileset, tile == tileset->tiles.end() ? nullptr : &tile->second};
}

std::optional<Node> TiledFiles::Open(const Node& from, const std::string& file,
                                     std::string_view type) {
  if (!from.ok()) return std::nullopt;
  absl::StatusOr<nlohmann::json> document = files_.ReadDocument(file);
  if (!document.ok()) {
    from.Called(type).Fail(document.status());
    return std::nullopt;
  }
  const Node node(documents_.emplace_back(*std::move(document)),
                  absl::StrFormat("%s: %s: %s", from.place(), type, file), status_);
  // Old JSON files give no type.
  if (node.Has("type") ? node.Text("type") != type
                       : !node.Has(type == "template" ? "object" : "tilewidth")) {
    node.Fail(absl::StrFormat("this is not a Tiled %s", type));
  }
  return node;
}

const Tileset* TiledFiles::ReadTileset(const Node& entry, const std::string& from) {
  const std::string source = entry.Text("source");
  // The tiles for automapping are built into Tiled, and have no file.
  if (source.empty() || source.starts_with(":/") || source.starts_with("qrc:/")) {
    return &tilesets_.emplace_back(
        TilesetFrom(entry.Called("tileset " + QuoteName(entry.Text("name"))), from, rule_names_));
  }
  const std::string file = FileNamedBy(from, source);
  const Tileset*& tileset = tileset_of_file_[KeyOfFile(file)];
  if (tileset == nullptr) {
    const std::optional<Node> node = Open(entry, file, "tileset");
    tileset = &tilesets_.emplace_back(node ? TilesetFrom(*node, file, rule_names_) : Tileset{});
  }
  return tileset;
}

TilesetList TiledFiles::ReadTilesets(const std::vector<Node>& entries, const std::string& file) {
  TilesetList list;
  for (const Node& entry : entries) {
    list.by_first_id[entry.Integer("firstgid", 1)] = ReadTileset(entry, file);
  }
  return list;
}

TiledObject TiledFiles::ReadTemplate(const Node& instance, const std::string& file) {
  const auto [entry, is_new] = templates_.try_emplace(KeyOfFile(file));
  std::optional<TiledObject>& known = entry->second;
  if (known) return *known;
  if (!is_new) {
    instance.Fail(absl::StrFormat("the templates form a cycle, back to %s", file));
  } else if (template_depth_ == kMaxNesting) {
    instance.Fail(absl::StrFormat("templates are nested deeper than the limit of %d", kMaxNesting),
                  absl::StatusCode::kResourceExhausted);
  }
  const std::optional<Node> node = Open(instance, file, "template");
  if (!node) return {};

  node->Require("object");
  TilesetList tilesets;
  if (node->Has("tileset")) tilesets = ReadTilesets({node->Member("tileset")}, file);
  ++template_depth_;
  TiledObject object = ReadObject(node->Member("object"), file, tilesets);
  --template_depth_;
  known = object;
  return object;
}

TiledObject TiledFiles::ReadObject(const Node& node, const std::string& file,
                                   const TilesetList& tilesets) {
  TiledObject object;
  if (const std::string source = node.Text("template"); !source.empty()) {
    object = ReadTemplate(node, FileNamedBy(file, source));
  }
  // As in Tiled, an empty name, class or size does not hide the template's.
  if (std::string name = node.Text("name"); !name.empty()) object.name = std::move(name);
  if (std::string name = ClassOf(node); !name.empty()) object.class_name = std::move(name);
  if (const double width = node.Number("width"); width != 0) object.size.x = width;
  if (const double height = node.Number("height"); height != 0) object.size.y = height;
  object.position = {node.Number("x"), node.Number("y")};
  object.degrees = node.Number("rotation", object.degrees);
  for (auto& [key, value] : PropertiesOf(node)) object.properties[key] = std::move(value);
  if (const nlohmann::json* id = node.Find("gid")) {
    if (const TileRef tile = tilesets.Find(ReadTileId(node, *id)); tile.id != 0) object.tile = tile;
  }
  ReadObjectShape(node, object);
  return object;
}

std::string ClassOf(const Node& node) {
  const std::string name = node.Text("class");
  return name.empty() ? node.Text("type") : name;
}

Properties PropertiesOf(const Node& node, std::string_view key) {
  Properties properties;
  const nlohmann::json* all = node.Find(key);
  if (all != nullptr && all->is_object()) {
    for (const auto& [name, value] : all->items()) properties[name] = TextOf(value);
    return properties;
  }
  for (const Node& property : node.Objects(key)) {
    const nlohmann::json* value = property.Find("value");
    properties[property.Text("name")] = value != nullptr ? TextOf(*value) : "";
  }
  return properties;
}

}  // namespace flownav::formats
