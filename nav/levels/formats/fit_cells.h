// Fits a map's walls and its default cell to each other, so that what is open in the drawing is
// open in the grid.
#pragma once

#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "nav/levels/formats/census.h"
#include "nav/levels/formats/description.h"
#include "nav/levels/formats/judge.h"

namespace flownav::formats {

// Snaps the shapes that block or cost. Unless a `cell_size` is given, it then makes `map.cell_size`
// finer if a way would still be lost, with a warning. `judges` are left as they are.
absl::Status FitCells(MapDescription& map, const Census& census, const std::vector<Judge>& judges,
                      std::optional<float> cell_size);

}  // namespace flownav::formats
