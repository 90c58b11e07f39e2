// Turning a map and obstacles into cells.
#include <algorithm>
#include <cmath>
#include <functional>
#include <string>

#include "bench/maps/dice.h"
#include "bench/measures/trial.h"
#include "bench/timing.h"

namespace flownav::bench {
namespace {

// A shape, and the distance to it from a point in its own frame, which is 0 or less inside.
struct Stencil {
  std::string name;
  Shape shape;
  std::function<float(Vec2)> distance;
};

float DistanceToBox(Vec2 point, Vec2 center, Vec2 half) {
  return std::hypot(std::max(0.f, std::abs(point.x - center.x) - half.x),
                    std::max(0.f, std::abs(point.y - center.y) - half.y));
}

// Each lies within this many cells of its position.
constexpr int kStencilReach = 8;

std::vector<Stencil> Stencils() {
  return {
      {"rectangle", Rectangle{6, 4},
       [](Vec2 p) {
         return DistanceToBox(p, {}, {3, 2});
       }},
      {"circle", Circle{3}, [](Vec2 p) { return DistanceToBox(p, {}, {}) - 3; }},
      {"capsule", Capsule{2, 8},
       [](Vec2 p) {
         return DistanceToBox(p, {}, {4, 0}) - 2;
       }},
      {"concave polygon", Polygon{{{-4, -4}, {4, -4}, {4, 0}, {0, 0}, {0, 4}, {-4, 4}}},
       [](Vec2 p) {
         return std::min(DistanceToBox(p, {0, -2}, {4, 2}), DistanceToBox(p, {-2, 0}, {2, 4}));
       }},
  };
}

// A shape must cover a cell if it comes within the cell's inner circle, and cannot if it stays
// outside the outer one.
void CheckFootprint(Trial& trial, const Stencil& stencil, const Obstacle& obstacle, Cell middle) {
  const GridProfile& ground = trial.world.GetProfile(0);
  const float cosine = std::cos(obstacle.rotation);
  const float sine = std::sin(obstacle.rotation);
  bool right = true;
  for (int y = -kStencilReach; y <= kStencilReach; ++y) {
    for (int x = -kStencilReach; x <= kStencilReach; ++x) {
      const Cell cell = middle + Cell{x, y};
      const Vec2 to = Center(cell) - obstacle.position;
      const float distance =
          stencil.distance({cosine * to.x + sine * to.y, cosine * to.y - sine * to.x});
      if (distance < 0.48f) right &= ground.IsBlocked(cell);
      if (distance > 0.73f) right &= ground.IsBlocked(cell) != trial.map.IsOpen(cell);
    }
  }
  Check(right, "a " + stencil.name + " covers the wrong cells");
}

void CheckCells(Trial& trial) {
  const GridProfile& ground = trial.world.GetProfile(0);
  // The stride is prime, so it meets every column and every place in a chunk.
  const size_t stride = trial.Rounds(1, 61, 61);
  bool right = true;
  for (uint32_t index = 0; index < trial.map.size(); index += stride) {
    const Cell cell = trial.map.CellOf(index);
    right &= (ground.IsBlocked(cell) ? kWall : ground.GetCost(cell)) == trial.map.At(cell);
  }
  Check(right, "the world's cells differ from the map's");
}

}  // namespace

void MeasureRasterising(Trial& trial, double write_seconds) {
  constexpr size_t kObstacles = 301;
  trial.recorder.Stage("rasterising");
  Dice dice(trial.plan.seed);
  for (const Stencil& stencil : Stencils()) {
    std::vector<double> seconds;
    while (seconds.size() < kObstacles) {
      const Cell cell = {dice.Below(trial.map.columns()), dice.Below(trial.map.rows())};
      const Obstacle obstacle = {
          .position = Center(cell) + Vec2{dice.Real(-0.5f, 0.5f), dice.Real(-0.5f, 0.5f)},
          .shape = stencil.shape,
          .rotation = dice.Real(0, 6.28f)};
      ObstacleId id;
      seconds.push_back(Seconds([&] { id = trial.world.AddObstacle(obstacle).value(); }));
      CheckFootprint(trial, stencil, obstacle, cell);
      Require(trial.world.RemoveObstacle(id));
    }
    trial.Measure(kPlaceObstacle, stencil.name, 1e6 * Median(seconds), seconds.size());
  }
  CheckCells(trial);
  trial.Measure(kWriteCells, kFlownav, 1e3 * write_seconds, 1);
}

}  // namespace flownav::bench
