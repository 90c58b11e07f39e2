#include "nav/levels/streaming/ring.h"

#include <algorithm>
#include <cstddef>

namespace flownav::internal {
namespace {

struct RingSide {
  Vec2 from = {};
  Vec2 to = {};
  Box bounds = {};
  size_t index = 0;
};

// Whether the ends of `other` are on opposite sides of the line of `side`, or one is on it.
bool ReachesLineOf(const RingSide& side, const RingSide& other) {
  const double from = TurnAt(side.from, side.to, other.from);
  const double to = TurnAt(side.from, side.to, other.to);
  return std::min(from, to) <= 0 && std::max(from, to) >= 0;
}

}  // namespace

Ring CornersOf(const Ring& ring) {
  Ring kept;
  for (const Vec2 point : ring) {
    while (kept.size() >= 2 && TurnAt(kept[kept.size() - 2], kept.back(), point) == 0) {
      kept.pop_back();
    }
    if (kept.empty() || kept.back() != point) kept.push_back(point);
  }
  // The same where the end meets the start.
  size_t first = 0;
  while (kept.size() - first >= 3) {
    if (TurnAt(kept[kept.size() - 2], kept.back(), kept[first]) == 0) {
      kept.pop_back();
    } else if (TurnAt(kept.back(), kept[first], kept[first + 1]) == 0) {
      ++first;
    } else {
      return Ring(kept.begin() + first, kept.end());
    }
  }
  return {};
}

bool IsSimple(const Ring& ring) {
  std::vector<RingSide> sides;
  sides.reserve(ring.size());
  for (size_t i = 0; i < ring.size(); ++i) {
    const Vec2 a = ring[i];
    const Vec2 b = ring[(i + 1) % ring.size()];
    const Box bounds = {{std::min(a.x, b.x), std::min(a.y, b.y)},
                        {std::max(a.x, b.x), std::max(a.y, b.y)}};
    sides.push_back({a, b, bounds, i});
  }
  std::stable_sort(sides.begin(), sides.end(), [](const RingSide& a, const RingSide& b) {
    return a.bounds.low.x < b.bounds.low.x;
  });
  for (auto a = sides.begin(); a != sides.end(); ++a) {
    for (auto b = a + 1; b != sides.end() && b->bounds.low.x <= a->bounds.high.x; ++b) {
      if (b->bounds.low.y > a->bounds.high.y || a->bounds.low.y > b->bounds.high.y) continue;
      const size_t apart = std::max(a->index, b->index) - std::min(a->index, b->index);
      if (apart == 1 || apart == ring.size() - 1) continue;
      if (ReachesLineOf(*a, *b) && ReachesLineOf(*b, *a)) return false;
    }
  }
  return true;
}

}  // namespace flownav::internal
