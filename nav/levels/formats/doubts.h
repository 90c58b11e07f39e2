// Warnings about where the conventions had to guess what a designer meant.
#pragma once

#include <string>
#include <vector>

#include "flownav/formats/load_map.h"
#include "nav/levels/formats/conventions.h"
#include "nav/levels/formats/description.h"

namespace flownav::formats {

// `outcomes` are those of one profile with conventions. A rule that names what is in doubt settles
// it.
std::vector<std::string> DoubtsAbout(const MapDescription& map, const MapRules& rules,
                                     const std::vector<LayerRole>& roles,
                                     const std::vector<MapOutcome>& outcomes);

}  // namespace flownav::formats
