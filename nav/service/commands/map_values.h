// What a map file holds, as JSON.
#pragma once

#include "flownav/formats/map_info.h"
#include "nav/service/commands/json_writer.h"

namespace flownav::service {

// Adds its keys to the object that is open.
void WriteMapInfoKeys(const formats::MapInfo& info, JsonWriter& json);

}  // namespace flownav::service
