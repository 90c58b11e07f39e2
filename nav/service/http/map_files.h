// How the sandbox finds maps to open: under the root, or on the user's own disk.
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "absl/status/statusor.h"
#include "nav/service/commands/argument.h"
#include "nav/service/http/session.h"

namespace flownav::service {

// Answers {"folder": path} with the names of its "folders" and "files", less those that are hidden
// or lead outside `root`.
absl::StatusOr<std::string> ListMapFiles(const std::filesystem::path& root,
                                         const Argument& request);

// Takes {"files": [{"name": path, "data": base64}], "command": {..., "path": one of the names}}.
// The command is a `load_map`. It reads those files and no others, and they never reach the disk.
// Without "files" it reads under the root. A PNG with colours is far more often a tileset's picture
// than a map, so it is refused unless "colours" is true.
absl::StatusOr<std::string> RunOnUpload(Session& session, const nlohmann::json& body);

// Answers {} with the "map" that the world came from, or null: its "file", "info" and "warnings",
// and the "rules" of profile 0 and the "level", as `load_map` takes them. Given "rules" and
// "level", it first loads that map again with those.
absl::StatusOr<std::string> DescribeOpenMap(Session& session, const Argument& request);

}  // namespace flownav::service
