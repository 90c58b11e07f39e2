// The nodes of each kind of goal part, and the stand-ins for one that has no room.
#pragma once

#include <optional>
#include <vector>

#include "flownav/goal.h"
#include "nav/fields/ground.h"
#include "profiles/footprints/obstacle_set.h"
#include "profiles/grid/cell_set.h"

namespace flownav::internal {

// The nodes inside a shape, or all those outside it.
struct NodeArea {
  CellSet shape;
  bool outside = false;

  bool Contains(Cell node) const { return shape.Contains(node) != outside; }
};

struct Placement {
  std::vector<Cell> seeds = {};  // Open nodes in row order, with no repeats.
  std::optional<NodeArea> area = {};
  // Only an edit of these nodes can change the result. Unset if any change to the world could.
  std::optional<CellRect> depends_on = {};

  bool IsEmpty() const { return seeds.empty() && !area; }
};

// For a rim, `obstacle` is its obstacle, or null once that has been removed.
Placement PlacePart(Ground& ground, const GoalPart& part, const PlacedObstacle* obstacle);

CellSet NodesOfShape(const Ground& ground, Vec2 position, const Shape& shape);
// Nothing if none of them is open.
std::optional<Placement> PlaceNodes(Ground& ground, NodeArea area);

// Routes come into an area by links too, so the exits inside it become seeds, as its outline is.
void SeedExits(const Arcs& arcs, Placement& placement);

Placement NearestOpen(Ground& ground, Vec2 point);

}  // namespace flownav::internal
