// What a map file holds, and what its rules made of that.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "flownav/formats/isometric.h"
#include "flownav/geometry.h"

namespace flownav::formats {

// Later releases may add to these four.
enum class MapFormat { kMovingAi, kTiled, kLdtk, kCsv, kPng };
enum class MapOrientation { kOrthogonal, kIsometric, kStaggered, kHexagonal, kOblique };
enum class MapLayerKind { kTiles, kObjects, kIntGrid, kGroup, kImage };
enum class MapNameKind { kLayer, kClass, kValue, kProperty, kShapes };

// In lower case, such as "moving_ai", "isometric" and "int_grid".
std::string_view NameOf(MapFormat format);
std::string_view NameOf(MapOrientation orientation);
std::string_view NameOf(MapLayerKind kind);
std::string_view NameOf(MapNameKind kind);

// Counts of tiles and objects below are of those placed in the levels that were loaded.
struct MapLayer {
  std::string name = {};
  MapLayerKind kind = MapLayerKind::kTiles;
  std::string group = {};  // The groups round it, such as "Town/Roofs". Empty for none.
  std::string class_name = {};
  int64_t tiles = 0;  // A group counts all that is in it.
  int64_t objects = 0;
};

// A class of tiles or objects. In Tiled also a terrain, or a tile that a rule names by its id. In
// LDtk: an entity, an entity's tag, or a tile's enum tag.
struct MapClass {
  std::string name = {};
  int64_t tiles = 0;
  int64_t objects = 0;
};

// An IntGrid value, a tile id of a CSV grid, or a grey of a PNG. A rule may give its number.
struct MapValue {
  std::string layer = {};
  int64_t value = 0;
  std::string name = {};   // Empty if it has none.
  std::string group = {};  // Its group of IntGrid values, which a rule may name too.
  int64_t tiles = 0;
};

// A level of an LDtk project.
struct MapLevel {
  std::string name = {};
  std::string world = {};  // Empty unless the project has several.
  Box bounds = {};         // In its world's layout.
  int depth = 0;
  bool loaded = false;
};

// A rule or a convention, and how much it applied to.
struct MapMatch {
  uint8_t profile = 0;
  // A rule's name. For a convention, what it found, such as `layer "Walls"` or `property "cost"`.
  std::string name = {};
  bool convention = false;
  std::optional<float> cost = {};  // Nothing if it blocks.
  int64_t tiles = 0;
  int64_t objects = 0;
};

// What became of all the tiles and objects that have one name, whichever rule or convention did it.
struct MapOutcome {
  uint8_t profile = 0;
  MapNameKind kind = MapNameKind::kLayer;
  std::string name = {};  // As a rule would give it, such as "Town/Roofs" or "ground=mud".
  int64_t count = 0;
  int64_t blocked = 0;             // With the tiles of which only the collision shapes block.
  int64_t costly = 0;              // Those with a cost other than 1.
  std::optional<float> cost = {};  // Theirs, if they all have the same.
  int64_t see_through = 0;
};

struct MapInfo {
  MapFormat format = MapFormat::kMovingAi;
  MapOrientation orientation = MapOrientation::kOrthogonal;
  bool infinite = false;
  CellRect tiles = {};  // The map's extent in its own tiles, which need not be the world's cells.
  Vec2 tile_size = {1, 1};                            // Pixels.
  std::optional<IsometricProjection> isometric = {};  // As Tiled draws the map.

  std::vector<MapLayer> layers = {};   // In drawing order, each group before its members.
  std::vector<MapClass> classes = {};  // By name.
  std::vector<MapValue> values = {};
  std::vector<MapLevel> levels = {};
  std::vector<MapMatch> matches = {};  // By profile.
  // Likewise for what is see-through. These have no cost.
  std::vector<MapMatch> see_through = {};
  // By profile, for each layer, class, value and property that is placed, and for collision shapes.
  std::vector<MapOutcome> outcomes = {};
};

// For each cell of a world, the class or value of the topmost tile there that has one.
struct TileClasses {
  int columns = 0;
  std::vector<std::string> names = {};
  std::vector<uint32_t> cells = {};  // Row by row: 0 for none, or else 1 more than a name's index.

  // Empty for none, and off the grid.
  std::string_view At(Cell cell) const;
};

}  // namespace flownav::formats
