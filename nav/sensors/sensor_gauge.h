// Settles most pairs of an agent and a sensor with one distance, so that only those who are near
// the outline need the exact tests.
#pragma once

#include <algorithm>
#include <cmath>

#include "nav/sensors/sensor_state.h"

namespace flownav::internal {

// A turned box, with two distances from it. The sensor has every point that is within `inner` of
// the box, and none that is beyond `outer`. Both leave room for the rounding of the exact tests.
struct SensorGauge {
  static SensorGauge Of(const PlacedSensor& placed);

  // It is negative inside the box.
  double DistanceTo(Vec2d point) const {
    const Vec2d off = point - middle;
    const double x = std::abs(axis.Dot(off)) - half.x;
    const double y = std::abs(axis.Cross(off)) - half.y;
    return Vec2d{std::max(x, 0.0), std::max(y, 0.0)}.Length() + std::min(std::max(x, y), 0.0);
  }

  Vec2d middle;
  Vec2d axis;
  Vec2d half;
  double inner = -kEndless;
  double outer = kEndless;
  CollisionGroups groups;
};

}  // namespace flownav::internal
