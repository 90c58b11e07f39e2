// Which way to go from a node. Directions are derived when they are asked for, and never stored.
#pragma once

#include "flownav/flow_field.h"
#include "nav/fields/solver.h"

namespace flownav::internal {

// A way between a straight step and the diagonal step beside it. Where `sideways` is above 0 that
// diagonal is allowed and leads lower; where it is below kDiagonal, so does the straight step.
struct Heading {
  static constexpr float kDiagonal = 0.70710678f;

  Cell forward;
  Cell side;
  float sideways = 0;  // The part of the unit direction that goes along `side`.

  Vec2 Direction() const;
};

// For a node with a route that does not end there.
Heading ChooseHeading(Metric metric, const Surroundings& seen);

}  // namespace flownav::internal
