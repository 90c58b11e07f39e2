#include "bench/peers/theta_star.h"

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <limits>
#include <queue>
#include <utility>
#include <vector>

namespace flownav::bench {
namespace {

double Between(Cell a, Cell b) {
  const double x = a.x - b.x;
  const double y = a.y - b.y;
  return std::sqrt(x * x + y * y);
}

// Visits each cell that the segment enters. It may graze one corner, but not pass between two,
// which is a little more than a diagonal step of a field is allowed.
bool InSight(const Map& map, Cell from, Cell to) {
  const Cell step = {to.x > from.x ? 1 : -1, to.y > from.y ? 1 : -1};
  const int width = std::abs(to.x - from.x);
  const int height = std::abs(to.y - from.y);
  for (int error = width - height; from != to;) {
    const bool across = error >= 0;
    const bool down = error <= 0;
    if (across && down && !map.IsOpen(from + Cell{step.x, 0}) &&
        !map.IsOpen(from + Cell{0, step.y})) {
      return false;
    }
    if (across) {
      from.x += step.x;
      error -= 2 * height;
    }
    if (down) {
      from.y += step.y;
      error += 2 * width;
    }
    if (!map.IsOpen(from)) return false;
  }
  return true;
}

}  // namespace

double ThetaStarLength(const Map& map, Cell start, Cell goal) {
  struct Node {
    double length = std::numeric_limits<double>::infinity();
    Cell parent = {};
    bool closed = false;
  };
  std::vector<Node> nodes(map.size());
  using Entry = std::pair<double, uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  nodes[map.Index(start)] = {.length = 0, .parent = start};
  for (open.emplace(0, map.Index(start)); !open.empty();) {
    const Cell cell = map.CellOf(open.top().second);
    open.pop();
    Node& node = nodes[map.Index(cell)];
    if (cell == goal) return node.length;
    if (std::exchange(node.closed, true)) continue;
    for (int k = 0; k < 9; ++k) {
      const Cell to = cell + Cell{k % 3 - 1, k / 3 - 1};
      if (!map.IsOpen(to) || nodes[map.Index(to)].closed || !InSight(map, cell, to)) continue;
      Node& next = nodes[map.Index(to)];
      Cell parent = node.parent;
      double length = nodes[map.Index(parent)].length + Between(parent, to);
      // The straight line is the best on offer, so the costly look is only taken if it would win.
      if (length >= next.length) continue;
      if (!InSight(map, parent, to)) {
        parent = cell;
        length = node.length + Between(cell, to);
        if (length >= next.length) continue;
      }
      next = {.length = length, .parent = parent};
      open.emplace(length + Between(to, goal), map.Index(to));
    }
  }
  return std::numeric_limits<double>::infinity();
}

}  // namespace flownav::bench
