// The files of one map, read under one root and one limit on their size.
#pragma once

#include <cstdint>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"

namespace flownav::formats {

class SourceFiles {
 public:
  explicit SourceFiles(std::optional<std::filesystem::path> root) : root_(std::move(root)) {}

  absl::StatusOr<std::string> Read(const std::string& file);
  // Reads JSON, or Tiled's XML in the form of its JSON.
  absl::StatusOr<nlohmann::json> ReadDocument(const std::string& file);

  // Counts bytes that are about to be decompressed or copied. Returns false once past
  // kMaxFileBytes.
  bool Reserve(uint64_t bytes);

 private:
  std::optional<std::filesystem::path> root_;
  uint64_t read_ = 0;
  uint64_t expanded_ = 0;
};

// `text` as in ReadDocument.
absl::StatusOr<nlohmann::json> ParseDocument(std::string_view text, const std::string& file);

// The file that `from` means by `reference`, which may be written with backslashes.
std::string FileNamedBy(const std::string& from, std::string reference);

}  // namespace flownav::formats
