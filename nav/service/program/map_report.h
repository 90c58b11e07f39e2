// Shows all that a loaded map holds, as text or JSON.
#pragma once

#include <iosfwd>
#include <string_view>
#include "flownav/formats/load_map.h"

namespace flownav::service {

// Only the first few objects are listed, unless `all_objects`.
void PrintMapText(std::string_view name, formats::LoadedMap& map, bool all_objects,
                  std::ostream& out);
void PrintMapJson(std::string_view name, formats::LoadedMap& map, std::ostream& out);

}  // namespace flownav::service
