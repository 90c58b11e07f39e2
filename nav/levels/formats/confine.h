// Keeping file access inside one folder.
#pragma once

#include <filesystem>
#include <optional>

#include "absl/status/statusor.h"

namespace flownav::formats {

// The path to open in place of `path`, for reading or writing; the file need not exist. With no
// root that is `path` itself. Otherwise every `..` and link in it is resolved.
//
// Returns PermissionDenied if it leads outside `root`, whether or not anything is there, and
// InvalidArgument if it is a pipe, a socket or a device. On Windows, a link under the root that
// the standard library cannot resolve counts as leading outside.
absl::StatusOr<std::filesystem::path> Confine(const std::filesystem::path& path,
                                              const std::optional<std::filesystem::path>& root);

// Returns InvalidArgument for a pipe, a socket or a device, which may never end.
absl::Status RefuseSpecialFile(const std::filesystem::path& path);

}  // namespace flownav::formats
