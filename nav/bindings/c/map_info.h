// What a map holds, in its C form.
#pragma once

#include "flownav/flownav_c.h"
#include "flownav/formats/map_info.h"
#include "nav/bindings/c/loan.h"

namespace flownav::c_api {

flownav_map_info LendMapInfo(const formats::MapInfo& info, Loan& loan);
flownav_tile_classes LendTileClasses(formats::TileClasses classes, Loan& loan);

}  // namespace flownav::c_api
