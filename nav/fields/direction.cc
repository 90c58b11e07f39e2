#include "nav/fields/direction.h"

#include <hwy/base.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace flownav::internal {

Vec2 Heading::Direction() const {
  const float ahead = sideways == kDiagonal ? kDiagonal : std::sqrt(1 - sideways * sideways);
  const auto along = [&](int straight, int aside) {
    return static_cast<float>(straight) * ahead + static_cast<float>(aside) * sideways + 0.f;
  };
  return {along(forward.x, side.x), along(forward.y, side.y)};
}

// Only neighbours below the node count: the others need not be final. Among pairs that offer the
// same, the one with the lower neighbours wins. Beside a very costly node, where rounding makes
// many pairs tie, simply taking the first could lead round in a circle.
HWY_FLATTEN Heading ChooseHeading(Metric metric, const Surroundings& seen) {
  // Distances order as their bits do, and comparing integers takes no branches.
  const auto bits = [](float distance) { return std::bit_cast<uint32_t>(distance); };
  const auto lower = [&](Cell step) {
    return bits(seen.at(step)) < bits(seen.at({})) ? bits(seen.at(step)) : bits(kInfinity);
  };
  const auto across = [](Cell forward, int sign) {
    return Cell{sign * forward.y, sign * forward.x};
  };
  std::array<float, 4> as;
  std::array<float, 4> bs;
  std::array<int, 4> signs;
  for (int i = 0; i < 4; ++i) {
    const uint32_t one = lower(kSideSteps[i] + across(kSideSteps[i], 1));
    const uint32_t other = lower(kSideSteps[i] + across(kSideSteps[i], -1));
    as[i] = std::bit_cast<float>(lower(kSideSteps[i]));
    bs[i] = std::bit_cast<float>(std::min(one, other));
    signs[i] = other < one ? -1 : 1;
  }
  // The node's own distance is the least that any pair offers.
  const float offer = seen.at({});
  std::array<float, 4> candidates;
  // Kept as a loop, which the compiler then does in one vector with no branches.
  HWY_UNROLL(1)
  for (int i = 0; i < 4; ++i) candidates[i] = Candidate(metric, as[i], bs[i], seen.weight);
  int best = 0;
  uint64_t best_rank = ~uint64_t{0};
  for (int i = 0; i < 4; ++i) {
    // Pairs are ordered by their lower distance, then by a, then by b.
    const uint64_t low = std::min(bits(as[i]), bits(bs[i]));
    const uint64_t rest = bits(as[i]) == low ? bits(bs[i]) : bits(as[i]) | 0x80000000;
    const bool offers = candidates[i] == offer;
    const uint64_t rank = offers ? low << 32 | rest : ~uint64_t{0};
    best = rank < best_rank ? i : best;
    best_rank = std::min(rank, best_rank);
  }
  const float a = as[best];
  const float b = bs[best];
  Heading heading{kSideSteps[best], across(kSideSteps[best], signs[best])};
  if (metric == Metric::kAnyAngle) {
    heading.sideways = b < a ? std::min((a - b) / seen.weight, Heading::kDiagonal) : 0;
  } else if (DiagonalStep(b, seen.weight) == offer) {
    heading.sideways = Heading::kDiagonal;
  }
  return heading;
}

}  // namespace flownav::internal
