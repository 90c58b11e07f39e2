#include "nav/sensors/sensor_gauge.h"

#include <variant>

#include "profiles/footprints/pieces.h"

namespace flownav::internal {

SensorGauge SensorGauge::Of(const PlacedSensor& placed) {
  const Shape& shape = placed.sensor.shape;
  const Extent extent = ExtentOf(shape, {});
  SensorGauge gauge{.middle = placed.frame.ToWorld(extent.middle()),
                    .axis = placed.frame.axis,
                    .half = (extent.high - extent.low) * 0.5,
                    .outer = 0,
                    .groups = placed.sensor.groups};
  const auto [least, most] = std::minmax({gauge.half.x, gauge.half.y});
  if (least > 0 && std::holds_alternative<Rectangle>(shape)) {
    gauge.inner = 0;
  } else if (least > 0 && std::holds_alternative<Ellipse>(shape)) {
    gauge.half = {};
    gauge.inner = least;
    gauge.outer = most;
  } else if (least > 0 &&
             (std::holds_alternative<Circle>(shape) || std::holds_alternative<Capsule>(shape))) {
    gauge.half = gauge.half - Vec2d{least, least};
    gauge.inner = gauge.outer = least;
  }
  const double slack =
      (extent.low.Length() + extent.high.Length()) * 0x1p-18 + gauge.middle.Length() * 0x1p-36;
  gauge.inner -= slack;
  gauge.outer += IsEmpty(placed.cells.reach) ? slack : kEndless;
  return gauge;
}

}  // namespace flownav::internal
