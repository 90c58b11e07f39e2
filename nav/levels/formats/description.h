// A map in the terms that all formats share. A reader says what is where, and knows no rules.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "flownav/formats/map_info.h"
#include "flownav/shape.h"
#include "nav/levels/formats/lattice.h"
#include "nav/levels/formats/tile_runs.h"

namespace flownav::formats {

using Properties = std::map<std::string, std::string>;

inline constexpr float kImpassable = std::numeric_limits<float>::infinity();
inline constexpr size_t kMaxValues = 65'536;  // Different ones, in a map.

// What rules and conventions know a tile or an object by.
struct Traits {
  std::vector<std::string> classes = {};
  Properties properties = {};
  int value = -1;  // An index into MapInfo::values.
  bool has_collision_shapes = false;
  // Names that only rules know: its collision shapes' classes, its terrains, and "tileset/id".
  std::set<std::string> aliases = {};
  // What the format itself says that it costs, which holds unless a rule names it.
  std::optional<float> own_cost = {};
  bool blocks_by_convention = false;
  bool is_water = false;  // By the format's own word, and not by its name.
};

struct TileKind {
  Traits traits = {};
  Compound collision = {};  // In the world, from the tile's corner.
};
inline constexpr uint32_t kNoTile = 0;  // The first of MapDescription::kinds.

struct TileBlock {
  CellRect rect = {};
  TileRuns kinds = {};  // Row by row.
};

struct MapObject {
  std::string name = {};
  Traits traits = {};
  ShapePart part = {};    // In the world.
  bool is_label = false;  // Text, which only describes the layer that it is in.
};

// The content of a layer in one level.
struct Sheet {
  int layer = 0;  // An index into MapInfo::layers.
  // The tiles only dress the layer's values, so what is said of the layer does not hold for them.
  bool is_dressing = false;
  Lattice lattice = {};
  std::optional<Extent> clip = {};  // Only for a lattice of boxes.
  std::vector<TileBlock> blocks = {};
  std::vector<std::pair<Cell, uint32_t>> loose_tiles = {};
  std::vector<MapObject> objects = {};
};

struct LayerTraits {
  int group = -1;  // An index into MapInfo::layers.
  Properties properties = {};
};

struct MapDescription {
  std::string file = {};
  // All but its counts and matches. Its classes need only be those that nothing below has.
  MapInfo info = {};
  std::vector<std::string> tilesets = {};           // Their names, for Tiled.
  std::vector<Properties> tileset_properties = {};  // Of each tile that has any, placed or not.
  std::vector<std::string> warnings = {};

  Extent extent = {};
  double cell_size = 1;
  // The ground, where it does not fill the extent: these boxes, or `info.tiles` on this lattice.
  std::vector<Extent> ground_boxes = {};
  std::optional<Lattice> ground_lattice = {};

  std::vector<LayerTraits> layers = {};  // One for each of `info.layers`.
  std::vector<TileKind> kinds = {TileKind{}};
  std::vector<Sheet> sheets = {};  // In drawing order.

  template <class Visit>
  void ForEachPropertyList(Visit visit) const {
    for (const Properties& properties : tileset_properties) visit(properties);
    for (const LayerTraits& layer : layers) visit(layer.properties);
    for (const Sheet& sheet : sheets) {
      for (const MapObject& object : sheet.objects) visit(object.traits.properties);
    }
  }
  // LDtk gives each entity an id, which is not worth listing.
  bool IsDesignersProperty(const std::string& name) const {
    return info.format != MapFormat::kLdtk || name != "iid";
  }

  int AddLayer(MapLayer layer, LayerTraits traits = {}) {
    info.layers.push_back(std::move(layer));
    layers.push_back(std::move(traits));
    return static_cast<int>(layers.size()) - 1;
  }
  uint32_t AddKind(TileKind kind) {
    kinds.push_back(std::move(kind));
    return static_cast<uint32_t>(kinds.size()) - 1;
  }
  // A kind of tile that is known by a number.
  uint32_t AddValue(MapValue value, Traits traits = {}) {
    traits.value = static_cast<int>(info.values.size());
    info.values.push_back(std::move(value));
    return AddKind({std::move(traits)});
  }
};

// "Town/Roofs" for the layer Roofs in the group Town.
std::string PathOf(const MapLayer& layer);

// True for a point, and a shape with no size.
bool CoversNothing(const Shape& shape);

// Gives `map` one layer, with no name, of tiles of size 1.
void MakePlainGrid(MapDescription& map, TileBlock tiles);
// Makes each tile of a plain grid, and so each cell, `side` units wide.
void ScalePlainGrid(MapDescription& map, float side);

}  // namespace flownav::formats
