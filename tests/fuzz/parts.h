// One input as several named parts: files, chunks of a PNG, or sections of a save. A line
// "--- NAME" starts each but the first. No length is written, so a mutation may change any.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace flownav::fuzz {

inline constexpr std::string_view kPartMark = "\n--- ";

struct Part {
  std::string_view name;
  std::string_view bytes;
};

struct Parts {
  std::string_view first = {};
  std::vector<Part> named = {};
};

Parts SplitParts(std::string_view input);

// A temporary folder that holds the first part as "input", and each other with a plain file name.
class PartFiles {
 public:
  explicit PartFiles(const Parts& parts);
  PartFiles(const PartFiles&) = delete;
  PartFiles& operator=(const PartFiles&) = delete;
  ~PartFiles();

  const std::filesystem::path& folder() const { return folder_; }
  std::filesystem::path first() const { return folder_ / "input"; }

 private:
  std::filesystem::path folder_;
};

}  // namespace flownav::fuzz
