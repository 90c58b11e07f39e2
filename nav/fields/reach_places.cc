// A distance changes no faster than the point that it is measured from. So one measurement settles
// a whole block of nodes, and only those along the edge of the range are looked at one by one.
#include "nav/fields/reach_places.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "nav/fields/bearing.h"
#include "profiles/footprints/sight.h"

namespace flownav::internal {
namespace {

class NodesInReach {
 public:
  // `inside` has nodes that are in the part itself.
  NodesInReach(Ground& ground, const GoalPart& part, const PlacedObstacle* obstacle,
               const ObstacleSet& obstacles, const Reach& reach, const CellSet& inside)
      : ground_(ground),
        part_(part),
        obstacle_(obstacle),
        obstacles_(obstacles),
        reach_(reach),
        inside_(inside) {
    const double range =
        reach.line ? std::min<double>(reach.range, kFarthestPost * cell_) : reach.range;
    // A little is kept back, so that rounding cannot leave a unit just out of range. But a square
    // that lies flush against the goal is in any range.
    farthest_ = std::max(range - cell_ / 32, cell_ / 4096) + ground.size().cells / 2.0 * cell_;
  }

  CellRect bounds() const {
    const GridGeometry& grid = ground_.geometry();
    const CellRect own = BoundsOfPart(part_, obstacle_, grid);
    return Intersection(Grown(own, CellsAcross(farthest_, grid) + 1), grid.bounds());
  }

  CellSet Find() && {
    Cover(bounds());
    return std::move(found_).Finish();
  }

 private:
  void Cover(CellRect nodes) {
    if (IsEmpty(nodes)) return;
    const Vec2d half = Vec2d{nodes.columns - 1.0, nodes.rows - 1.0} * 0.5;
    const double center = ground_.size().center();
    const Vec2d middle = Widen(ground_.geometry().origin) +
                         (Vec2d{nodes.x + center, nodes.y + center} + half) * cell_;
    const double spread = half.Length() * cell_;
    const Bearing bearing =
        BearingOf(middle, part_, obstacle_, ground_.geometry(), farthest_ + spread);
    if (bearing.distance - spread > farthest_) return;
    if (bearing.distance + spread <= (reach_.line ? 0 : farthest_) ||
        (bearing.distance <= 0 && IsInside(nodes))) {
      return found_.Add(nodes);
    }
    if (nodes.columns > nodes.rows) {
      Cover({nodes.x, nodes.y, nodes.columns / 2, nodes.rows});
      Cover(Between(nodes.x + nodes.columns / 2, nodes.y, EndX(nodes), EndY(nodes)));
    } else if (nodes.rows > 1) {
      Cover({nodes.x, nodes.y, nodes.columns, nodes.rows / 2});
      Cover(Between(nodes.x, nodes.y + nodes.rows / 2, EndX(nodes), EndY(nodes)));
    } else if (ground_.IsOpen({nodes.x, nodes.y}) && HasSureLine(middle, bearing)) {
      found_.Add(nodes);
    }
  }

  bool IsInside(CellRect nodes) const {
    int rows = 0;
    inside_.ForEachSpan(
        nodes, [&](RowSpan span) { rows += span.end - span.begin == nodes.columns ? 1 : 0; });
    return rows == nodes.rows;
  }

  // No unit stands on the very centre, so a line that only grazes a corner from there will not do.
  bool HasSureLine(Vec2d center, const Bearing& bearing) const {
    const auto clear = [&](double side) {
      const Vec2d from = center + bearing.direction.Right() * (side * cell_ / 16);
      return HasLine(obstacles_, reach_.profile, Narrow(from), Narrow(bearing.mark), *reach_.line);
    };
    return clear(1) && clear(-1);
  }

  Ground& ground_;
  const GoalPart& part_;
  const PlacedObstacle* obstacle_;
  const ObstacleSet& obstacles_;
  const Reach& reach_;
  const CellSet& inside_;
  double cell_ = ground_.geometry().cell_size;
  double farthest_;  // From the centre of a node.
  CellSetBuilder found_;
};

}  // namespace

Placement PlaceInReach(Ground& ground, const GoalPart& part, const PlacedObstacle* obstacle,
                       const ObstacleSet& obstacles, const Reach& reach) {
  const bool rim = std::holds_alternative<GoalRim>(part.place);
  if (rim && obstacle == nullptr) return PlacePart(ground, part, obstacle);
  const auto* area = std::get_if<GoalArea>(&part.place);
  const CellSet shape =
      area != nullptr ? NodesOfShape(ground, area->position, area->shape) : CellSet();
  NodesInReach nodes(ground, part, obstacle, obstacles, reach,
                     rim ? obstacle->footprint.cells : shape);
  const CellRect bounds = Grown(nodes.bounds(), 1);
  std::optional<Placement> placed = PlaceNodes(ground, {std::move(nodes).Find()});
  if (!placed) placed = PlacePart(ground, part, obstacle);
  if (placed->depends_on) placed->depends_on = Hull(bounds, *placed->depends_on);
  return *std::move(placed);
}

}  // namespace flownav::internal
