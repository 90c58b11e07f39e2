// A shape as the outlines that a picture draws, in pixels.
#pragma once

#include <vector>
#include "flownav/collision.h"
#include "flownav/shape.h"
#include "nav/service/picture/layout.h"

namespace flownav::service {

// All of it is cut off a little outside the map, so its numbers are small however far the shape
// goes.
struct Figure {
  std::vector<std::vector<Vec2>> areas = {};  // Each ends at its first point.
  std::vector<std::vector<Vec2>> lines = {};
  std::vector<Vec2> markers = {};
};

// `placed` has its position in the world as its offset. A shape that is not valid gives nothing.
Figure TraceFigure(const Layout& layout, const ShapePart& placed);

template <class ObstacleOrSensor>
ShapePart PlacedShapeOf(const ObstacleOrSensor& owner) {
  return {owner.shape, owner.position + Rotated(owner.offset, owner.rotation), owner.rotation};
}

}  // namespace flownav::service
