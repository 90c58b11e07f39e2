// Shapes for tests: drawn from a seed, scaled to a grid, and printed.
#pragma once

#include <numbers>
#include <string>
#include <vector>

#include "flownav/obstacle.h"
#include "flownav/shape.h"
#include "tests/support/random.h"

namespace flownav::test {

inline constexpr float kQuarter = std::numbers::pi_v<float> / 2;

// On the lattice, numbers are whole eighths, often halves, and angles are quarter turns. So edges
// often fall on borders and corners, and Outline is exact. Off it they are anything.
enum class Spacing { kLattice, kFree };

class ShapeDice {
 public:
  ShapeDice(Random& random, Spacing spacing) : random_(random), spacing_(spacing) {}

  float Number(float low, float high);
  Vec2 Point(Vec2 low, Vec2 high);
  float Angle();
  // Of any kind, with parts that reach about `reach` from their origins. Some are empty, and some
  // polygons cross themselves.
  Shape AnyShape(float reach, int nesting = 2);
  // Solid, with a rotation and perhaps an offset, and on a grid of `size` or a little off it.
  Obstacle AnyObstacle(Vec2 size, float reach);

 private:
  std::vector<Vec2> Points(int count, float reach);
  Polygon AnyPolygon(float reach);

  Random& random_;
  Spacing spacing_;
};

// An obstacle that is given in cells, in the world units of `grid`.
Obstacle InWorldUnits(Obstacle obstacle, const GridGeometry& grid);

// As it would be written in a test.
std::string AsCode(const Shape& shape);
std::string AsCode(const Obstacle& obstacle);

}  // namespace flownav::test
