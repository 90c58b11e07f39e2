#include "nav/fields/direction.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace flownav::internal {

Vec2 Heading::Direction() const {
  const float ahead = sideways == kDiagonal ? kDiagonal : std::sqrt(1 - sideways * sideways);
  const auto along = [&](int straight, int aside) {
    return static_cast<float>(straight) * ahead + static_cast<float>(aside) * sideways + 0.f;
  };
  return {along(forward.x, side.x), along(forward.y, side.y)};
}

// Only neighbours below the node count: the others need not be final. Among pairs that offer the
// same, the one with the lower neighbours wins. Beside a very dear node, where rounding makes many
// pairs tie, simply taking the first could lead round in a circle.
Heading ChooseHeading(Metric metric, const Surroundings& seen) {
  const auto lower = [&](Cell step) {
    return seen.at(step) < seen.at({}) ? seen.at(step) : kInfinity;
  };
  std::tuple best(kInfinity, kInfinity, kInfinity, kInfinity);
  Heading heading;
  for (const Cell forward : kSideSteps) {
    const Cell one{forward.y, forward.x};
    const Cell other{-forward.y, -forward.x};
    const Cell side = lower(forward + other) < lower(forward + one) ? other : one;
    const float a = lower(forward);
    const float b = lower(forward + side);
    if (std::min(a, b) == kInfinity) continue;
    const std::tuple rank(Candidate(metric, a, b, seen.weight), std::min(a, b), a, b);
    if (rank < best) {
      best = rank;
      heading = {forward, side};
    }
  }
  const auto [offer, least, a, b] = best;
  if (metric == Metric::kAnyAngle) {
    heading.sideways = b < a ? std::min((a - b) / seen.weight, Heading::kDiagonal) : 0;
  } else if (DiagonalStep(b, seen.weight) == offer) {
    heading.sideways = Heading::kDiagonal;
  }
  return heading;
}

}  // namespace flownav::internal
