// Links as one ground has them: each way of each, from an open node to another.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "absl/types/span.h"
#include "flownav/geometry.h"
#include "flownav/ids.h"
#include "nav/fields/update.h"
#include "profiles/grid/cells.h"

namespace flownav::internal {

struct Arc {
  Cell entry;
  Cell exit;
  float cost = 0;  // A distance, as a field's are.
  LinkId link;
  Vec2 from;  // The link's own points, in the order in which this way passes them.
  Vec2 to;

  // What it offers to its entry. Like any step it adds something, so no cycle of links is free.
  float Offer(float at_exit) const { return StraightStep(at_exit, cost); }

  friend bool operator==(const Arc&, const Arc&) = default;
};

// To the nearest of `nodes`: along each axis, and as the crow flies.
inline Cell GapBetween(Cell node, CellRect nodes) {
  return {std::max({0, nodes.x - node.x, node.x + 1 - EndX(nodes)}),
          std::max({0, nodes.y - node.y, node.y + 1 - EndY(nodes)})};
}
double CellsBetween(Cell node, CellRect nodes);

// It never changes, so fields and threads can share it.
class Arcs {
 public:
  // The arcs in the row order of one of their ends, and then by link.
  class Ends {
   public:
    Ends(std::vector<Arc> arcs, Cell Arc::*end);

    const std::vector<Arc>& all() const { return arcs_; }
    absl::Span<const Arc> At(Cell node) const;
    template <class Visit>
    void ForEachIn(CellRect nodes, Visit visit) const {
      for (const Arc& arc : InRows(nodes.y, EndY(nodes))) {
        if (Contains(nodes, arc.*end_)) visit(arc);
      }
    }
    bool AnyIn(CellRect nodes) const {
      return std::ranges::any_of(InRows(nodes.y, EndY(nodes)),
                                 [&](const Arc& arc) { return Contains(nodes, arc.*end_); });
    }
    // The least, over the arcs, of `slope` times the cells from that end to `nodes`, plus `share`
    // of the arc's cost. It looks no farther than `most`, and then gives that.
    double Nearest(CellRect nodes, double slope, double share, double most) const;

   private:
    absl::Span<const Arc> InRows(int begin, int end) const;

    std::vector<Arc> arcs_;
    Cell Arc::*end_;
  };

  // `least_weight` is that of the cheapest ground.
  Arcs(const std::vector<Arc>& arcs, float least_weight);

  const Ends& entries() const { return entries_; }
  const Ends& exits() const { return exits_; }
  // A shortcut costs less than a walk over the cheapest ground would. No other arc can break a
  // bound that goes by the crow's flight.
  absl::Span<const Arc> shortcuts() const { return shortcut_entries_.all(); }

  // Whether a route between two nodes that takes some arc may cost `distance` or less.
  bool MayCarry(Cell from, Cell to, double distance) const;
  // Whether a route to any of `to` that takes a shortcut may cost less than `distance`.
  bool MayBeat(Cell from, CellRect to, double distance) const;

  friend bool operator==(const Arcs& a, const Arcs& b) {
    return a.least_weight_ == b.least_weight_ && a.entries_.all() == b.entries_.all();
  }

 private:
  float least_weight_;
  Ends entries_;
  Ends exits_;
  Ends shortcut_entries_;
  Ends shortcut_exits_;
};

// Null where there are no arcs.
using ArcsPtr = std::shared_ptr<const Arcs>;

// The arcs that only one of the two has. Either may be null.
std::vector<Arc> DifferenceOf(const Arcs* a, const Arcs* b);

}  // namespace flownav::internal
