// The open nodes nearest to a point, or farthest from it: a best-first descent of the region tree
// that passes over every block which could hold nothing better, or nothing of the wanted region.
#include <algorithm>
#include <cmath>
#include <limits>
#include <queue>

#include "nav/fields/ground.h"
#include "nav/fields/regions.h"

namespace flownav::internal {
namespace {

// The point is clamped, because from much farther away the distances to neighbouring nodes would
// round to the same number.
GridPoint OriginOf(const NodeSearch& search) {
  constexpr double kFar = 1 << 22;
  return {std::clamp(search.from.x, -kFar, kFar) - 0.5,
          std::clamp(search.from.y, -kFar, kFar) - 0.5};
}

double ScoreFrom(GridPoint origin, bool farthest, Cell node) {
  const double x = node.x - origin.x;
  const double y = node.y - origin.y;
  return farthest ? -(x * x + y * y) : x * x + y * y;
}

}  // namespace

double ScoreOf(const NodeSearch& search, Cell node) {
  return ScoreFrom(OriginOf(search), search.farthest, node);
}

class Regions::Searcher {
 public:
  Searcher(Regions& regions, const NodeSearch& search)
      : regions_(regions), search_(search), from_(OriginOf(search)) {}

  std::vector<Cell> Run() && {
    Push(Start());
    while (!queue_.empty() && queue_.top().bound <= best_) {
      const Entry entry = queue_.top();
      queue_.pop();
      Open(entry);
    }
    std::sort(found_.begin(), found_.end(), InRowOrder);
    found_.erase(std::unique(found_.begin(), found_.end()), found_.end());
    return std::move(found_);
  }

 private:
  struct Entry {
    Place place;
    absl::InlinedVector<int, 4> labels = {};  // The wanted ones, if a region is wanted.
    double bound = 0;

    bool operator<(const Entry& other) const { return bound > other.bound; }
  };

  // The smallest block that holds every node that could be the answer.
  Entry Start() {
    if (!search_.reachable) return {{regions_.TopLevel(), {}}};
    Place place{0, ChunkOf(*search_.reachable)};
    int label = regions_.LabelOf(*search_.reachable);
    for (; place.level < regions_.TopLevel(); place = place.Parent()) {
      const int lifted = regions_.Lift(place, label);
      if (lifted == kEnclosed) break;
      label = lifted;
    }
    return {place, {label}};
  }

  void Push(Entry entry) {
    const CellRect nodes = Intersection(entry.place.nodes(), regions_.ground_.geometry().bounds());
    if (IsEmpty(nodes)) return;
    entry.bound = std::numeric_limits<double>::infinity();
    ForEachBest(nodes, [&](Cell node) { entry.bound = std::min(entry.bound, Score(node)); });
    queue_.push(std::move(entry));
  }

  void Open(const Entry& entry) {
    const auto wanted = [&](int label) {
      return !search_.reachable || std::count(entry.labels.begin(), entry.labels.end(), label) > 0;
    };
    // When any region will do, a parent's labels are not needed, so it is not built.
    if (entry.place.level > 0 && !search_.reachable) {
      for (int i = 0; i < 4; ++i) Push({entry.place.Child(i)});
      return;
    }
    const Block& block = regions_.BlockAt(entry.place);
    if (block.plain) return Consider(*block.plain);
    for (int y = 0; y < kSide && entry.place.level == 0; ++y) {
      for (int i = block.first_run[y]; i < block.first_run[y + 1]; ++i) {
        const auto& run = block.runs[i];
        const int row = entry.place.at.y * kSide + y;
        if (wanted(run.label)) Consider(Between(run.begin, row, run.end, row + 1));
      }
    }
    for (int i = 0; i < 4 && entry.place.level > 0; ++i) {
      Entry child{entry.place.Child(i)};
      for (int label = 0; label < std::ssize(block.lifted[i]); ++label) {
        if (wanted(block.lifted[i][label])) child.labels.push_back(label);
      }
      if (!child.labels.empty()) Push(std::move(child));
    }
  }

  // Visits a few of `nodes`, which include all those that are nearest, or farthest.
  template <class Visit>
  void ForEachBest(CellRect nodes, Visit visit) const {
    const auto ends = [&](double from, int first, int last) -> std::array<int, 2> {
      if (search_.farthest) return {first, last};
      const int below = static_cast<int>(std::floor(from));
      return {std::clamp(below, first, last), std::clamp(below + 1, first, last)};
    };
    for (const int y : ends(from_.y, nodes.y, EndY(nodes) - 1)) {
      for (const int x : ends(from_.x, nodes.x, EndX(nodes) - 1)) visit(Cell{x, y});
    }
  }

  double Score(Cell node) const { return ScoreFrom(from_, search_.farthest, node); }

  void Consider(CellRect nodes) {
    if (IsEmpty(nodes)) return;
    ForEachBest(nodes, [&](Cell node) {
      const double score = Score(node);
      if (score < best_) found_.clear();
      if (score <= best_) found_.push_back(node);
      best_ = std::min(best_, score);
    });
  }

  Regions& regions_;
  const NodeSearch& search_;
  GridPoint from_;  // Moved so that nodes' centres have whole coordinates.
  std::priority_queue<Entry> queue_;
  double best_ = std::numeric_limits<double>::infinity();
  std::vector<Cell> found_;
};

std::vector<Cell> Regions::Search(const NodeSearch& search) {
  const std::lock_guard lock(mutex_);
  return Searcher(*this, search).Run();
}

}  // namespace flownav::internal
