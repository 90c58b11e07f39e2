// Which way to go from a node. Directions are derived when they are asked for, and never stored.
#pragma once

#include "flownav/flow_field.h"
#include "nav/fields/solver.h"

namespace flownav::internal {

// A direction between the straight step `forward` and the diagonal step `forward + side`. If
// `sideways` is above 0, the diagonal step is allowed and leads to a lower distance. If it is below
// kDiagonal, the same holds for the straight step.
struct Heading {
  static constexpr float kDiagonal = 0.70710678f;

  Cell forward;
  Cell side;
  float sideways = 0;  // The part of the unit direction that goes along `side`.

  Vec2 Direction() const;
};

// The node must have a route, and not be where that route ends.
Heading ChooseHeading(Metric metric, const Surroundings& seen);

}  // namespace flownav::internal
