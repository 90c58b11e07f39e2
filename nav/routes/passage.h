// Where a unit that has no room may walk. It has no node to go by, so it meets walls as a disc.
//
// One that is in a wall may walk through what has landed on it. One that is only pinched between
// walls may walk through nothing. Points and lengths are in cells.
#pragma once

#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "nav/fields/terrain.h"
#include "profiles/footprints/plane.h"
#include "profiles/grid/grid.h"

namespace flownav::internal {

// In radii. A disc that is less deep only touches a wall.
inline constexpr double kInWall = 0.11;

double GapTo(CellRect cells, Vec2d point);
bool IsInWall(const Grid& grid, Vec2d center, double radius);

// Cells that a unit's centre must stay `berth` from. If it is nearer already, it may get no nearer.
struct Barrier {
  CellRect cells;
  double berth = 0;
};
using Barriers = absl::InlinedVector<Barrier, 32>;

bool IsClearOf(const Barriers& barriers, const Segment& walk);

class Passage {
 public:
  // `old_walls` are as for FindWayOut.
  Passage(const Grid& grid, UnitSize size, double radius, Vec2d from,
          const std::vector<CellRect>* old_walls);

  // Narrows the disc by a step. Returns false if it already fits any gap, or is not in a wall.
  bool Squeeze();

  // All that could bar a walk within the box between two points.
  Barriers BarriersNear(Vec2d a, Vec2d b) const;

 private:
  // Obstacles, with null for the layers.
  using Blockers = absl::InlinedVector<const Footprint*, 4>;

  Blockers BlockersOf(CellRect cells) const;

  const Grid& grid_;
  double berth_;
  bool pinched_;
  const std::vector<CellRect>* old_walls_;
  // For a unit that never had room: what its centre may pass, and what the rest of it may.
  Blockers at_center_;
  Blockers under_;
};

}  // namespace flownav::internal
