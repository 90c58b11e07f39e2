// The names and properties by which level designers usually say what blocks and what costs.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nav/levels/formats/description.h"

namespace flownav::formats {

// Collision, walls, obstacles, solid or blocked, in any letter case.
bool IsBlockingName(std::string_view name);

bool IsBlockingProperty(std::string_view name);
bool IsCostProperty(std::string_view name);

// Whether a designer may well have meant it to block, though no convention says so. With `art_too`
// that includes names such as "Wall", which are often only pictures.
bool LooksLikeBlockingName(std::string_view name, bool art_too);
bool LooksLikeBlockingProperty(std::string_view name_and_value);  // As "name" or "name=value".

// What the conventions make of a layer's name and class.
enum class LayerRole {
  kNone,
  kCollision,  // It blocks, and is named for that alone.
  kWalls,      // It blocks.
  kArt,        // It is called walls or obstacles, but the map has a collision layer.
  kByValue,  // An IntGrid called "Collisions", of which only the values with blocking names block.
};

// One for each of the layers, which must have their counts.
std::vector<LayerRole> RolesOfLayers(const MapInfo& info);

// Water, pits and the like, however they are spelt: "Lakes", "deep_water", "PitCollision2".
bool IsSeeThroughName(std::string_view name);

struct Hints {
  std::optional<bool> blocks = {};
  std::string blocks_property = {};  // The one that says so.
  std::optional<float> cost = {};
  std::string cost_property = {};
  std::optional<bool> blocks_sight = {};
  std::optional<bool> blocks_bullets = {};
  std::string complaint = {};  // About a value that makes no sense, and is ignored.
};

Hints HintsIn(const Properties& properties);

}  // namespace flownav::formats
