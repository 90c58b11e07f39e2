// Between two heights with no point and no crossing between them, the sides keep their order, so
// the inside is a row of trapezoids. A trapezoid goes on for as long as it has the same two sides,
// and is stacked on the one before it while the two stay convex.
#include "nav/levels/streaming/slabs.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <tuple>
#include <utility>

#include "absl/strings/str_format.h"

namespace flownav::internal {
namespace {

// The most that the sides in each band may add up to, over all the bands.
constexpr int64_t kMaxSlabWork = 1 << 24;

struct SlabSide {
  double XAt(double y) const {
    if (y >= high.y) return high.x;
    return low.x + (double{high.x} - low.x) * ((y - low.y) / (double{high.y} - low.y));
  }

  Vec2 low = {};  // The end with the lesser y.
  Vec2 high = {};
  int winding = 0;
};

// A side, and where it is at the height by which it is sorted.
using PlacedSide = std::pair<double, int>;

class SlabCutter {
 public:
  explicit SlabCutter(const Ring& ring) {
    for (size_t i = 0; i < ring.size(); ++i) {
      const Vec2 a = ring[i];
      const Vec2 b = ring[(i + 1) % ring.size()];
      if (a.y != b.y) sides_.push_back(a.y < b.y ? SlabSide{a, b, 1} : SlabSide{b, a, -1});
      heights_.push_back(a.y);
    }
    std::stable_sort(sides_.begin(), sides_.end(),
                     [](const SlabSide& a, const SlabSide& b) { return a.low.y < b.low.y; });
    SortHeights(heights_);
  }

  // False if it would be too much work.
  bool Cut() {
    int next = 0;
    for (size_t i = 0; i + 1 < heights_.size(); ++i) {
      const double from = heights_[i];
      std::erase_if(active_, [&](PlacedSide side) { return sides_[side.second].high.y <= from; });
      for (; next < std::ssize(sides_) && sides_[next].low.y <= from; ++next) {
        active_.emplace_back(0, next);
      }
      std::vector<double> cuts = {from, heights_[i + 1]};
      if (!AddCrossings(from, heights_[i + 1], cuts)) return false;
      SortHeights(cuts);
      for (size_t j = 0; j + 1 < cuts.size(); ++j) AddBand(cuts[j], cuts[j + 1]);
    }
    for (const auto& [span, start] : open_) AddTrapezoid(span, start, heights_.back());
    return true;
  }

  std::vector<Ring> Slabs() const {
    std::vector<Ring> slabs;
    for (const Stack& stack : stacks_) {
      Ring& slab = slabs.emplace_back(stack.right);
      slab.insert(slab.end(), stack.left.rbegin(), stack.left.rend());
    }
    return slabs;
  }

 private:
  using Span = std::pair<int, int>;  // A left and a right side.
  // The points down each flank of some trapezoids.
  struct Stack {
    Ring left = {};
    Ring right = {};
  };

  static void SortHeights(std::vector<double>& heights) {
    std::stable_sort(heights.begin(), heights.end());
    heights.erase(std::unique(heights.begin(), heights.end()), heights.end());
  }

  void SortActiveAt(double y) {
    for (auto& [x, side] : active_) x = sides_[side].XAt(y);
    std::sort(active_.begin(), active_.end());
  }

  // Sorts by insertion from the order at `from` to that at `to`, so that each swap is a crossing.
  bool AddCrossings(double from, double to, std::vector<double>& cuts) {
    SortActiveAt(from);
    std::vector<std::pair<double, double>> ends;
    for (const auto& [x, side] : active_) {
      ends.emplace_back(x, sides_[side].XAt(to));
      ++work_;
      for (size_t i = ends.size() - 1; i > 0 && ends[i].second < ends[i - 1].second; --i) {
        const double before = ends[i].first - ends[i - 1].first;
        const double after = ends[i - 1].second - ends[i].second;
        cuts.push_back(std::min(to, from + (to - from) * (before / (before + after))));
        std::swap(ends[i], ends[i - 1]);
        work_ += std::ssize(active_);
      }
      if (work_ > kMaxSlabWork) return false;
    }
    return true;
  }

  void AddBand(double from, double to) {
    SortActiveAt((from + to) / 2);
    std::map<Span, double> open;
    int winding = 0;
    int left = 0;
    for (const auto& [x, side] : active_) {
      if (winding == 0) left = side;
      winding += sides_[side].winding;
      if (winding != 0) continue;
      auto going_on = open_.extract({left, side});
      if (going_on) {
        open.insert(std::move(going_on));
      } else {
        open.emplace(Span{left, side}, from);
      }
    }
    for (const auto& [span, start] : open_) AddTrapezoid(span, start, from);
    open_ = std::move(open);
  }

  // The two ends of the cut across `span` at `y`.
  std::pair<Vec2, Vec2> CutAt(Span span, double y) const {
    const auto left = static_cast<float>(sides_[span.first].XAt(y));
    const auto right = static_cast<float>(sides_[span.second].XAt(y));
    return {{left, static_cast<float>(y)}, {std::max(left, right), static_cast<float>(y)}};
  }

  void AddTrapezoid(Span span, double from, double to) {
    const auto [left, right] = CutAt(span, from);
    const auto [next_left, next_right] = CutAt(span, to);
    if (left.y == next_left.y) return;

    size_t index = stacks_.size();
    if (const auto above = by_last_cut_.extract({left.y, left.x, right.x})) {
      const Stack& stack = stacks_[above.mapped()];
      const size_t before = stack.left.size() - 2;
      if (TurnAt(stack.left[before], left, next_left) <= 0 &&
          TurnAt(stack.right[before], right, next_right) >= 0) {
        index = above.mapped();
      }
    }
    if (index == stacks_.size()) stacks_.push_back({{left}, {right}});
    stacks_[index].left.push_back(next_left);
    stacks_[index].right.push_back(next_right);
    if (next_left != next_right) by_last_cut_[{next_left.y, next_left.x, next_right.x}] = index;
  }

  std::vector<SlabSide> sides_;
  std::vector<double> heights_;
  std::vector<PlacedSide> active_;
  std::map<Span, double> open_;  // The unfinished trapezoids, and where each began.
  std::vector<Stack> stacks_;
  std::map<std::tuple<float, float, float>, size_t> by_last_cut_;
  int64_t work_ = 0;
};

}  // namespace

absl::StatusOr<std::vector<Ring>> CutIntoSlabs(const Ring& ring) {
  SlabCutter cutter(ring);
  if (cutter.Cut()) return cutter.Slabs();
  return absl::ResourceExhaustedError(absl::StrFormat(
      "a polygon of %d corners meets itself, and is too tangled to cut into convex parts: the "
      "limit is %d sides, counted at the height of every corner and crossing",
      ring.size(), kMaxSlabWork));
}

}  // namespace flownav::internal
