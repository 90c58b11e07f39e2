// An LDtk project. Each level has its own instance of every layer, and these become sheets of the
// one layer that the project defines.
#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "absl/strings/str_format.h"
#include "nav/levels/formats/ldtk_levels.h"
#include "nav/levels/formats/readers.h"
#include "nav/levels/formats/text.h"
#include "nav/levels/formats/tile_ids.h"
#include "profiles/status_macros.h"

namespace flownav::formats {
namespace {

std::vector<std::string> TagsOf(const Node& node, std::string_view key) {
  std::vector<std::string> tags;
  if (const nlohmann::json* list = node.Find(key)) {
    for (const nlohmann::json& tag : *list) tags.push_back(TextOf(tag));
  }
  return tags;
}

class LdtkReader {
 public:
  LdtkReader(const nlohmann::json& document, const std::string& file, SourceFiles& files)
      : root_(document, file, status_), files_(files) {
    map_.file = file;
    map_.info.format = MapFormat::kLdtk;
  }

  absl::StatusOr<MapDescription> Read(const nlohmann::json& project, const MapOptions& options) && {
    const Node definitions = root_.Inner(project).Member("defs");
    // LDtk lists the topmost layer first.
    const std::vector<Node> layers = definitions.Objects("layers");
    std::for_each(layers.rbegin(), layers.rend(), [&](const Node& layer) { DefineLayer(layer); });
    for (const Node& tileset : definitions.Objects("tilesets")) DefineTileset(tileset);
    for (const Node& entity : definitions.Objects("entities")) DefineEntity(entity);

    const std::vector<PlacedLevel> levels = PickLevels(root_, options, map_);
    for (const PlacedLevel& level : levels) {
      if (&level == &levels.front()) map_.extent = level.box;
      map_.extent.Include(level.box.low);
      map_.extent.Include(level.box.high);
      if (levels.size() > 1) map_.ground_boxes.push_back(level.box);
      ReadLevel(level);
    }
    SetTileSize();
    if (!status_.ok()) return status_;
    return std::move(map_);
  }

 private:
  int LayerCalled(const std::string& name, const std::string& type) {
    const auto [entry, is_new] = layers_.try_emplace(name);
    if (is_new) {
      MapLayer layer = {.name = name};
      if (type == "IntGrid") layer.kind = MapLayerKind::kIntGrid;
      if (type == "Entities") layer.kind = MapLayerKind::kObjects;
      entry->second = map_.AddLayer(std::move(layer));
    }
    return entry->second;
  }

  void DefineLayer(const Node& entry) {
    const std::string name = entry.Text("identifier");
    const Node node = entry.Called("layer " + QuoteName(name));
    const int layer = LayerCalled(name, node.Text(node.Has("__type") ? "__type" : "type"));
    if (map_.info.layers[layer].kind != MapLayerKind::kIntGrid) return;

    std::map<int, std::string> groups;
    for (const Node& group : node.Objects("intGridValuesGroups")) {
      groups[group.Integer("uid")] = group.Text("identifier");
    }
    int position = 0;  // Which was the value, before LDtk 0.8.
    for (const Node& value : node.Objects("intGridValues")) {
      const int number = value.Integer("value", ++position);
      values_[{layer, number}] = map_.AddValue(
          {name, number, value.Text("identifier"), groups[value.Integer("groupUid")]});
    }
  }

  void DefineTileset(const Node& tileset) {
    const int uid = tileset.Integer("uid");
    for (const Node& tag : tileset.Objects("enumTags")) {
      const std::string name = tag.Text("enumValueId");
      map_.info.classes.push_back({name});
      for (const double id : tag.Numbers("tileIds")) {
        uint32_t& kind = tagged_tiles_[{uid, static_cast<int>(id)}];
        if (kind == kNoTile) kind = map_.AddKind({});
        map_.kinds[kind].traits.classes.push_back(name);
      }
    }
  }

  void DefineEntity(const Node& entity) {
    const std::string name = entity.Text("identifier");
    entities_.emplace(name, entity);
    map_.info.classes.push_back({name});
    for (const std::string& tag : TagsOf(entity, "tags")) map_.info.classes.push_back({tag});
  }

  void ReadLevel(const PlacedLevel& level) {
    Node node = level.node;
    absl::StatusOr<nlohmann::json> separate;
    if (!node.Has("layerInstances") && node.Has("externalRelPath") && node.ok()) {
      const std::string file = FileNamedBy(map_.file, node.Text("externalRelPath"));
      separate = files_.ReadDocument(file);
      if (!separate.ok()) return node.Fail(separate.status());
      node = node.Inner(*separate).Called(file);
    }
    node.Require("layerInstances");
    const std::vector<Node> layers = node.Objects("layerInstances");
    std::for_each(layers.rbegin(), layers.rend(),
                  [&](const Node& layer) { ReadLayer(layer, level.box); });
  }

  void ReadLayer(const Node& entry, const Extent& level) {
    const std::string name = entry.Text("__identifier");
    const Node node = entry.Called("layer " + QuoteName(name));
    const double side = node.Positive("__gridSize");
    const Point offset = {node.Number("__pxTotalOffsetX", node.Number("pxOffsetX")),
                          node.Number("__pxTotalOffsetY", node.Number("pxOffsetY"))};
    Sheet sheet = {.layer = LayerCalled(name, node.Text("__type")),
                   .lattice = {level.low + offset, {side, 0}, {0, side}},
                   .clip = level};
    const MapLayerKind kind = map_.info.layers[sheet.layer].kind;
    double& finest = finest_.try_emplace(kind, side).first->second;
    finest = std::min(finest, side);

    if (kind == MapLayerKind::kIntGrid) {
      Sheet dressing = sheet;
      dressing.is_dressing = true;
      ReadTiles(node, dressing);
      map_.sheets.push_back(std::move(dressing));
      ReadIntGrid(node, sheet);
    } else {
      ReadTiles(node, sheet);
    }
    CheckObstacleCount(node, entity_count_ += node.SizeOf("entityInstances"));
    if (!node.ok()) return;
    for (const Node& entity : node.Objects("entityInstances")) {
      sheet.objects.push_back(ReadEntity(entity, sheet.lattice.origin));
    }
    map_.sheets.push_back(std::move(sheet));
  }

  uint32_t KindOfValue(const Node& node, int layer, int64_t value) {
    if (value == 0) return kNoTile;
    if (const auto known = values_.find({layer, value}); known != values_.end()) {
      return known->second;
    }
    if (values_.size() >= kMaxValues) {
      node.Fail(absl::StrFormat("there are more different values than the limit of %d", kMaxValues),
                absl::StatusCode::kResourceExhausted);
      return kNoTile;
    }
    return values_[{layer, value}] = map_.AddValue({map_.info.layers[layer].name, value});
  }

  void ReadIntGrid(const Node& node, Sheet& sheet) {
    const CellRect rect = {0, 0, node.Positive("__cWid"), node.Positive("__cHei")};
    CheckSides(node, "it is", rect.columns, rect.rows);
    if (node.Has("intGridCsv") || !node.Has("intGrid")) {
      sheet.blocks.push_back(ReadTileBlock(node, "intGridCsv", {}, rect, "layer", [&](uint32_t id) {
        return KindOfValue(node, sheet.layer, id);
      }));
      return;
    }
    // Before LDtk 0.8: only the cells that have a value, which counts from 0.
    for (const Node& cell : node.Objects("intGrid")) {
      const int index = cell.Integer("coordId");
      if (index < 0 || index / rect.columns >= rect.rows) {
        return node.Fail(absl::StrFormat("cell %d is outside the layer, which is %dx%d", index,
                                         rect.columns, rect.rows));
      }
      sheet.loose_tiles.emplace_back(Cell{index % rect.columns, index / rect.columns},
                                     KindOfValue(node, sheet.layer, cell.Integer("v") + 1));
    }
  }

  void ReadTiles(const Node& node, Sheet& sheet) {
    const int tileset = node.Integer("overrideTilesetUid", node.Integer("__tilesetDefUid", -1));
    const double side = sheet.lattice.across.x;
    for (const std::string_view key : {"autoLayerTiles", "gridTiles"}) {
      for (const Node& tile : node.Objects(key)) {
        tile.Require("px");
        // Rules may nudge a tile off the grid. It belongs to the cell that it is mostly in.
        const std::vector<double> corner = tile.Numbers("px", 2);
        const Cell cell = {static_cast<int>(std::floor(corner[0] / side + 0.5)),
                           static_cast<int>(std::floor(corner[1] / side + 0.5))};
        const auto tagged = tagged_tiles_.find({tileset, tile.Integer("t", -1)});
        sheet.loose_tiles.emplace_back(
            cell, tagged == tagged_tiles_.end() ? plain_kind_ : tagged->second);
      }
    }
  }

  MapObject ReadEntity(const Node& entry, Point origin) {
    const std::string name = entry.Text("__identifier");
    const Node node = entry.Called("entity " + QuoteName(name));
    // Older projects have the size, the pivot and the tags only in the definition.
    const auto defined = entities_.find(name);
    const Node& definition = defined == entities_.end() ? node : defined->second;
    const Point size = {node.Number("width", definition.Number("width")),
                        node.Number("height", definition.Number("height"))};
    const std::vector<double> pivot =
        node.Has("__pivot") ? node.Numbers("__pivot", 2)
                            : std::vector{definition.Number("pivotX"), definition.Number("pivotY")};
    node.Require("px");
    const std::vector<double> at = node.Numbers("px", 2);
    const Point center =
        origin + Point{at[0] + (0.5 - pivot[0]) * size.x, at[1] + (0.5 - pivot[1]) * size.y};

    MapObject object = {.name = name,
                        .part = {Rectangle{size.ToVec2().x, size.ToVec2().y}, center.ToVec2()}};
    object.traits.classes =
        node.Has("__tags") ? TagsOf(node, "__tags") : TagsOf(definition, "tags");
    object.traits.classes.insert(object.traits.classes.begin(), name);
    if (node.Has("iid")) object.traits.properties["iid"] = node.Text("iid");
    for (const Node& field : node.Objects("fieldInstances")) {
      if (const nlohmann::json* value = field.Find("__value")) {
        object.traits.properties[field.Text("__identifier")] = TextOf(*value);
      }
    }
    return object;
  }

  // IntGrid layers are where collisions are drawn, so finer decoration does not refine the grid.
  void SetTileSize() {
    double side = std::max(1, root_.Integer("defaultGridSize", 16));
    for (const MapLayerKind kind :
         {MapLayerKind::kObjects, MapLayerKind::kTiles, MapLayerKind::kIntGrid}) {
      if (finest_.contains(kind)) side = finest_[kind];
    }
    const auto tiles = [side](double pixels) {
      return static_cast<int>(std::clamp<double>(std::ceil(pixels / side), INT32_MIN, INT32_MAX));
    };
    const Point size = map_.extent.high - map_.extent.low;
    map_.cell_size = side;
    map_.info.tile_size = Point{side, side}.ToVec2();
    map_.info.tiles = {-tiles(-map_.extent.low.x), -tiles(-map_.extent.low.y), tiles(size.x),
                       tiles(size.y)};
  }

  absl::Status status_;
  Node root_;
  SourceFiles& files_;
  MapDescription map_;
  uint32_t plain_kind_ = map_.AddKind({});
  size_t entity_count_ = 0;
  std::map<std::string, int> layers_;
  std::map<std::string, Node> entities_;
  std::map<std::pair<int, int64_t>, uint32_t> values_;    // Kinds, by layer and value.
  std::map<std::pair<int, int>, uint32_t> tagged_tiles_;  // Kinds, by tileset and tile.
  std::map<MapLayerKind, double> finest_;                 // The least grid size of each.
};

}  // namespace

absl::StatusOr<MapDescription> DescribeLdtk(const nlohmann::json& document, const std::string& file,
                                            SourceFiles& files, const MapOptions& options) {
  if (!document.contains("layerInstances") || document.contains("defs")) {
    return LdtkReader(document, file, files).Read(document, options);
  }
  FLOWNAV_ASSIGN_OR_RETURN(const nlohmann::json project, ReadProjectOfLevel(file, files));
  return LdtkReader(document, file, files).Read(project, options);
}

}  // namespace flownav::formats
