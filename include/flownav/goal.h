// Where a flow field leads.
#pragma once

#include <variant>
#include <vector>

#include "absl/types/span.h"
#include "flownav/geometry.h"
#include "flownav/ids.h"
#include "flownav/shape.h"

namespace flownav {

// The kinds of place. The functions of Goal describe and make them.
struct GoalPoint {
  Vec2 position = {};
  friend bool operator==(const GoalPoint&, const GoalPoint&) = default;
};
struct GoalArea {
  Vec2 position = {};
  Shape shape = {};
  friend bool operator==(const GoalArea&, const GoalArea&) = default;
};
struct GoalRim {
  ObstacleId obstacle = {};
  friend bool operator==(const GoalRim&, const GoalRim&) = default;
};
struct GoalRetreat {
  Vec2 from = {};
  float distance = 0;
  friend bool operator==(const GoalRetreat&, const GoalRetreat&) = default;
};
struct GoalPart {
  std::variant<GoalPoint, GoalArea, GoalRim, GoalRetreat> place = {};
  float start_cost = 0;
  friend bool operator==(const GoalPart&, const GoalPart&) = default;
};

// One place, or a set of places of which each route ends at the cheapest.
//
// If a place has no room to stand, routes end at other cells, called stand-ins. For a point inside
// solid obstacles these are all the open cells round them, so that each unit stops on its own side.
// For any other blocked or off-grid point they are the nearest open cells, all of them if several
// are equally near. An area with no open cell counts as its centre, and a retreat that the map is
// too small for ends at the farthest cells.
class Goal {
 public:
  // The cell that holds `position`.
  static Goal At(Vec2 position);
  // Any cell that `shape` covers.
  static Goal Within(Vec2 position, const Shape& shape);
  // Any open cell that the obstacle covers, or that touches a covered cell by a side or a corner. A
  // corner does not count if blocked cells on both sides of it close the way. The goal follows the
  // obstacle when it moves, and this part is ignored once it is removed. A wholly enclosed
  // obstacle, such as a tree inside a forest, gets the open cells nearest to its centre, but only
  // when no other part has a cell.
  static Goal RimOf(ObstacleId obstacle);
  // Any cell that lies wholly at least `distance` from `from`, as the crow flies.
  static Goal AwayFrom(Vec2 from, float distance);
  // All the parts of `goals`, in order.
  static Goal AnyOf(absl::Span<const Goal> goals);

  // This goal with `cost` (world units, 0 to kMaxStartCost) added to every route that ends at it.
  Goal WithStartCost(float cost) const;

  const std::vector<GoalPart>& parts() const { return parts_; }
  friend bool operator==(const Goal&, const Goal&) = default;

 private:
  std::vector<GoalPart> parts_;
};

}  // namespace flownav
