// What a map file holds, as JSON.
#pragma once

#include "flownav/formats/map_info.h"
#include "nav/service/commands/reply.h"

namespace flownav::service {

void to_json(Reply& json, const formats::MapInfo& info);

}  // namespace flownav::service
