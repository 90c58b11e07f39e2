#pragma once

#include <filesystem>
#include <string_view>

#include "absl/status/status.h"

namespace flownav::service {

// Leaves `path` with all of `bytes` or as it was, even after a crash or on a full disk. A link is
// followed, and a file that is replaced keeps its permissions. A pipe or a device, which cannot be
// replaced, is written to directly.
absl::Status WriteFileAtomically(const std::filesystem::path& path, std::string_view bytes);

}  // namespace flownav::service
