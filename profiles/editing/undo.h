// The edits that take a layer back to what it was.
#pragma once

#include <vector>

#include "flownav/edits.h"
#include "profiles/grid/grid.h"

namespace flownav::internal {

// They name only the blocks and costs that differ, chunk by chunk.
std::vector<Edit> EditsBetween(const Grid& grid, const Grid::Layer& now, const Grid::Layer& wanted);

}  // namespace flownav::internal
