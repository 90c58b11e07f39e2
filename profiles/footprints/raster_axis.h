// One axis of the grid, as one piece of a shape sees it.
//
// Shapes are measured in cells, in doubles, so that no float is too large and none is rounded
// further. What remains is the rounding in the caller's own numbers, for which there is some slack.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "profiles/grid/row.h"

namespace flownav::internal {

class RasterAxis {
 public:
  // `magnitude` is the size, in cells, of the floats that gave the piece its place.
  RasterAxis(double magnitude, int cells) : magnitude_(magnitude), cells_(cells) {}

  // For edges that are up to `reach` from that place.
  double Slack(double reach) const {
    constexpr double kFewRoundings = 0x1p-22;
    constexpr double kMostSlack = 1.0 / 16;
    return std::min(kMostSlack, kFewRoundings * (magnitude_ + reach));
  }

  // The cells that the range from `low` to `high` gets into by more than `slack`. With a negative
  // one, also those that it touches.
  Run Entered(double low, double high, double slack) const {
    return {Clip(std::floor(low + slack)), Clip(std::ceil(high - slack))};
  }

  // The cells within `reach` of `center`.
  Run Cover(double center, double reach) const {
    reach = std::max(reach, std::numeric_limits<double>::min());
    const double slack = Slack(reach);
    double begin = std::floor(center - reach + slack);
    double end = std::ceil(center + reach - slack);
    if (begin >= end) {
      // A sliver on a border would snap away to nothing, so it keeps the sides that it is on.
      const double border = std::round(center);
      begin = center - border < reach ? border - 1 : border;
      end = border - center < reach ? border + 1 : border;
    }
    return {Clip(begin), Clip(end)};
  }

 private:
  int Clip(double cell) const { return static_cast<int>(std::clamp<double>(cell, 0, cells_)); }

  double magnitude_;
  int cells_;
};

}  // namespace flownav::internal
