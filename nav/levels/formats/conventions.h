// The names and properties by which level designers usually say what blocks and what costs.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "nav/levels/formats/description.h"

namespace flownav::formats {

// Collision, walls, obstacles, solid or blocked, in any letter case.
bool IsBlockingName(std::string_view name);

// "Collisions", which LDtk's own templates call a layer that holds ladders and water too.
bool MayBeBlockingName(std::string_view name);

// Water, pits and the like, however they are spelt: "Lakes", "deep_water", "PitCollision2".
bool IsSeeThroughName(std::string_view name);

struct Hints {
  std::optional<bool> blocks = {};
  std::string blocks_property = {};  // The one that says so.
  std::optional<float> cost = {};
  std::optional<bool> blocks_sight = {};
  std::optional<bool> blocks_bullets = {};
  std::string complaint = {};  // About a value that makes no sense, and is ignored.
};

Hints HintsIn(const Properties& properties);

}  // namespace flownav::formats
