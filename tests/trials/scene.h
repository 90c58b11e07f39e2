// A trial's scene, as plain data in world units: a map, units, their orders, and edits under way.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "flownav/agents.h"
#include "flownav/edits.h"
#include "flownav/obstacle.h"

namespace flownav::trials {

// Many scenes are played on each map.
struct Map {
  std::string name = {};
  GridGeometry grid = {};
  std::vector<float> costs = {};  // Row by row. A wall is infinite.
  std::vector<Obstacle> obstacles = {};
  std::filesystem::path file = {};  // Set when the map is the whole of a public one.
};

struct Order {
  enum class Place { kPoint, kArea, kRim, kAgent };

  Place place = Place::kPoint;
  // Of a point or an area. The agent is the scene's first unit, and this is where that is to end.
  Vec2 position = {};
  Shape shape = {};     // Of an area.
  size_t obstacle = 0;  // Of a rim: an index into the map's obstacles.
  std::optional<float> range = {};
  std::optional<LinePurpose> needs_line = {};  // Only to a point or an agent.
  bool breach = false;
};

// All its orders are given before the first tick, each queued behind the one before.
struct Squad {
  std::vector<AgentOptions> units = {};
  std::vector<Order> orders = {};
  // For all of them.
  bool match_speed = false;
  std::optional<Formation> formation = {};
};

// Obstacles are counted in the order in which they were added, starting with the map's.
struct Removal {
  size_t obstacle = 0;
};

struct Change {
  int tick = 0;  // It is made after this many ticks.
  std::variant<FillRect, Obstacle, Removal> edit = {};
};

struct Scene {
  float dt = 0.05f;
  std::vector<Squad> squads = {};
  std::vector<Change> changes = {};  // In the order of their ticks.
  // False where units may fairly hold each other up for good. They must still come to rest.
  bool must_arrive = true;
  bool must_fill = false;     // Those with a range must arrive where there is ample room for all.
  bool played_twice = false;  // A second world, on threads and reloaded, must give equal hashes.
  enum class Quarry { kNone, kStands, kRuns };
  Quarry quarry =
      Quarry::kNone;  // With one, the first squad is a single unit for the rest to hunt.

  bool lone() const {
    return squads.size() == (quarry == Quarry::kStands ? 2 : 1) && squads.back().units.size() == 1;
  }
};

}  // namespace flownav::trials
