// From the description of a map, in any format, to a world.
#pragma once

#include "absl/status/statusor.h"
#include "flownav/formats/load_map.h"
#include "nav/levels/formats/description.h"

namespace flownav::formats {

absl::StatusOr<LoadedMap> BuildWorld(MapDescription map, const MapOptions& options);

}  // namespace flownav::formats
