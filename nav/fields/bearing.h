// Where one part of a goal lies from a point, as the crow flies.
#pragma once

#include "flownav/goal.h"
#include "profiles/footprints/obstacle_set.h"
#include "profiles/footprints/plane.h"

namespace flownav::internal {

// In world units.
struct Bearing {
  Vec2d direction;
  double distance = kEndless;  // At most 0 from inside.
  Vec2d mark;                  // Where a line of sight or fire to it ends.
};

// To a disc. Its mark is its centre.
Bearing BearingOf(Vec2d from, Vec2d center, double radius = 0);

// For a rim, `obstacle` is its obstacle, or null once that has been removed. The distance may be
// endless if it is more than `within`.
Bearing BearingOf(Vec2d from, const GoalPart& part, const PlacedObstacle* obstacle,
                  const GridGeometry& grid, double within);

// Cells that cover the part. They may lie off the grid.
CellRect BoundsOfPart(const GoalPart& part, const PlacedObstacle* obstacle,
                      const GridGeometry& grid);

// A number of cells that is at least `length`, or else spans any grid from any part's bounds.
int CellsAcross(double length, const GridGeometry& grid);

}  // namespace flownav::internal
