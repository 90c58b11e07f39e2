// Works out the view of one eye: a disc, less the shadows in it, plus the walls that face the
// light.
#pragma once

#include <vector>

#include "nav/vision/cell_shadows.h"
#include "nav/vision/shape_shadows.h"
#include "nav/vision/view.h"
#include "profiles/footprints/obstacle_set.h"

namespace flownav::internal {

// Whether an obstacle stops a sight ray that has the default groups.
bool CastsShadow(const PlacedObstacle& placed);

// It holds only working memory. Threads may each use one while nothing changes the world.
class ViewCaster {
 public:
  // The eye is on the grid, and sees something.
  void Cast(const ObstacleSet& obstacles, const Eye& eye, View& view);

 private:
  void ShowDisc(const GridGeometry& grid, const Eye& eye, View& view);
  // Returns whether there are any.
  bool FindOpaqueCells(const Grid* grid, Cell eye);
  void ShowLitWalls(View& view);
  void ShowLitShapes(View& view);

  int reach_ = -1;
  std::vector<int> half_widths_;  // Of the rows of a disc of that reach, from its middle.
  View disc_;
  View walls_;
  View beside_light_;
  std::vector<const PlacedObstacle*> shapes_;
  CellShadows cell_shadows_;
  ShapeShadows shape_shadows_;
};

}  // namespace flownav::internal
