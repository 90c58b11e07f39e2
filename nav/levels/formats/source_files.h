// The files of one map, read under one root and one limit on their size.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "nav/levels/formats/map_source.h"

namespace flownav::formats {

class SourceFiles {
 public:
  explicit SourceFiles(const MapSource& source) : source_(source) {}  // It must outlive this.

  absl::StatusOr<std::string> Read(const std::string& file);
  // Reads JSON, or Tiled's XML in the form of its JSON.
  absl::StatusOr<nlohmann::json> ReadDocument(const std::string& file);

  // Counts bytes that are about to be decompressed or copied. Returns false once past
  // kMaxFileBytes.
  bool Reserve(uint64_t bytes);

 private:
  absl::StatusOr<std::string> ReadPicked(const std::string& file);

  const MapSource& source_;
  std::map<std::string, std::string> taken_for_;  // The path that a picked name has stood for.
  uint64_t read_ = 0;
  uint64_t expanded_ = 0;
};

// `text` as in ReadDocument.
absl::StatusOr<nlohmann::json> ParseDocument(std::string_view text, const std::string& file);

// The file that `from` means by `reference`, which may be written with backslashes.
std::string FileNamedBy(const std::string& from, std::string reference);

}  // namespace flownav::formats
