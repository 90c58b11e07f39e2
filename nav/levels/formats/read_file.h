// Opening and reading files, with errors that name the file and the cause.
#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>

#include "absl/status/statusor.h"

namespace flownav::formats {

absl::StatusOr<std::ifstream> OpenFile(const std::filesystem::path& path);

// All the bytes of a file or a pipe. Returns ResourceExhausted past kMaxFileBytes.
absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path);

// The same for a plain file, which must be inside `root` if there is one. See Confine.
absl::StatusOr<std::string> ReadPlainFile(const std::filesystem::path& path,
                                          const std::optional<std::filesystem::path>& root);

}  // namespace flownav::formats
