#include "nav/fields/line.h"
#include "flownav/limits.h"

#include <algorithm>
#include <cmath>

namespace flownav::internal {
namespace {

Cell NodeOf(GridPoint point) {
  const auto floor = [](double at) {
    return static_cast<int>(std::floor(std::clamp(at, -1., 1e6)));
  };
  return {floor(point.x), floor(point.y)};
}

// Calls `stopped(share, at, move)` if it cannot take `move` from node `at`.
template <class Stopped>
double WalkLine(Ground& ground, GridPoint from, GridPoint to, Stopped stopped) {
  const GridPoint span{to.x - from.x, to.y - from.y};
  const Cell step{span.x > 0 ? 1 : -1, span.y > 0 ? 1 : -1};
  const Cell last = NodeOf(to);
  // The share of the line after which it leaves a node along one axis.
  const auto exit = [](int at, int end, double start, double length) {
    return at == end ? 2 : (at + (length > 0 ? 1 : 0) - start) / length;
  };

  // A billionth of the line, or of the widest grid if it runs far past that.
  const double tie = 1e-9 * std::min(1.0, 4 * kMaxGridSide / (std::abs(span.x) + std::abs(span.y)));

  WeightCursor cursor(ground);
  double cost = 0;
  double done = 0;
  Cell at = NodeOf(from);
  for (Cell move;;) {
    const float weight = cursor.At(at + move);
    const bool seam =
        move.x != 0 && move.y != 0 &&
        std::max(cursor.At(at + Cell{move.x, 0}), cursor.At(at + Cell{0, move.y})) == kInfinity;
    if (weight == kInfinity || seam) {
      stopped(done, at, move);
      return kInfinity;
    }
    at = at + move;
    const double out_x = exit(at.x, last.x, from.x, span.x);
    const double out_y = exit(at.y, last.y, from.y, span.y);
    const double share = std::min({out_x, out_y, 1.0});
    cost += (share - done) * weight;
    done = share;
    if (at == last) return cost * std::sqrt(span.x * span.x + span.y * span.y);

    move = {out_x <= out_y + tie ? step.x : 0, out_y <= out_x + tie ? step.y : 0};
  }
}

}  // namespace

double LineCost(Ground& ground, GridPoint from, GridPoint to) {
  return WalkLine(ground, from, to, [](double, Cell, Cell) {});
}

std::optional<LineStop> FindLineStop(Ground& ground, GridPoint from, GridPoint to) {
  std::optional<LineStop> stop;
  WalkLine(ground, from, to, [&](double share, Cell at, Cell move) {
    stop.emplace().share = std::max(share, 0.0);
    // At a corner, it is stopped only along the axes that have a wall.
    for (const Cell side : {Cell{move.x, 0}, Cell{0, move.y}}) {
      if (side == Cell{} || ground.IsOpen(at + side)) continue;
      stop->move = stop->move + side;
      stop->blocked.push_back(at + side);
    }
    if (!stop->blocked.empty()) return;
    stop->move = move;
    stop->blocked.push_back(at + move);
  });
  return stop;
}

}  // namespace flownav::internal
