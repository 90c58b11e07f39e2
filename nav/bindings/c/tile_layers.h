#pragma once

#include "absl/status/statusor.h"
#include "flownav/flownav_c.h"
#include "flownav/tile_streamer.h"

namespace flownav::c_api {

// `layout` may be null.
absl::StatusOr<TileLayout> ReadTileLayout(const flownav_tile_layout* layout);

}  // namespace flownav::c_api
