// Opening and reading files, with errors that name the file and the cause.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>

#include "absl/status/statusor.h"

namespace flownav::formats {

absl::StatusOr<std::ifstream> OpenFile(const std::filesystem::path& path);

// All the bytes of a file or a pipe. Returns ResourceExhausted past kMaxFileBytes.
absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path);

}  // namespace flownav::formats
