// What the fields of one profile did in one tile.
#pragma once

#include <cstdint>

#include "flownav/geometry.h"

namespace flownav::internal {

struct TileWork {
  Cell tile = {};  // Its column and row among the tiles.
  uint8_t profile = 0;
  uint32_t solved = 0;    // The number of visits.
  uint32_t repaired = 0;  // Repairs that changed a cell of it.
};

}  // namespace flownav::internal
