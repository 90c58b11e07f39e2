#include "nav/routes/way_out.h"

#include <algorithm>
#include <bitset>
#include <functional>
#include <queue>
#include <tuple>
#include <vector>

#include "nav/fields/line.h"
#include "nav/routes/passage.h"
#include "nav/routes/vec.h"

namespace flownav::internal {
namespace {

constexpr double kAboutAsNear = 2;  // Cells.
// Added to each leg, so that a straight way is taken in one.
constexpr double kLegCost = 1e-3;

// The points that a way out may bend at, counted from the centre of the unit's node. A wide unit
// also gets those halfway between nodes, where the middle of a gap may be.
class Lattice {
 public:
  static constexpr int kReach = 2 * (2 * kDeepest + 3);
  static constexpr int kSpan = 2 * kReach + 1;

  Lattice(UnitSize size, Vec2d from)
      : per_cell_(size.cells == 1 ? 1 : 2),
        node_(CellUnder(from + Vec2d{1, 1} * (0.5 - size.center()))),
        origin_{node_.x + size.center(), node_.y + size.center()} {}

  int per_cell() const { return per_cell_; }
  Vec2d PositionOf(Cell point) const {
    return origin_ + Vec2d{1.0 * point.x, 1.0 * point.y} * (1.0 / per_cell_);
  }
  Cell Nearest(Vec2d position) const {
    return CellUnder((position - origin_) * per_cell_ + Vec2d{0.5, 0.5});
  }
  std::optional<Cell> NodeAt(Cell point) const {
    if (point.x % per_cell_ != 0 || point.y % per_cell_ != 0) return std::nullopt;
    return node_ + Cell{point.x / per_cell_, point.y / per_cell_};
  }

  static int IndexOf(Cell point) { return (point.y + kReach) * kSpan + point.x + kReach; }
  static Cell PointOf(int index) { return {index % kSpan - kReach, index / kSpan - kReach}; }

 private:
  int per_cell_;
  Cell node_;
  Vec2d origin_;
};

// Dijkstra over the lattice. Returns the end of the first leg.
std::optional<Vec2d> SearchForExit(Ground& ground, Vec2d from, const Passage& passage,
                                   absl::FunctionRef<bool(Cell node)> has_route) {
  const Lattice lattice(ground.size(), from);
  using Entry = std::tuple<double, int, int>;  // A distance, a point and the first on its way.
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  std::bitset<size_t{Lattice::kSpan} * Lattice::kSpan> done;
  const auto spread = [&](Vec2d at, int reach, double distance, std::optional<int> first) {
    const CellRect points = Grown(RectOf(lattice.Nearest(at)), reach);
    const Barriers barriers =
        passage.BarriersNear(lattice.PositionOf({points.x, points.y}),
                             lattice.PositionOf({EndX(points) - 1, EndY(points) - 1}));
    ForEachCell(points, [&](Cell point) {
      const int index = Lattice::IndexOf(point);
      const Segment leg = Segment::Joining(at, lattice.PositionOf(point));
      if (done[index] || !IsClearOf(barriers, leg)) return;
      queue.emplace(distance + leg.way.Length() + kLegCost, index, first.value_or(index));
    });
  };
  spread(from, lattice.per_cell(), 0, std::nullopt);

  WeightCursor weights(ground);
  std::optional<Vec2d> nearest;
  double farthest = 2 * kDeepest;
  while (!queue.empty()) {
    const auto [distance, index, first] = queue.top();
    queue.pop();
    if (distance > farthest) break;
    if (done[index]) continue;
    done[index] = true;
    const Cell point = Lattice::PointOf(index);
    const std::optional<Cell> node = lattice.NodeAt(point);
    if (!node || weights.At(*node) == kInfinity) {
      spread(lattice.PositionOf(point), 1, distance, first);
      continue;
    }
    // Once it has room it is an ordinary unit again, and goes through nothing more.
    const Vec2d exit = lattice.PositionOf(Lattice::PointOf(first));
    if (has_route(*node)) return exit;
    if (!nearest) nearest = exit;
    farthest = std::min(farthest, distance + kAboutAsNear);
  }
  return nearest;
}

}  // namespace

std::optional<Vec2d> FindWayOut(Ground& ground, Vec2d from, double radius,
                                const std::vector<CellRect>* old_walls,
                                absl::FunctionRef<bool(Cell node)> has_route) {
  const Cell cell = CellUnder(from);
  // On the very border of a wall, no side of it could be told from the other.
  constexpr double kInside = 1e-6;
  from = {std::max(from.x, cell.x + kInside), std::max(from.y, cell.y + kInside)};

  const double center = ground.size().center();
  const std::vector<Cell> rooms =
      ground.regions().Search({.from = {from.x + 0.5 - center, from.y + 0.5 - center}});
  if (rooms.empty()) return std::nullopt;
  const Vec2d room{rooms.front().x + center, rooms.front().y + center};
  const Segment straight = Segment::Joining(from, room);
  const bool buried = ground.grid().IsBlocked(cell);
  if (buried && straight.way.Length() > kDeepest) return room;
  if (straight.way.Length() > 2 * kDeepest) return std::nullopt;

  Passage passage(ground.grid(), ground.size(), radius, from, old_walls);
  if (IsClearOf(passage.BarriersNear(from, room), straight) && has_route(rooms.front()))
    return room;
  // Rather than stay in a wall for good, it squeezes out by the widest gap that there is.
  do {
    if (const auto exit = SearchForExit(ground, from, passage, has_route)) return exit;
  } while (passage.Squeeze());
  // One that was put in the thick of a forest must get out, though no tree but its own is new.
  return buried && old_walls == nullptr ? std::optional(room) : std::nullopt;
}

}  // namespace flownav::internal
