#pragma once

#include <string>

#include "bench/maps/map.h"

namespace flownav::bench {

// The bytes of a small PNG of the map: walls are black, and dearer ground is darker.
std::string Thumbnail(const Map& map);

}  // namespace flownav::bench
