// The yardstick for route quality: Theta* (Nash, Daniel, Koenig and Felner) between cell centres.
#pragma once

#include "bench/maps/map.h"

namespace flownav::bench {

// The length of the route in cells, or infinity when there is none. Terrain costs are ignored.
double ThetaStarLength(const Map& map, Cell start, Cell goal);

}  // namespace flownav::bench
