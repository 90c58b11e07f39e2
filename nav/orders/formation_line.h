// The line that the middle of a formation follows. Each rank stands across it, and so the formation
// wheels at bends.
//
// A route brushes every corner. The line keeps half the formation's width from walls where there is
// room, and runs down the middle where there is not. Places are in cells from the grid's corner.
#pragma once

#include "absl/types/span.h"
#include "nav/orders/order_state.h"
#include "nav/routes/way.h"

namespace flownav::internal {

// The line is known for so many cells beyond the front, so that its direction there is smooth.
inline constexpr size_t kLineAhead = 3;

// The open ground on each side of a place, up to some limit.
struct Gateway {
  float left = 0;
  float right = 0;

  float width() const { return left + right; }
  // How far to the right the middle of something `wide` must go, if it would rather be at `wanted`.
  float Fit(float wide, float wanted) const {
    return wide >= width() ? (right - left) / 2
                           : std::clamp(wanted, wide / 2 - left, right - wide / 2);
  }
};

// Ground that is far dearer counts as a wall. A tree does not, nor a clump that is small beside a
// formation that is so `wide`: its members walk round those.
Gateway MeasureAcross(const Grid& grid, Signpost post, float most, float wide);

// The place `depth` behind the front, and the direction of the line there.
Signpost AlongLine(const Ranks& ranks, float depth);

// The direction in which to extend the line of a formation that is `wide`. `route` leads on from
// its end, and `gates` are measured across that.
Vec2 SteerLine(absl::Span<const Signpost> route, absl::Span<const Gateway> gates, Vec2 end,
               Vec2 heading, float wide);

}  // namespace flownav::internal
