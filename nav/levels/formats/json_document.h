// Parsing a JSON file, with errors that give the line and the cause.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "nav/levels/formats/json_tree.h"

namespace flownav::formats {

// An error from it stops the parse.
using MemberSink = std::function<absl::Status(const std::string& key, const nlohmann::json& value)>;

// Takes a byte order mark and comments. An array of tile ids under the key "data" or "intGridCsv"
// becomes a binary value, of little-endian words: nodes would take four times the memory.
//
// A `sink` is given the members of the root as they are written, in order and with any repeats, and
// the tree then keeps none of them.
absl::StatusOr<JsonTree> ParseJsonFile(std::string_view text, std::string_view file,
                                       const MemberSink& sink = nullptr);

}  // namespace flownav::formats
