// Parsing a JSON file, with errors that give the line and the cause.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace flownav::formats {

// NOLINTNEXTLINE(bugprone-exception-escape): making a null json throws nothing.
struct JsonDocument {
  nlohmann::json root = nullptr;
  std::vector<std::string> keys = {};  // Those of the root as written: in order, with any repeats.
};

// Takes a byte order mark and comments. An array of tile ids under the key "data" or "intGridCsv"
// becomes a binary value, of little-endian words: nodes would take four times the memory.
absl::StatusOr<JsonDocument> ParseJsonFile(std::string_view text, std::string_view file);

}  // namespace flownav::formats
