// Parsing JSON files and commands, with errors that give the place and the cause.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace flownav::formats {

// An error from it stops the parse.
using MemberSink = std::function<absl::Status(const std::string& key, const nlohmann::json& value)>;

// Takes a byte order mark and comments. An array of tile ids under the key "data" or "intGridCsv"
// becomes a binary value, of little-endian words: nodes would take four times the memory.
//
// A `sink` is given the members of the root as they are written, in order and with any repeats, and
// the document then keeps none of them.
absl::StatusOr<nlohmann::json> ParseJsonFile(std::string_view text, std::string_view file,
                                             const MemberSink& sink = nullptr);

// Returns InvalidArgument for anything but one JSON value in UTF-8, for a key that an object has
// twice, and for nesting past kMaxNesting. The error gives the column where there is one.
absl::StatusOr<nlohmann::json> ParseJsonCommand(std::string_view text);

}  // namespace flownav::formats
