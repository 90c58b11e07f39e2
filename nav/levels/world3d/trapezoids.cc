// A sweep along x. Between one corner or crossing and the next, the edges keep their order, and the
// inside lies between pairs of them. A piece grows for as long as its pair lasts.
#include "nav/levels/world3d/trapezoids.h"

#include <map>
#include <tuple>

namespace flownav::world3d {
namespace {

struct SweptEdge {
  Point left;
  Point right;
  int sense;

  double At(double x) const {
    if (x == right.x) return right.z;
    return left.z + (right.z - left.z) * ((x - left.x) / (right.x - left.x));
  }
};

using EdgePair = std::pair<const SweptEdge*, const SweptEdge*>;

// Sorts `active` as it is just past `x`, and returns how far, up to `end`, that order holds.
double OrderFrom(double x, double end, std::vector<const SweptEdge*>& active) {
  while (true) {
    const double middle = (x + end) / 2;
    std::sort(active.begin(), active.end(), [&](const SweptEdge* a, const SweptEdge* b) {
      return std::tuple(a->At(middle), a) < std::tuple(b->At(middle), b);
    });
    // The margin keeps the crossing that ended the last stretch from being found again.
    const double margin = 1e-12 * (std::abs(x) + std::abs(end));
    double sooner = end;
    for (size_t i = 1; i < active.size(); ++i) {
      const double before = active[i]->At(x) - active[i - 1]->At(x);
      const double after = active[i]->At(end) - active[i - 1]->At(end);
      const double noise = 1e-12 * (std::abs(active[i]->left.z) + std::abs(active[i]->right.z));
      if (std::min(before, after) >= -noise || std::max(before, after) <= noise) continue;
      const double crossing = x + (end - x) * (before / (before - after));
      if (crossing > x + margin && crossing < end - margin) sooner = std::min(sooner, crossing);
    }
    if (sooner == end) return end;
    end = sooner;
  }
}

}  // namespace

std::vector<Outline> Trapezoids(absl::Span<const Segment> edges, FillRule rule) {
  std::vector<SweptEdge> swept;
  std::vector<double> stops;
  for (const auto& [from, to] : edges) {
    if (from.x == to.x) continue;
    swept.push_back(from.x < to.x ? SweptEdge{from, to, 1} : SweptEdge{to, from, -1});
    stops.insert(stops.end(), {from.x, to.x});
  }
  std::stable_sort(swept.begin(), swept.end(),
                   [](const SweptEdge& a, const SweptEdge& b) { return a.left.x < b.left.x; });
  std::sort(stops.begin(), stops.end());

  std::vector<Outline> pieces;
  std::vector<const SweptEdge*> active;
  std::map<EdgePair, double> open;  // Where each began. Edges are in one array, so order is fixed.
  size_t next = 0;
  for (double x = stops.empty() ? kEndless : stops[0]; x != kEndless;) {
    std::erase_if(active, [&](const SweptEdge* edge) { return edge->right.x <= x; });
    while (next < swept.size() && swept[next].left.x <= x) active.push_back(&swept[next++]);
    const auto stop = std::upper_bound(stops.begin(), stops.end(), x);
    const double end = stop == stops.end() ? kEndless : OrderFrom(x, *stop, active);

    std::map<EdgePair, double> going_on;
    const SweptEdge* entry = nullptr;
    int winding = 0;
    for (const SweptEdge* edge : active) {
      if (winding == 0) entry = edge;
      winding = rule == FillRule::kEvenOdd ? 1 - winding : winding + edge->sense;
      if (winding != 0) continue;
      const auto begun = open.extract({entry, edge});
      going_on[{entry, edge}] = begun ? begun.mapped() : x;
    }
    for (const auto& [pair, start] : open) {
      const auto [low, high] = pair;
      pieces.push_back({{start, 0, low->At(start)},
                        {x, 0, low->At(x)},
                        {x, 0, high->At(x)},
                        {start, 0, high->At(start)}});
    }
    open = std::move(going_on);
    x = end;
  }
  return pieces;
}

}  // namespace flownav::world3d
