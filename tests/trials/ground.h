// The oracle's own model of a map at one moment: its cells, and where units of each size can go.
// All lengths here are in cells.
#pragma once

#include <cmath>
#include <cstddef>
#include <limits>
#include <map>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "flownav/grid_profile.h"

namespace flownav::trials {

inline constexpr double kNever = std::numeric_limits<double>::infinity();

// A point, in cells from the grid's origin, or a direction.
struct Spot {
  double x = 0;
  double y = 0;

  friend Spot operator+(Spot a, Spot b) { return {a.x + b.x, a.y + b.y}; }
  friend Spot operator-(Spot a, Spot b) { return {a.x - b.x, a.y - b.y}; }
  friend Spot operator*(Spot a, double scale) { return {a.x * scale, a.y * scale}; }
};

inline Spot AsSpot(Vec2 direction) { return {direction.x, direction.y}; }
inline double Length(Spot a) { return std::sqrt(a.x * a.x + a.y * a.y); }
inline double Cross(Spot a, Spot b) { return a.x * b.y - a.y * b.x; }
inline double AngleBetween(Spot a, Spot b) {
  return std::atan2(std::abs(Cross(a, b)), a.x * b.x + a.y * b.y);
}
inline Cell CellOf(Spot at) {
  return {static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))};
}
// The cells that meet the box round `a` and `b`, once it is grown by `margin`.
CellRect CellsAround(Spot a, Spot b, double margin);
double DistanceTo(CellRect rect, Spot at);

Spot ToCells(const GridGeometry& grid, Vec2 point);
Vec2 ToWorld(const GridGeometry& grid, Spot at);
// The spacing of floats where the grid is farthest from zero. No position is read more finely.
double GrainOf(const GridGeometry& grid);
// The side of the square of cells that a unit needs.
int SideFor(const GridGeometry& grid, float radius);

class Ground;

// The open squares of one side, as docs/fields.md defines them, and the regions that they form.
class Nodes {
 public:
  using Few = absl::InlinedVector<Cell, 8>;
  static constexpr int kNoRoom = -1;

  Nodes(const Ground& ground, int side);

  int RegionOf(Cell node) const;
  int SizeOf(int region) const { return sizes_[region]; }
  Spot CenterOf(Cell node) const;
  CellRect SquareOf(Cell node) const;
  // The open nodes that a unit may be on, if it is within `slack` of `at`.
  Few Under(Spot at, double slack) const;
  // The open nodes that are at most `slack` farther than the nearest.
  Few Nearest(Spot at, double slack) const;
  // The node of `region` that is nearest to `at`.
  Cell NearestIn(int region, Spot at) const;
  // Visits nodes by their walking distance from `seeds`, until `visit` returns false.
  void Flood(absl::Span<const Cell> seeds, absl::FunctionRef<bool(Cell, double)> visit) const;

 private:
  int side_;
  int columns_;
  int rows_;
  std::vector<int> regions_;
  std::vector<int> sizes_;
};

struct CostRange {
  double cheapest = kNever;
  double dearest = 0;
};

class Ground {
 public:
  explicit Ground(const GridProfile& profile);

  const GridGeometry& grid() const { return grid_; }
  // Cells off the grid are walls.
  bool IsOpen(Cell cell) const { return IsOpen({cell.x, cell.y, 1, 1}); }
  bool IsOpen(CellRect rect) const;
  // Walls have costs too, which bind a unit that is walking out of one.
  CostRange CostsIn(CellRect rect) const;
  CostRange costs() const { return range_; }
  // The distance to the nearest wall, or `reach` if that is less.
  double WallGap(Spot at, double reach) const;
  // They are found on first use.
  const Nodes& NodesFor(int side);

 private:
  GridGeometry grid_;
  std::vector<float> costs_;
  std::vector<int> walls_before_;  // For each corner, the walls above it and to its left.
  CostRange range_;
  std::map<int, Nodes> nodes_;
};

}  // namespace flownav::trials
