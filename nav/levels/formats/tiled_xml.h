// Tiled's XML in the form of its JSON, so that one reader serves both and twins cannot differ.
#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

#include "absl/status/statusor.h"

namespace flownav::formats {

// A map, a tileset or a template, with the name of its root element as its "type". Attributes stay
// text, and so does tile data.
absl::StatusOr<nlohmann::json> ParseTiledXml(std::string_view text, std::string_view file);

}  // namespace flownav::formats
