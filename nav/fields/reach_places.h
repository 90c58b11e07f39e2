// The nodes from which a unit can reach a part of a goal. Routes with a range end at those.
#pragma once

#include <cstdint>
#include <optional>

#include "flownav/queries.h"
#include "nav/fields/goal_places.h"

namespace flownav::internal {

// Each node that is tried for a line takes two rays, so none is farther off than this many cells.
inline constexpr double kFarthestPost = 128;

struct Reach {
  float range = 0;  // In world units, from the unit's edge.
  std::optional<LinePurpose> line = {};
  uint8_t profile = 0;  // Whose cells stop that.

  friend bool operator==(const Reach&, const Reach&) = default;
};

// A unit of any radius can lean toward the goal until it touches the edge of its square, so these
// nodes hold for all units of one width. With no room in reach, they are those of PlacePart.
Placement PlaceInReach(Ground& ground, const GoalPart& part, const PlacedObstacle* obstacle,
                       const ObstacleSet& obstacles, const Reach& reach);

}  // namespace flownav::internal
