// Buildings, trees, mud and roads: shapes that leave a footprint on profiles.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "flownav/geometry.h"
#include "flownav/shape.h"

namespace flownav {

struct Obstacle {
  Vec2 position = {};  // The centre of the shape.
  Shape shape = {};
  // With a cost in (0, kMaxCost], the footprint gives that cost and blocks nothing.
  std::optional<float> terrain_cost = {};
  std::string scene = {};              // A name by which RemoveScene finds it. Empty for none.
  std::vector<uint8_t> profiles = {};  // The profiles that it marks. Empty for profile 0 alone.
  uint64_t user = 0;                   // The game's own value, such as its entity.

  friend bool operator==(const Obstacle&, const Obstacle&) = default;
};

}  // namespace flownav
