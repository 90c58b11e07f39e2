// Ears are clipped until a triangle is left. They are then put back in reverse, and each joins the
// part that it was cut from if that stays convex and small enough (after Hertel and Mehlhorn).
// An outline that meets itself has no ears to speak of, so it is first cut into slabs.
#include "nav/levels/streaming/convex_parts.h"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <optional>
#include <set>
#include <utility>

#include "nav/levels/streaming/slabs.h"
#include "profiles/status_macros.h"

namespace flownav::internal {
namespace {

// Three points of a ring, by their indices.
struct Ear {
  int before = 0;
  int tip = 0;
  int after = 0;
};

class EarClipper {
 public:
  // `ring` is simple, and has a positive area.
  explicit EarClipper(const Ring& ring)
      : ring_(ring), ears_(ring.size()), clipped_(ring.size()), by_x_(ring.size()) {
    const int count = static_cast<int>(ring.size());
    for (int i = 0; i < count; ++i) ears_[i] = {(i + count - 1) % count, i, (i + 1) % count};
    for (int i = 0; i < count; ++i) candidates_.insert(Candidate(i));
    std::iota(by_x_.begin(), by_x_.end(), 0);
    std::stable_sort(by_x_.begin(), by_x_.end(),
                     [&](int a, int b) { return ring[a].x < ring[b].x; });
  }

  // The triangles, in the order in which they came off. Nothing if rounding hides the next ear.
  std::optional<std::vector<Ear>> Clip() && {
    std::vector<Ear> triangles;
    while (triangles.size() + 2 < ring_.size()) {
      if (candidates_.empty()) return std::nullopt;
      const Ear ear = ears_[candidates_.extract(candidates_.begin()).value().second];
      // One that is passed over can only become an ear when a neighbour is clipped.
      if (!IsEar(ear)) continue;
      triangles.push_back(ear);
      clipped_[ear.tip] = true;
      for (const int end : {ear.before, ear.after}) candidates_.erase(Candidate(end));
      ears_[ear.before].after = ear.after;
      ears_[ear.after].before = ear.before;
      for (const int end : {ear.before, ear.after}) candidates_.insert(Candidate(end));
    }
    return triangles;
  }

 private:
  // The shortest cut goes first. That avoids fans of slivers, which physics engines reject.
  std::pair<double, int> Candidate(int tip) const {
    const Vec2 a = ring_[ears_[tip].before];
    const Vec2 b = ring_[ears_[tip].after];
    const double x = double{a.x} - b.x;
    const double y = double{a.y} - b.y;
    return {x * x + y * y, tip};
  }

  bool IsEar(Ear ear) const {
    const Vec2 a = ring_[ear.before];
    const Vec2 b = ring_[ear.tip];
    const Vec2 c = ring_[ear.after];
    if (TurnAt(a, b, c) <= 0) return false;
    const auto [left, right] = std::minmax({a.x, b.x, c.x});
    const auto [top, bottom] = std::minmax({a.y, b.y, c.y});
    auto other = std::lower_bound(by_x_.begin(), by_x_.end(), left,
                                  [&](int point, float x) { return ring_[point].x < x; });
    for (; other != by_x_.end() && ring_[*other].x <= right; ++other) {
      const Vec2 p = ring_[*other];
      if (p.y < top || p.y > bottom || clipped_[*other] || p == a || p == b || p == c) continue;
      if (TurnAt(a, b, p) >= 0 && TurnAt(b, c, p) >= 0 && TurnAt(c, a, p) >= 0) return false;
    }
    return true;
  }

  const Ring& ring_;
  std::vector<Ear> ears_;  // Each point between its present neighbours.
  std::vector<bool> clipped_;
  std::vector<int> by_x_;
  std::set<std::pair<double, int>> candidates_;
};

// Grows convex parts from triangles that each lie against a side of an earlier one.
class EarJoiner {
 public:
  EarJoiner(const Ring& ring, int max_vertices)
      : ring_(ring), max_vertices_(max_vertices), rim_(ring.size()) {}

  void Add(Ear ear) {
    if (parts_.empty()) {
      rim_[ear.after] = Start(ear) + 2;
    } else if (!Join(ear)) {
      Start(ear);
    }
  }

  void AppendTo(std::vector<Ring>& rings) const {
    for (const Part& part : parts_) {
      Ring ring;
      int node = part.first;
      do {
        ring.push_back(nodes_[node].point);
        node = nodes_[node].next;
      } while (node != part.first);
      ring = CornersOf(ring);
      if (!ring.empty()) rings.push_back(std::move(ring));
    }
  }

 private:
  struct Node {
    Vec2 point = {};
    int previous = 0;
    int next = 0;
    int part = 0;
  };
  struct Part {
    int first = 0;
    int corners = 0;
  };

  // Returns the first of the three new nodes.
  int Start(Ear ear) {
    const int first = static_cast<int>(nodes_.size());
    const int part = static_cast<int>(parts_.size());
    nodes_.push_back({ring_[ear.before], first + 2, first + 1, part});
    nodes_.push_back({ring_[ear.tip], first, first + 2, part});
    nodes_.push_back({ring_[ear.after], first + 1, first, part});
    parts_.push_back({first, 3});
    rim_[ear.before] = first;
    rim_[ear.tip] = first + 1;
    return first;
  }

  bool Join(Ear ear) {
    const int from = rim_[ear.before];
    const int to = nodes_[from].next;
    const Vec2 tip = ring_[ear.tip];
    const double at_from = TurnAt(nodes_[nodes_[from].previous].point, nodes_[from].point, tip);
    const double at_to = TurnAt(tip, nodes_[to].point, nodes_[nodes_[to].next].point);
    Part& part = parts_[nodes_[from].part];
    const int corners = part.corners + 1 - (at_from == 0 ? 1 : 0) - (at_to == 0 ? 1 : 0);
    if (at_from < 0 || at_to < 0 || corners > max_vertices_) return false;

    part.corners = corners;
    rim_[ear.tip] = nodes_[from].next = nodes_[to].previous = static_cast<int>(nodes_.size());
    nodes_.push_back({tip, from, to, nodes_[from].part});
    return true;
  }

  const Ring& ring_;
  int max_vertices_;
  std::vector<int> rim_;  // For each point, the node whose side is the outline so far from there.
  std::vector<Node> nodes_;
  std::vector<Part> parts_;
};

// Appends the parts of a simple ring, or else returns false and appends nothing.
bool CutSimple(Ring ring, int max_vertices, std::vector<Ring>& parts) {
  if (ring.empty()) return true;
  double area = 0;
  for (size_t i = 2; i < ring.size(); ++i) area += TurnAt(ring[0], ring[i - 1], ring[i]);
  if (area < 0) std::reverse(ring.begin(), ring.end());

  const std::optional<std::vector<Ear>> ears = EarClipper(ring).Clip();
  if (!ears) return false;
  EarJoiner joiner(ring, max_vertices);
  for (auto ear = ears->rbegin(); ear != ears->rend(); ++ear) joiner.Add(*ear);
  joiner.AppendTo(parts);
  return true;
}

}  // namespace

absl::StatusOr<std::vector<Ring>> ConvexParts(const Ring& outline, int max_vertices) {
  const Ring ring = CornersOf(outline);
  std::vector<Ring> parts;
  if (IsSimple(ring) && CutSimple(ring, max_vertices, parts)) return parts;

  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<Ring> slabs, CutIntoSlabs(ring));
  for (const Ring& slab : slabs) {
    // A slab is convex, so it lacks an ear only if its area is lost in rounding.
    CutSimple(CornersOf(slab), max_vertices, parts);
  }
  return parts;
}

}  // namespace flownav::internal
