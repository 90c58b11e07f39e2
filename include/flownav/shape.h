// Shapes of obstacles and of goals, in world units, centred on their owner's position.
//
// A shape covers each cell that it overlaps with positive area, however little. An edge within a
// few float roundings of a cell border lies on it, and does not take the next cell. A size of zero
// or less covers nothing. Whatever lies off the grid is clipped.
#pragma once

#include <variant>

namespace flownav {

struct Rectangle {
  float width = 0;
  float height = 0;

  friend bool operator==(const Rectangle&, const Rectangle&) = default;
};

struct Circle {
  float radius = 0;

  friend bool operator==(const Circle&, const Circle&) = default;
};

// Later releases may add alternatives.
using Shape = std::variant<Rectangle, Circle>;

}  // namespace flownav
