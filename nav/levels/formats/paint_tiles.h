// From the tiles of a map to the cells of a world.
#pragma once

#include "absl/status/statusor.h"
#include "flownav/formats/map_info.h"
#include "flownav/grid_profile.h"
#include "nav/levels/formats/census.h"
#include "nav/levels/formats/description.h"
#include "nav/levels/formats/judge.h"

namespace flownav::formats {

// Writes them as the manual edits of a new profile. Returns whether any cell is left open.
absl::StatusOr<bool> PaintTiles(const MapDescription& map, const Census& census, Judge& judge,
                                GridProfile& profile);

absl::StatusOr<TileClasses> PaintClasses(const MapDescription& map, const Census& census,
                                         const GridGeometry& grid);

}  // namespace flownav::formats
