// Scenes that show how well armies move: round corners, through doors, and past each other.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/maps/map.h"
#include "flownav/flownav.h"

namespace flownav::bench {

struct TrafficScene {
  struct Army {
    std::vector<Vec2> places;
    Vec2 goal;
  };

  // `name` is open, corner, zigzag, hairpin, door, doors, plug, clash or counterflow. Each army
  // has `count` units.
  static TrafficScene Named(std::string_view name, int count);
  // One army, on the `count` cells that are the shortest walk from `start`.
  static TrafficScene OnMap(Map map, Cell start, Cell goal, int count);

  Map map;
  std::vector<Army> armies = {};
  std::vector<Vec2> holders = {};
};

struct TrafficResult {
  int missing = 0;  // Units that had not arrived after five times a lone unit's time.
  // The last arrival, over the time that the farthest unit takes alone.
  double time = 0;
  double longest_walk = 0;  // Over that unit's own shortest route.
  // Of the first army when its first unit arrives, from its 5th percentile to its 95th, over the
  // root of its count.
  double length = 0;
  double stuck_share = 0;  // At the worst tick.
  double wobble = 0;       // Radians that a unit turns for each cell that it walks.
};

// TrafficResult's `length`, from how far each unit has to go.
double LengthOfArmy(std::vector<float> left);

// Calls `watch` after each tick.
TrafficResult PlayTraffic(const TrafficScene& scene,
                          const std::function<void(NavigationManager&)>& watch = {});

}  // namespace flownav::bench
