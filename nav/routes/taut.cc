#include "nav/routes/taut.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "nav/fields/line.h"
#include "nav/routes/way.h"

namespace flownav::internal {
namespace {

// A path, with the cost of each of its lines.
struct Cord {
  std::vector<Cell> corners;
  std::vector<float> costs;

  void Reverse() {
    std::ranges::reverse(corners);
    std::ranges::reverse(costs);
  }
};

// Moves `corner` along its line toward `next` for as long as that is cheaper. It then lies just
// past what the line from `last` grazes, and a pass the other way brings it onto that.
void Slide(Beelines& lines, Cell last, Cell& corner, Cell next, float& before, float& after) {
  const Cell span{next.x - corner.x, next.y - corner.y};
  const int steps = std::max(std::abs(span.x), std::abs(span.y));
  absl::InlinedVector<std::pair<Cell, float>, 32> stages;
  float least = before + after;
  bool speeding = true;
  for (int gone = 0, stride = 2; stride > 0; stride = speeding ? 2 * stride : stride / 2) {
    bool gains = false;
    if (gone + stride < steps) {
      const float share = static_cast<float>(gone + stride) / static_cast<float>(steps);
      const Cell moved = corner + NodeAtOffset(ToVec(span) * share);
      const float to_it = lines.Cost(last, moved);
      const float both = to_it + after * (1 - share);
      gains = both * kSameCost < least;
      if (gains) {
        least = both;
        gone += stride;
        stages.emplace_back(moved, to_it);
      }
    }
    speeding &= gains;
  }
  // A node lies a little off the line, so the rest of that must be tried again.
  for (auto stage = stages.rbegin(); stage != stages.rend(); ++stage) {
    const float from_it = lines.Cost(stage->first, next);
    if ((stage->second + from_it) * kSameCost >= before + after) continue;
    std::tie(corner, before, after) = std::tuple(stage->first, stage->second, from_it);
    return;
  }
}

// One pass from the front. Returns whether it dropped a corner.
bool Pull(Beelines& lines, Cord& cord, bool slides) {
  auto& [corners, costs] = cord;
  size_t kept = 1;
  float before = costs[0];
  for (size_t i = 1; i + 1 < corners.size(); ++i) {
    float after = costs[i];
    const float direct = lines.Cost(corners[kept - 1], corners[i + 1]);
    if (direct <= (before + after) * kSameCost) {
      before = direct;
      continue;
    }
    if (slides) Slide(lines, corners[kept - 1], corners[i], corners[i + 1], before, after);
    corners[kept] = corners[i];
    costs[kept++ - 1] = std::exchange(before, after);
  }
  corners[kept] = corners.back();
  costs[kept - 1] = before;
  costs.resize(kept);
  const bool dropped = kept + 1 < corners.size();
  corners.resize(kept + 1);
  return dropped;
}

}  // namespace

void AppendCorners(Beelines& lines, absl::Span<const Cell> trail, std::vector<Cell>& corners) {
  WeightCursor weights(lines.ground());
  absl::InlinedVector<float, 2 * kSide> walked = {0};
  for (size_t i = 1; i < trail.size(); ++i) {
    walked.push_back(walked.back() + (weights.At(trail[i - 1]) + weights.At(trail[i])) / 2 *
                                         DistanceBetween(trail[i - 1], trail[i]));
  }
  for (size_t from = 0, last = trail.size() - 1; from < last;) {
    size_t reach = from + 1;
    for (size_t stride = std::bit_ceil(last - from); stride > 0; stride /= 2) {
      const size_t to = std::min(reach + stride, last);
      if (to > reach &&
          lines.Cost(trail[from], trail[to]) <= (walked[to] - walked[from]) * kSameCost) {
        reach = to;
      }
    }
    corners.push_back(trail[from = reach]);
  }
}

void PullTaut(Beelines& lines, std::vector<Cell>& corners) {
  if (corners.size() < 3) return;
  Cord cord{std::move(corners), {}};
  for (size_t i = 1; i < cord.corners.size(); ++i) {
    cord.costs.push_back(lines.Cost(cord.corners[i - 1], cord.corners[i]));
  }
  for (int pass = 0; pass < 2; ++pass) {
    Pull(lines, cord, /*slides=*/true);
    cord.Reverse();
  }
  while (Pull(lines, cord, /*slides=*/false)) continue;
  corners = std::move(cord.corners);
}

}  // namespace flownav::internal
