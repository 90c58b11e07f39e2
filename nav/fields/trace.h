// Following a field from node to node, and drawing the route that results.
#pragma once

#include <optional>
#include <vector>

#include "nav/fields/field.h"

namespace flownav::internal {

struct Trail {
  struct Walk {
    std::vector<Cell> nodes;   // Each is a neighbour of the one before, with a lower distance.
    const Arc* arc = nullptr;  // That leads on to the next walk, unless this is the last.
  };

  std::vector<Walk> walks;
  int part = -1;  // The part of the goal at which it ends.
};

// The step to take for a heading. As in Bresenham's line algorithm, the sideways parts of the
// headings are summed in `owed` until they make a whole step.
Cell StepAlong(Heading heading, Vec2& owed);

// Nothing if there is no route.
std::optional<Trail> FollowField(Field& field, Vec2 from);

// The route as few straight lines.
std::vector<Vec2> ToPolyline(Field& field, const Trail& trail, Vec2 from);

}  // namespace flownav::internal
