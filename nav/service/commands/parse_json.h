// Strict JSON parsing for commands.
#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "nav/levels/formats/json_tree.h"

namespace flownav::service {

// Returns InvalidArgument for anything but one JSON value in UTF-8, for a key that an object has
// twice, and for nesting past kMaxNesting. The error gives the column where there is one.
absl::StatusOr<formats::JsonTree> ParseJson(std::string_view text);

}  // namespace flownav::service
