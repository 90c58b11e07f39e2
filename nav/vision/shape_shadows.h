// The shadows of obstacles' exact shapes.
//
// Outside a shape, its shadow is that of a few straight edges: a polygon's own, and for a round
// part the chord between its two tangents from the eye. An edge hides one stretch of each row.
#pragma once

#include <vector>

#include "nav/vision/view.h"
#include "profiles/footprints/obstacle_set.h"
#include "profiles/footprints/pieces.h"

namespace flownav::internal {

// It holds only working memory.
class ShapeShadows {
 public:
  // Hides the cells that are behind the obstacle, and some of those that it covers. It does not
  // cover `eye`.
  void Cast(const GridGeometry& grid, const PlacedObstacle& placed, Cell eye, View& view);

 private:
  // In cells from the eye, with the end of the lesser y first.
  struct Edge {
    Vec2d top;
    Vec2d bottom;
    int winding;  // 1 if the shape goes along it from top to bottom, and otherwise -1.
  };

  void AddEdgesOf(const Piece& piece);
  void AddChord(const Oval& oval, const Frame& frame);
  void AddEdge(Vec2d from, Vec2d to);
  void DropCuts();

  Vec2d eye_;  // In the world.
  double cells_per_unit_ = 1;
  Extent seen_;  // The view, in cells from the eye.
  std::vector<Edge> edges_;
};

}  // namespace flownav::internal
