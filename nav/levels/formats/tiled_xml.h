// Tiled's XML in the form of its JSON, so that one reader serves both and twins cannot differ.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "nav/levels/formats/json_tree.h"

namespace flownav::formats {

// A map, a tileset or a template, with the name of its root element as its "type". Attributes stay
// text, and so does tile data.
absl::StatusOr<JsonTree> ParseTiledXml(std::string text, const std::string& file);

}  // namespace flownav::formats
