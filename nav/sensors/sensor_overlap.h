// Where a disc on a straight path overlaps one sensor.
#pragma once

#include <vector>

#include "nav/sensors/sensor_state.h"

namespace flownav::internal {

// A box round a disc's whole path.
Box SweptBounds(const Segment& path, float radius);

bool Overlaps(const PlacedSensor& sensor, const GridGeometry& grid, Vec2d center, float radius);

// Fills `passages` with the stretches of `path` that are inside, in order and apart. The first
// starts at 0 exactly if `starts_inside`, and the last ends at 1 exactly if `ends_inside`; so those
// two, and not rounding here, decide how an agent stands. The path has a length.
void FindPassages(const PlacedSensor& sensor, const GridGeometry& grid, const Segment& path,
                  float radius, bool starts_inside, bool ends_inside,
                  std::vector<Stretch>& passages);

}  // namespace flownav::internal
