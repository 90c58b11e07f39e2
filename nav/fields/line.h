// Straight lines over the nodes of a ground.
#pragma once

#include "nav/fields/ground.h"

namespace flownav::internal {

// The length of a line times the weights that it crosses, in the coordinates of Ground::ToNodes.
// It is infinite if the line enters a blocked node, or passes through a corner of one.
double LineCost(Ground& ground, GridPoint from, GridPoint to);

}  // namespace flownav::internal
