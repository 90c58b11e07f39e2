// A Tiled map. All layers are walked and their sizes checked before any tile is decoded, so that a
// map past a limit is refused at once.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "flownav/collision.h"
#include "flownav/limits.h"
#include "nav/levels/formats/conventions.h"
#include "nav/levels/formats/readers.h"
#include "nav/levels/formats/text.h"
#include "nav/levels/formats/tile_ids.h"
#include "nav/levels/formats/tiled_files.h"
#include "nav/levels/formats/tiled_view.h"
#include "profiles/hash_tables.h"

namespace flownav::formats {
namespace {

uint64_t BytesOf(const Properties& properties) {
  uint64_t bytes = 0;
  for (const auto& entry : properties)
    bytes += sizeof(entry) + entry.first.size() + entry.second.size();
  return bytes;
}

std::set<std::string> NamesInRules(const MapOptions& options) {
  std::set<std::string> names;
  const auto add = [&](const MapRules& rules) {
    names.insert(rules.blocked.begin(), rules.blocked.end());
    names.insert(rules.see_through.begin(), rules.see_through.end());
    for (const auto& [name, cost] : rules.costs) names.insert(name);
  };
  add(options.rules);
  for (const auto& [profile, rules] : options.profiles) add(rules);
  return names;
}

class TiledReader {
 public:
  TiledReader(const nlohmann::json& document, const std::string& file, SourceFiles& files,
              const MapOptions& options)
      : root_(document, file, status_),
        sources_(files),
        files_(files, NamesInRules(options), status_),
        view_(root_) {
    map_.file = file;
  }

  absl::StatusOr<MapDescription> Read() && {
    map_.info = {.format = MapFormat::kTiled,
                 .orientation = view_.orientation(),
                 .infinite = root_.Flag("infinite"),
                 .tile_size = view_.tile_size().ToVec2()};
    // An infinite map's size is only what it was made with, and may be 0.
    size_ = map_.info.infinite ? CellRect{0, 0, std::max(1, root_.Integer("width")),
                                          std::max(1, root_.Integer("height"))}
                               : CellRect{0, 0, root_.Positive("width"), root_.Positive("height")};
    if (!map_.info.infinite) CheckSides(root_, "the map is", size_.columns, size_.rows);
    tilesets_ = files_.ReadTilesets(root_.Objects("tilesets"), map_.file);
    ReadLayers(root_, -1, {});
    SetExtent();
    for (const PendingBlock& block : pending_) {
      map_.sheets[block.sheet].blocks.push_back(
          ReadTileBlock(block.node, "data", block.encoding, block.rect, block.whole,
                        [this](uint32_t id) { return KindOf(id); }));
    }
    if (!status_.ok()) return status_;

    for (const Tileset& tileset : files_.tilesets()) {
      map_.tilesets.push_back(tileset.name);
      for (const std::string& name : tileset.aliases) {
        if (!name.empty()) map_.info.classes.push_back({name});
      }
      for (const auto& [id, tile] : tileset.tiles) {
        if (!tile.class_name.empty()) map_.info.classes.push_back({tile.class_name});
        if (!tile.properties.empty()) map_.tileset_properties.push_back(tile.properties);
      }
    }
    return std::move(map_);
  }

 private:
  struct PendingBlock {
    size_t sheet;
    Node node;
    TileEncoding encoding;
    CellRect rect;
    std::string_view whole;
  };

  void ReadLayers(const Node& parent, int group, Point group_offset) {
    std::string path;
    if (group >= 0) path = PathOf(map_.info.layers[group]);
    for (const Node& entry : parent.Objects("layers")) {
      MapLayer layer = {
          .name = entry.Text("name"), .group = path, .class_name = entry.Text("class")};
      const Node node = root_.Inner(entry.json()).Called("layer " + QuoteName(PathOf(layer)));
      layer.kind = KindOfLayer(node);
      Reserve(node, path.size());
      if (!node.ok()) return;
      const int index = map_.AddLayer(layer, {group, PropertiesOf(node)});
      const Point offset = group_offset + Point{node.Number("offsetx"), node.Number("offsety")};
      if (layer.kind == MapLayerKind::kGroup) ReadLayers(node, index, offset);
      if (layer.kind == MapLayerKind::kTiles) ReadTileLayer(node, index, offset);
      if (layer.kind == MapLayerKind::kObjects) ReadObjectLayer(node, index, offset);
    }
  }

  static MapLayerKind KindOfLayer(const Node& node) {
    const std::string type = node.Text("type");
    if (type == "objectgroup") return MapLayerKind::kObjects;
    if (type == "group") return MapLayerKind::kGroup;
    if (type == "imagelayer") return MapLayerKind::kImage;
    if (type != "tilelayer" && !node.Has("data")) {
      node.Fail(absl::StrFormat(
          "the type %s is none of tilelayer, objectgroup, imagelayer and group", Quote(type)));
    }
    return MapLayerKind::kTiles;
  }

  void ReadTileLayer(const Node& node, int layer, Point offset) {
    map_.sheets.push_back({.layer = layer, .lattice = view_.LatticeAt(offset)});
    const std::string name = node.Text("encoding");
    if (!name.empty() && name != "csv" && name != "base64") {
      node.Fail(absl::StrFormat("the encoding %s is neither csv nor base64", Quote(name)));
    }
    const TileEncoding encoding = {name == "base64", node.Text("compression")};

    for (const Node& chunk : node.Objects("chunks")) {
      const CellRect rect = {chunk.Integer("x"), chunk.Integer("y"), chunk.Positive("width"),
                             chunk.Positive("height")};
      AddBlock(chunk.Called(absl::StrFormat("chunk (%d, %d)", rect.x, rect.y)), encoding, rect,
               "chunk");
    }
    // Some exporters write both keys, and leave one empty.
    if ((node.Has("chunks") || map_.info.infinite) && IsBlank(node.Find("data"))) return;
    const CellRect rect = {
        node.Integer("x") + node.Integer("startx"), node.Integer("y") + node.Integer("starty"),
        node.Integer("width", size_.columns), node.Integer("height", size_.rows)};
    AddBlock(node, encoding, rect, rect == size_ ? "map" : "layer");
  }

  static bool IsBlank(const nlohmann::json* data) {
    return data == nullptr || data->empty() ||
           (data->is_string() && Trim(data->get_ref<const std::string&>()).empty());
  }

  void Reserve(const Node& node, uint64_t bytes) {
    if (sources_.Reserve(bytes)) return;
    node.Fail(
        absl::StrFormat("with it the map expands past the limit of %d GiB", kMaxFileBytes >> 30),
        absl::StatusCode::kResourceExhausted);
  }

  // Each object gets a copy of its template and its tile, so a small file can ask for a great deal.
  TiledObject ReadObject(const Node& node, const std::string& file, const TilesetList& tilesets) {
    TiledObject object = files_.ReadObject(node, file, tilesets);
    uint64_t bytes = sizeof(ShapePart) + object.name.size() + object.class_name.size() +
                     BytesOf(object.properties);
    if (const TiledTile* tile = object.tile.tile)
      bytes += tile->class_name.size() + BytesOf(tile->properties);
    if (const auto* area = std::get_if<Polygon>(&object.shape))
      bytes += sizeof(Vec2) * area->points.size();
    if (const auto* line = std::get_if<Polyline>(&object.shape))
      bytes += sizeof(Vec2) * line->points.size();
    Reserve(node, bytes);
    return object;
  }

  void AddBlock(const Node& node, const TileEncoding& encoding, CellRect rect,
                std::string_view whole) {
    CheckSides(node, "it is", rect.columns, rect.rows);
    if (!node.ok()) return;
    if (!encoding.compression.empty()) Reserve(node, uint64_t{4} * rect.columns * rect.rows);
    pending_.push_back({map_.sheets.size() - 1, node, encoding, rect, whole});
    if (!map_.info.infinite || rect.columns == 0 || rect.rows == 0) return;

    const CellRect old = chunks_.value_or(rect);
    const Cell low = {std::min(old.x, rect.x), std::min(old.y, rect.y)};
    chunks_ = {low.x, low.y, std::max(old.x + old.columns, rect.x + rect.columns) - low.x,
               std::max(old.y + old.rows, rect.y + rect.rows) - low.y};
    CheckSides(node, "with it the chunks span", chunks_->columns, chunks_->rows);
  }

  void SetExtent() {
    const CellRect tiles = map_.info.tiles = chunks_.value_or(size_);
    CheckSides(root_, "the map is", tiles.columns, tiles.rows);
    const Lattice lattice = view_.LatticeAt({});
    const Point tile = view_.tile_size();
    map_.extent = lattice.ExtentOf(tiles);
    if (view_.orientation() == MapOrientation::kIsometric) {
      map_.info.isometric = {map_.info.tile_size.x, map_.info.tile_size.y,
                             Point{root_.Number("height") * tile.x / 2, 0}.ToVec2()};
    }
    // Walls take every cell that they overlap. At a quarter of a tile, a way one tile wide stays.
    map_.cell_size = std::min(tile.x, tile.y) / 4;
    if (lattice.outline.empty()) {
      const int exact =
          std::gcd(static_cast<int>(lattice.across.x), static_cast<int>(lattice.down.y));
      map_.cell_size = std::max<double>(map_.cell_size, exact);
    } else {
      map_.ground_lattice = lattice;
    }
    const Point size = map_.extent.high - map_.extent.low;
    while (std::max(size.x, size.y) > map_.cell_size * kMaxGridSide) map_.cell_size *= 2;
  }

  void ReadObjectLayer(const Node& layer_node, int layer, Point offset) {
    CheckObstacleCount(layer_node, object_count_ += layer_node.SizeOf("objects"));
    if (!layer_node.ok()) return;
    Sheet sheet = {.layer = layer};
    for (const Node& entry : layer_node.Objects("objects")) {
      const Node node = Labelled(entry);
      TiledObject object = ReadObject(node, map_.file, tilesets_);
      if (!node.ok()) return;
      MapObject& added = sheet.objects.emplace_back(MapObject{
          .name = object.name, .traits = TraitsOf(object.tile), .is_label = object.is_text});
      if (!object.class_name.empty()) added.traits.classes = {object.class_name};
      for (auto& [key, value] : object.properties) added.traits.properties[key] = std::move(value);

      Compound collision = CollisionOf(object.tile, view_.ImageOf(object, offset), added.traits);
      added.part = Checked(view_.PartOf(object, offset), node);
      if (collision.parts.size() == 1) {
        added.part = std::move(collision.parts[0]);
      } else if (!collision.parts.empty()) {
        for (ShapePart& part : collision.parts) part.offset = part.offset - added.part.offset;
        added.part = {std::move(collision), added.part.offset};
      }
    }
    map_.sheets.push_back(std::move(sheet));
  }

  static Node Labelled(const Node& object) {
    const std::string name = object.Text("name");
    std::string label = "object";
    if (object.Has("id")) label += " " + object.Text("id");
    return object.Called(name.empty() ? label : label + " " + QuoteName(name));
  }

  void Warn(const Node& node, std::string_view cause) {
    map_.warnings.push_back(absl::StrFormat("%s: %s", node.place(), cause));
    Reserve(node, map_.warnings.back().size());
  }

  // Editors let people draw polygons with no area, and those must not stop a map from loading.
  ShapePart Checked(ShapePart part, const Node& node) {
    const absl::Status status = BoundsOf(part.shape, part.offset, part.rotation).status();
    if (status.ok()) return part;
    Warn(node, absl::StrFormat("it covers nothing: %s", status.message()));
    return {PointShape{}, part.offset};
  }

  Traits TraitsOf(TileRef ref) {
    if (ref.tile == nullptr) return {};
    Traits traits = {.properties = ref.tile->properties};
    if (!ref.tile->class_name.empty()) traits.classes = {ref.tile->class_name};
    for (const size_t index : ref.tile->aliases) {
      const std::string& name = ref.tileset->aliases[index];
      Reserve(root_, sizeof(std::string) + name.size());
      if (!name.empty() && root_.ok()) traits.aliases.insert(name);
    }
    return traits;
  }

  // Also notes them in `traits`.
  Compound CollisionOf(TileRef ref, const Affine& image, Traits& traits) {
    Compound collision;
    if (ref.tile == nullptr) return collision;
    for (const Node& entry : ref.tile->collision) {
      const Node node = Labelled(entry);
      const TiledObject object = ReadObject(node, ref.tileset->file, {});
      const Hints hints = HintsIn(object.properties);
      if (hints.cost) {
        Warn(node,
             "a collision shape can only block, so its cost is not used; give the cost to the "
             "tile, and remove the shape");
      }
      if (!node.ok() || object.is_text || !hints.blocks.value_or(true)) continue;
      ShapePart part = Checked(view_.CollisionPart(object, ref, image), node);
      if (CoversNothing(part.shape)) continue;
      collision.parts.push_back(std::move(part));
      traits.has_collision_shapes = true;
      if (!object.class_name.empty()) traits.aliases.insert(object.class_name);
    }
    return collision;
  }

  uint32_t KindOf(uint32_t id) {
    if (const auto known = kinds_.find(id); known != kinds_.end()) return known->second;
    const TileRef ref = tilesets_.Find(id);
    uint32_t kind = ref.id == 0 ? kNoTile : plain_kind_;
    if (ref.tile != nullptr) {
      TileKind made = {TraitsOf(ref)};
      made.collision = CollisionOf(ref, view_.ImageOf(ref), made.traits);
      kind = map_.AddKind(std::move(made));
    }
    // Any number is an id, so there is no end to the plain ones.
    constexpr size_t kMostRemembered = 1 << 16;
    if (ref.tile != nullptr || kinds_.size() < kMostRemembered) kinds_[id] = kind;
    return kind;
  }

  absl::Status status_;
  Node root_;
  SourceFiles& sources_;
  TiledFiles files_;
  TiledView view_;
  MapDescription map_;
  uint32_t plain_kind_ = map_.AddKind({});
  TilesetList tilesets_;
  CellRect size_;
  std::optional<CellRect> chunks_;
  std::vector<PendingBlock> pending_;
  size_t object_count_ = 0;
  internal::HashMap<uint32_t, uint32_t> kinds_;
};

}  // namespace

absl::StatusOr<MapDescription> DescribeTiled(const nlohmann::json& document,
                                             const std::string& file, SourceFiles& files,
                                             const MapOptions& options) {
  return TiledReader(document, file, files, options).Read();
}

}  // namespace flownav::formats
