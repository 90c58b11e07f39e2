// Buildings, trees, mud, roads and bridges: shapes that leave a footprint on profiles.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "flownav/geometry.h"
#include "flownav/groups.h"
#include "flownav/shape.h"

namespace flownav {

// An obstacle is solid unless it has a `terrain_cost` or is a `deck`.
struct Obstacle {
  Vec2 position = {};  // The shape's origin: the centre of a rectangle, circle, capsule or ellipse.
  Shape shape = {};
  // With a cost in (0, kMaxCost], the footprint gives that cost and blocks nothing.
  std::optional<float> terrain_cost = {};
  std::string scene = {};              // A name by which RemoveScene finds it. Empty for none.
  std::vector<uint8_t> profiles = {};  // The profiles that it marks. Empty for profile 0 alone.
  uint64_t user = 0;                   // The game's own value, such as its entity.

  float rotation = 0;  // Radians about `position`. A positive one turns +x toward +y.
  Vec2 offset = {};    // From `position` to the shape's origin. It turns with the obstacle.
  // A solid obstacle always blocks movement. These tell a wall from low cover.
  bool blocks_sight = true;
  bool blocks_bullets = true;
  // A deck replaces the manual edits and tiles beneath it with open ground, as a bridge does. Other
  // footprints on it still count.
  bool deck = false;
  // An inactive obstacle keeps its id, but has no effect, even as a goal.
  bool active = true;
  CollisionGroups groups = {};

  // Labels from a level editor. They are kept and saved, and do not affect navigation.
  std::string name = {};
  std::string class_name = {};
  std::map<std::string, std::string> properties = {};

  // What breaking through a solid obstacle is worth, in world units of walking: 0 or more. An order
  // with `breach` may then choose to go through it.
  std::optional<float> breach_cost = {};

  bool solid() const { return !terrain_cost && !deck; }
  friend bool operator==(const Obstacle&, const Obstacle&) = default;
};

}  // namespace flownav
