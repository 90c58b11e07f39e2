// The tilesets and templates that a Tiled map refers to, each read once.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "nav/levels/formats/affine.h"
#include "nav/levels/formats/description.h"
#include "nav/levels/formats/node.h"
#include "nav/levels/formats/source_files.h"

namespace flownav::formats {

// The top bits of a tile id.
inline constexpr uint32_t kFlipAcross = 1u << 31;
inline constexpr uint32_t kFlipDown = 1u << 30;
inline constexpr uint32_t kFlipDiagonal = 1u << 29;  // On a hexagonal map, a turn of 60 degrees.
inline constexpr uint32_t kTurn120 = 1u << 28;
inline constexpr uint32_t kTileNumberBits = kTurn120 - 1;

struct TiledTile {
  std::string class_name = {};
  Properties properties = {};
  std::optional<Point> size = {};  // If it has an image of its own.
  std::vector<Node> collision = {};
  std::set<size_t> aliases = {};  // Indices into its tileset's.
};

struct Tileset {
  std::string file = {};
  std::string name = {};
  Point tile_size = {};
  Point offset = {};
  std::optional<Point> anchor = {};          // Of its objects, as shares of their size.
  std::optional<Point> isometric_grid = {};  // On which its collision shapes were drawn.
  bool fits_grid = false;
  bool keeps_aspect = false;
  std::map<uint32_t, TiledTile> tiles = {};  // Only those of which it says something.
  std::vector<std::string> aliases = {};     // What else rules may call its tiles.
};

struct TileRef {
  uint32_t id = 0;                   // With its flips.
  const Tileset* tileset = nullptr;  // Either may be null.
  const TiledTile* tile = nullptr;
};

// The tilesets of a map or a template, by their first id.
struct TilesetList {
  std::map<uint32_t, const Tileset*> by_first_id = {};

  TileRef Find(uint32_t id) const;
};

// An object, with what it takes from its template.
struct TiledObject {
  std::string name = {};
  std::string class_name = {};
  Properties properties = {};
  Point position = {};
  Point size = {};
  double degrees = 0;
  // Only its kind and its points. Text, tiles and plain objects are rectangles.
  Shape shape = {};
  bool is_text = false;
  TileRef tile = {};
};

// Failures are kept in the status of the nodes that are passed in. `file` is where a node is from.
class TiledFiles {
 public:
  TiledFiles(SourceFiles& files, std::set<std::string> rule_names, absl::Status& status)
      : files_(files), rule_names_(std::move(rule_names)), status_(status) {}

  TilesetList ReadTilesets(const std::vector<Node>& entries, const std::string& file);
  TiledObject ReadObject(const Node& node, const std::string& file, const TilesetList& tilesets);

  const std::deque<Tileset>& tilesets() const { return tilesets_; }

 private:
  std::optional<Node> Open(const Node& from, const std::string& file, std::string_view type);
  const Tileset* ReadTileset(const Node& entry, const std::string& from);
  TiledObject ReadTemplate(const Node& instance, const std::string& file);

  SourceFiles& files_;
  std::set<std::string> rule_names_;
  absl::Status& status_;
  std::deque<nlohmann::json> documents_;
  std::deque<Tileset> tilesets_;
  std::map<std::string, const Tileset*> tileset_of_file_;
  std::map<std::string, std::optional<TiledObject>> templates_;  // Empty while it is being read.
  int template_depth_ = 0;
};

// "class" in Tiled 1.9, and "type" before and since.
std::string ClassOf(const Node& node);
Properties PropertiesOf(const Node& node, std::string_view key = "properties");

}  // namespace flownav::formats
