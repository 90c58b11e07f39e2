// A lower bound on the way to a target by routes that take some shortcut.
//
// It is Dijkstra over the shortcuts, outward from the target, as if all between them were open
// ground. That takes time for each pair, so it may stop early. Those that it has not come to are
// then all taken to be as good as the best of them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "absl/types/span.h"
#include "nav/fields/arcs.h"

namespace flownav::internal {

// `Norm(x, y)` bounds the cost of a walk of so many cells along each axis.
template <class Norm>
class ShortcutBound {
 public:
  struct Query {
    CellRect target;
    Norm norm;
    // A route comes to an arc's `near` end and goes on from its `far` one.
    Cell Arc::*near = &Arc::entry;
    Cell Arc::*far = &Arc::exit;
    double rounding = 0;  // The most that is lost from an arc's cost.
  };

  // It only finds the best shortcut to end with.
  void Start(absl::Span<const Arc> shortcuts, const Query& query) {
    query_ = query;
    useful_.clear();
    open_.clear();
    open_.reserve(shortcuts.size());
    rest_ = kInfinity;
    for (const Arc& arc : shortcuts) {
      const double cost = std::max(0.0, arc.cost - query.rounding);
      open_.push_back(
          {arc.*query.near, arc.*query.far, cost, cost + Between(arc.*query.far, query.target)});
      rest_ = std::min(rest_, open_.back().onward);
    }
  }

  // Goes on until the rest cost `most`, or it has done its share of work.
  void Sharpen(double most = kInfinity) {
    constexpr size_t kMostPairs = 1 << 16;
    for (size_t pairs = 0; rest_ < most && pairs < kMostPairs; pairs += open_.size()) {
      const auto best = std::ranges::find(open_, rest_, &Shortcut::onward);
      const Shortcut next = *best;
      *best = open_.back();
      open_.pop_back();
      // If walking on from its near end is as good, it lowers no bound.
      const bool useful = next.onward < Between(next.near, query_.target);
      if (useful) useful_.push_back(next);
      rest_ = kInfinity;
      for (Shortcut& other : open_) {
        if (useful) {
          const double by_next = other.cost + Between(other.far, RectOf(next.near)) + next.onward;
          other.onward = std::min(other.onward, by_next);
        }
        rest_ = std::min(rest_, other.onward);
      }
    }
  }

  // For any of `nodes`. It leaves out routes that are no better than the walk's own bound.
  double From(CellRect nodes) const {
    double least = rest_;
    for (const Shortcut& one : useful_) {
      if (one.onward >= least) break;
      least = std::min(least, Between(one.near, nodes) + one.onward);
    }
    return least;
  }

  size_t bytes() const { return (open_.capacity() + useful_.capacity()) * sizeof(Shortcut); }

 private:
  struct Shortcut {
    Cell near;
    Cell far;
    double cost;
    double onward;  // From its near end to the target.
  };

  double Between(Cell node, CellRect nodes) const {
    const Cell gap = GapBetween(node, nodes);
    return query_.norm(gap.x, gap.y);
  }

  Query query_;
  std::vector<Shortcut> open_;
  std::vector<Shortcut> useful_;  // The cheapest first.
  double rest_ = kInfinity;       // The least `onward` in `open_`.
};

}  // namespace flownav::internal
